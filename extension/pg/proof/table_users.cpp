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

/// The words of a body that bear on when its commands take effect.
struct Conduct {
  bool commits = false;  ///< What it has done may outlast its failure.
  bool rolls_back = false;
  bool calls = false;  ///< It has a CALL, in which the transaction may end.
  bool prepares = false;
  bool executes = false;
};

class UserSearch {
 public:
  UserSearch(std::vector<Routine>& routines, const RenameContext& rename, const SearchPaths& paths)
      : routines_(routines), rename_(rename), paths_(paths) {}

  std::map<std::string, TableUsers> run(const ReshapedTables& reshaped,
                                        const std::function<bool(const Routine&)>& is_supplied) {
    find_shapers(is_supplied);
    if (tables_.empty()) return {};
    for (Routine& routine : routines_) read_words(routine);
    find_taken_names();
    for (auto& [name, table] : tables_) {
      check_interrupt();
      if (reshaped.heirs.contains(name)) {
        // It changes with its parent, under whichever name that is altered.
        table.is_known = false;
        table.changed_unseen = table.all;
      } else if (commands_[name] > 1 || hidden_.contains(name)) {
        follow_calls(name, table);
      } else {
        // A single command leaves the table with the same columns for all who meet it.
        table.seen_midway = table.all;
        table.is_private = table.all.size() == 1;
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

  void read_words(Routine& routine) {
    Conduct& conduct = conduct_[&routine];
    const std::vector<Token> tokens = tokens_of(routine);
    const bool may_run_strings = std::ranges::any_of(tokens, [](const Token& token) {
      return token.depth == 0 && (token.is_word("execute") || token.is_word("do"));
    });
    for (const Token& token : tokens) {
      if (const auto table = tables_.find(token.value); table != tables_.end())
        table->second.all.insert(&routine);
      discards_ = discards_ || token.is_word("discard");
      if (token.depth == 0 || may_run_strings)
        conduct.prepares = conduct.prepares || token.is_word("prepare");
      if (token.depth > 0) continue;
      conduct.commits = conduct.commits || token.is_word("commit");
      conduct.rolls_back = conduct.rolls_back || token.is_word("rollback");
      conduct.calls = conduct.calls || token.is_word("call");
      conduct.executes = conduct.executes || token.is_word("execute");
    }
  }

  bool is_in_sight(const std::string& schema, const TableUsers& table) const {
    return schema.starts_with("pg_") || std::ranges::any_of(table.all, [&](const Routine* routine) {
             return std::ranges::any_of(paths_.candidates(*routine), [&](const SearchPath& path) {
               return std::ranges::count(path, schema) > 0;
             });
           });
  }

  void find_taken_names() {
    std::vector<std::string> names;
    for (auto& [name, table] : tables_) {
      names.push_back(name);
      if (rename_.names().is_new(name, Referent::relation) || rename_.names().is_new(name, Referent::type))
        table.is_known = false;
    }
    for (const Row& row : query(R"(
        SELECT name, nspname FROM pg_namespace n JOIN (
          SELECT relname, relnamespace FROM pg_class WHERE relpersistence <> 't' OR relnamespace = pg_my_temp_schema()
          UNION ALL SELECT typname, typnamespace FROM pg_type WHERE typrelid = 0) AS taken (name, schema) ON schema = n.oid
         WHERE name = ANY ($1::name[]))",
                                {names})) {
      TableUsers& table = tables_[row.text(0)];
      // Its schema's new name may be on a path.
      if (!is_in_sight(row.text(1), table) && !is_in_sight(rename_.schema_name(row.text(1)), table)) continue;
      table.is_known = false;
      hidden_.insert(row.text(0));
    }
  }

  void find_calls() {
    const Namesakes namesakes(rename_.snapshot(), rename_.renames());
    Callers& callers = callers_.emplace(rename_.snapshot());
    std::vector<const Object*> rolling_back;
    std::vector<const Object*> computing;
    for (const Routine& routine : routines_) {
      callers.add_body(*routine.object, targets_spelt_in(tokens_of(routine), namesakes));
      if (conduct_[&routine].rolls_back) rolling_back.push_back(routine.object);
      if (conduct_[&routine].executes || routine.language == Language::other)
        computing.push_back(routine.object);
      if (routine.is_trigger) called_by_objects_.insert(routine.object->oid);
    }
    calling_a_rollback_ = callers.routines_reaching(rolling_back);
    for (const Row& row : query("SELECT DISTINCT refobjid FROM pg_depend WHERE refclassid = "
                                "'pg_proc'::regclass AND refobjid >= 16384"))
      called_by_objects_.insert(row.oid(0));
    running_computed_sql_ = routines_that_run(computing);
    objects_run_computed_sql_ = has_one_called_by_object(running_computed_sql_);
  }

  /// These routines, and those that are seen to call them.
  std::set<Oid> routines_that_run(const std::vector<const Object*>& routines) const {
    std::set<Oid> running = callers_->routines_reaching(routines);
    for (const Object* routine : routines) running.insert(routine->oid);
    return running;
  }

  bool has_one_called_by_object(const std::set<Oid>& routines) const {
    return std::ranges::any_of(routines, [&](Oid routine) { return called_by_objects_.contains(routine); });
  }

  /// A call can also be computed, or come from an object such as an operator or an event trigger. A routine
  /// that does not create the table can only work on another's, so it is taken to be called in those ways.
  void follow_calls(const std::string& name, TableUsers& table) {
    if (!callers_) find_calls();
    std::vector<const Object*> shapers;
    std::vector<const Object*> all;
    std::vector<const Object*> alterers;
    bool has_guest = false;
    bool has_guest_of_object = false;
    for (Routine* routine : table.all) {
      all.push_back(routine->object);
      if (table.shapers.contains(routine)) shapers.push_back(routine->object);
      if (names_made_by(*routine).objects.contains(name)) continue;
      has_guest = true;
      if (table.shapers.contains(routine)) alterers.push_back(routine->object);
      has_guest_of_object = has_guest_of_object || called_by_objects_.contains(routine->object->oid);
    }
    const std::set<Oid> calling_a_shaper = callers_->routines_reaching(shapers);
    const std::set<Oid> calling_any = callers_->routines_reaching(all);
    const bool objects_may_alter =
        !alterers.empty() &&
        (objects_run_computed_sql_ || has_one_called_by_object(routines_that_run(alterers)));
    for (Routine* routine : table.all) {
      const Oid oid = routine->object->oid;
      const Conduct& conduct = conduct_[routine];
      // A prepared statement is analysed when it is executed. Before PostgreSQL 18, all of a SQL routine is
      // analysed before any of it runs.
      const bool is_read_at_another_time = conduct.prepares || routine->language == Language::sql;
      // Once the table is gone, its name finds the one that it hid.
      const bool may_uncover = hidden_.contains(name) &&
                               (discards_ || conduct.commits || conduct.calls || calling_any.contains(oid));
      const bool may_run_an_alterer =
          objects_may_alter || (!alterers.empty() && running_computed_sql_.contains(oid));
      if (may_run_an_alterer || calling_a_shaper.contains(oid) ||
          (conduct.calls && calling_a_rollback_.contains(oid)) || is_read_at_another_time || may_uncover)
        table.changed_unseen.insert(routine);
      if (calling_any.contains(oid) || has_guest_of_object || (has_guest && conduct.executes) ||
          conduct.commits || conduct.rolls_back || conduct.calls || conduct.prepares)
        table.seen_midway.insert(routine);
    }
  }

  std::vector<Routine>& routines_;
  const RenameContext& rename_;
  const SearchPaths& paths_;
  std::map<std::string, TableUsers> tables_;
  std::map<std::string, std::size_t> commands_;  ///< Of all routines. One that is executed may count twice.
  std::set<std::string> hidden_;                 ///< The names that find a stored table or type now.
  std::map<const Routine*, Conduct> conduct_;
  bool discards_ = false;
  std::optional<Callers> callers_;
  std::set<Oid> calling_a_rollback_;
  std::set<Oid> called_by_objects_;
  std::set<Oid> running_computed_sql_;
  bool objects_run_computed_sql_ = false;
};

}  // namespace

std::map<std::string, TableUsers> find_table_users(std::vector<Routine>& routines,
                                                   const RenameContext& rename, const SearchPaths& paths,
                                                   const ReshapedTables& reshaped,
                                                   const std::function<bool(const Routine&)>& is_supplied) {
  return UserSearch(routines, rename, paths).run(reshaped, is_supplied);
}

}  // namespace naming::pg
