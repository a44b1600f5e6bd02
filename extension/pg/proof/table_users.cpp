#include "pg/proof/table_users.hpp"

#include <algorithm>

#include "core/base/interrupt.hpp"
#include "pg/proof/callers.hpp"
#include "pg/server/spi.hpp"

namespace naming::pg {
namespace {

std::vector<Token> tokens_of(const Routine& routine) {
  const ScopedStringSyntax syntax(routine.has_conforming_strings());
  return lex_sql_and_strings(routine.body);
}

class UserSearch {
 public:
  UserSearch(std::vector<Routine>& routines, const RenameContext& rename)
      : routines_(routines), rename_(rename) {}

  std::map<std::string, TableUsers> run(const ReshapedTables& reshaped,
                                        const std::function<bool(const Routine&)>& is_supplied) {
    find_shapers(is_supplied);
    if (tables_.empty()) return {};
    find_taken_names();
    for (Routine& routine : routines_) {
      for (const Token& token : tokens_of(routine)) {
        if (const auto table = tables_.find(token.value); table != tables_.end())
          table->second.all.insert(&routine);
        if (token.is_word("commit") || token.is_word("rollback") || token.is_word("call"))
          committing_.insert(&routine);
      }
    }
    for (auto& [name, table] : tables_) {
      check_interrupt();
      if (reshaped.heirs.contains(name)) {
        // It changes with its parent, under whichever name that is altered.
        table.is_known = false;
        table.calling_a_shaper = table.all;
      } else if (commands_[name] > 1) {
        follow_calls(table);
      } else {
        table.seen_midway = table.all;
      }
    }
    return std::move(tables_);
  }

 private:
  void find_shapers(const std::function<bool(const Routine&)>& is_supplied) {
    std::set<std::string> created;
    for (Routine& routine : routines_) {
      const MadeNames written = names_made_by(tokens_of(routine), routine.language == Language::sql);
      const MadeNames& made = names_made_by(routine);
      created.insert(made.objects.begin(), made.objects.end());
      std::set<std::string> names(made.objects.begin(), made.objects.end());
      for (const Reshaping& each : made.reshapings) names.insert(each.table);
      for (const std::string& name : names) {
        // A command whose name is put together is not among the body's own tokens.
        const std::size_t commands =
            written.objects.count(name) + std::ranges::count(written.reshapings, name, &Reshaping::table);
        TableUsers& table = tables_[name];
        table.shapers[&routine] = std::max<std::size_t>(commands, 1);
        table.all.insert(&routine);
        commands_[name] +=
            made.objects.count(name) + std::ranges::count(made.reshapings, name, &Reshaping::table);
        if (routine.language == Language::other || is_supplied(routine) ||
            (commands == 0 && !routine.executed_patterns.empty()))
          table.is_known = false;
      }
    }
    std::erase_if(tables_, [&](const auto& table) { return !created.contains(table.first); });
  }

  void find_taken_names() {
    std::vector<std::string> names;
    for (auto& [name, table] : tables_) {
      names.push_back(name);
      if (rename_.names().is_new(name, Referent::relation) || rename_.names().is_new(name, Referent::type))
        table.is_known = false;
    }
    for (const Row& row :
         query("SELECT relname FROM pg_class WHERE relname = ANY ($1::name[]) "
               "AND (relpersistence <> 't' OR relnamespace = pg_my_temp_schema()) "
               "UNION SELECT typname FROM pg_type WHERE typname = ANY ($1::name[]) AND typrelid = 0",
               {names}))
      tables_[row.text(0)].is_known = false;
  }

  void follow_calls(TableUsers& table) {
    if (!callers_) {
      const Namesakes namesakes(rename_.snapshot(), rename_.renames());
      callers_.emplace(rename_.snapshot());
      for (const Routine& routine : routines_)
        callers_->add_body(*routine.object, targets_spelt_in(tokens_of(routine), namesakes));
    }
    std::vector<const Object*> shapers;
    std::vector<const Object*> all;
    for (Routine* routine : table.all) {
      all.push_back(routine->object);
      if (table.shapers.contains(routine)) shapers.push_back(routine->object);
    }
    const std::set<Oid> calling_a_shaper = callers_->routines_reaching(shapers);
    const std::set<Oid> calling_any = callers_->routines_reaching(all);
    for (Routine* routine : table.all) {
      const Oid oid = routine->object->oid;
      if (calling_a_shaper.contains(oid)) table.calling_a_shaper.insert(routine);
      if (calling_any.contains(oid) || committing_.contains(routine)) table.seen_midway.insert(routine);
    }
  }

  std::vector<Routine>& routines_;
  const RenameContext& rename_;
  std::map<std::string, TableUsers> tables_;
  std::map<std::string, std::size_t> commands_;  ///< Of all routines. One that is executed may count twice.
  std::set<const Routine*> committing_;          ///< What these have done may outlast their failure.
  std::optional<Callers> callers_;
};

}  // namespace

std::map<std::string, TableUsers> find_table_users(std::vector<Routine>& routines,
                                                   const RenameContext& rename,
                                                   const ReshapedTables& reshaped,
                                                   const std::function<bool(const Routine&)>& is_supplied) {
  return UserSearch(routines, rename).run(reshaped, is_supplied);
}

}  // namespace naming::pg
