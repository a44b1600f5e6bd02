#include "pg/proof/shared_tables.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "core/base/interrupt.hpp"
#include "pg/proof/checker/sandbox.hpp"
#include "pg/proof/kept_columns.hpp"
#include "pg/proof/table_commands.hpp"
#include "pg/proof/table_users.hpp"

extern "C" {
#include "access/xlog.h"
}

namespace naming::pg {
namespace {

/// A table may be made from another, or altered by a routine that only gets it from here. So the routines are
/// read with what is known so far, until they show nothing new. That ends, since layouts are only merged.
class TableSharing {
 public:
  TableSharing(const std::map<std::string, TableUsers>& users, const RenameContext& rename,
               const SearchPaths& paths, const ReshapedTables& reshaped)
      : rename_(rename), paths_(paths), reshaped_(reshaped) {
    for (const auto& [name, each] : users) {
      Table& table = tables_.emplace_back(Table{name, each});
      table.may_be_handed_on =
          each.all.size() == 1 || each.all.size() > each.shapers.size() || !each.changed_unseen.empty();
      for (Routine* routine : each.changed_unseen) routine->changed_unseen.insert(name);
      each.is_known ? publish(table, std::make_shared<const SharedTable>(SharedTable{name})) : give_up(table);
    }
  }

  /// Returns whether it has added to `Routine::kept_columns`, in which case the sharing must start again.
  bool run() {
    do {
      while (learn()) check_interrupt();
    } while (give_up_on_unread_commands());
    return has_kept_more_;
  }

 private:
  struct Table {
    std::string name;
    const TableUsers& users;
    bool is_known = true;
    bool may_be_handed_on = false;  ///< False only if several routines each make their own.
    CommonLayout common;
    std::shared_ptr<const SharedTable> shared;
  };

  /// One reading for each search path under which the routine may be proven.
  const std::vector<TableCommands>& readings_of(const Routine& routine) {
    std::vector<TableCommands>& readings = readings_[&routine];
    if (!readings.empty() || routine.language == Language::other) return readings;
    const ScopedStringSyntax syntax(routine.has_conforming_strings());
    for (const SearchPath& path : paths_.candidates(routine)) {
      TableCommands& commands = readings.emplace_back(rename_, reshaped_);
      in_scratch_memory(
          [&] { commands.see_failures(digest_body(subject_of(routine, routine.body, path), {&commands})); });
    }
    return readings;
  }

  void publish(Table& table, const std::shared_ptr<const SharedTable>& shared) {
    for (Routine* routine : table.users.all) {
      std::erase(routine->shared_tables, table.shared);
      if (shared != nullptr) routine->shared_tables.push_back(shared);
      readings_.erase(routine);
    }
    table.shared = shared;
  }

  void give_up(Table& table) {
    table.is_known = false;
    publish(table, nullptr);
    for (const auto& [routine, commands] : table.users.shapers) {
      routine->unknown_tables.insert(table.name);
      // Where a column cannot have its new name in all routines, it may be able to keep the old one.
      for (const std::string& column :
           table.may_be_handed_on ? table.common.disputed() : std::set<std::string>{})
        has_kept_more_ = routine->kept_columns.emplace(table.name, column).second || has_kept_more_;
    }
  }

  std::shared_ptr<const SharedTable> gather(Table& table) {
    SharedTable shared{table.name};
    std::map<std::string, TableCommands::Key> keys;
    bool has_sure_order = true;
    bool has_sure_types = true;
    for (const auto& [routine, commands] : table.users.shapers) {
      bool makes_its_own = false;
      for (const TableCommands& reading : readings_of(*routine)) {
        const TableCommands::Table& seen = reading.on(table.name);
        makes_its_own = makes_its_own || (!seen.is_temporary.empty() && !seen.may_be_found);
        table.common.add(seen.on_exit);
        if (table.users.seen_midway.contains(routine)) table.common.add(seen.at_any_time);
        has_sure_order = has_sure_order && seen.has_sure_order;
        has_sure_types = has_sure_types && seen.has_sure_types;
        keys.insert(seen.keys.begin(), seen.keys.end());
        shared.sequences.insert(seen.sequences.begin(), seen.sequences.end());
      }
      table.may_be_handed_on = table.may_be_handed_on || !makes_its_own;
    }
    shared.layout = table.common.layout();
    if (!shared.layout) return std::make_shared<const SharedTable>(SharedTable{table.name});
    shared.layout->is_ordered = shared.layout->is_ordered && has_sure_order;
    shared.layout->has_sure_types = shared.layout->has_sure_types && has_sure_types;
    const Shape shape{.fields = shared.layout->fields()};
    for (const auto& [name, key] : keys) {
      TableKey numbered{name, key.is_primary};
      for (const std::string& column : key.columns) numbered.columns.push_back(shape.position_of(column));
      if (std::ranges::min(numbered.columns) > 0) shared.keys.push_back(std::move(numbered));
    }
    return std::make_shared<const SharedTable>(std::move(shared));
  }

  /// A routine need not be read again for a table that it has to itself, and can use as it has made it.
  bool is_needless(const Table& table, const SharedTable& shared) {
    return table.users.is_private && shared.layout && shared.layout->is_settled() &&
           std::ranges::any_of(readings_of(**table.users.all.begin()), &TableCommands::is_whole);
  }

  /// All tables are gathered before any is passed on, so that a routine with many is read once for all.
  bool learn() {
    std::vector<std::pair<Table*, std::shared_ptr<const SharedTable>>> news;
    for (Table& table : tables_) {
      if (!table.is_known) continue;
      const auto shared = gather(table);
      if (table.common.is_usable() && is_needless(table, *shared)) continue;
      const bool is_as_before = table.shared->layout == shared->layout &&
                                table.shared->keys.size() >= shared->keys.size() &&
                                table.shared->sequences.size() >= shared->sequences.size();
      if (!is_as_before || !table.common.is_usable()) news.emplace_back(&table, shared);
    }
    for (const auto& [table, shared] : news)
      table->common.is_usable() ? publish(*table, shared) : give_up(*table);
    return !news.empty();
  }

  /// Whether it is temporary, for each command that creates it without a schema.
  std::set<bool> kinds_of(const Table& table) {
    std::set<bool> kinds;
    for (const auto& [routine, commands] : table.users.shapers) {
      for (const TableCommands& reading : readings_of(*routine)) {
        const std::set<bool>& own = reading.on(table.name).is_temporary;
        kinds.insert(own.begin(), own.end());
      }
    }
    return kinds;
  }

  bool give_up_on_unread_commands() {
    std::set<Table*> unknown;
    std::set<Routine*> changed;
    for (Table& table : tables_) {
      // A temporary table hides a permanent one, even one that is created after it.
      const bool has_two_lives = kinds_of(table).size() > 1;
      for (const auto& [routine, commands] : table.users.shapers) {
        bool has_all = false;
        bool may_have_unread = true;
        for (const TableCommands& reading : readings_of(*routine)) {
          has_all = has_all || reading.has_read_all(table.name, commands);
          may_have_unread = may_have_unread && reading.has_unread_commands();
        }
        if (has_all && !has_two_lives) continue;
        if (table.is_known) unknown.insert(&table);
        if ((may_have_unread || has_two_lives) && routine->changed_unseen.insert(table.name).second)
          changed.insert(routine);
      }
    }
    for (Table* table : unknown) give_up(*table);
    for (const Routine* routine : changed) readings_.erase(routine);
    return !unknown.empty() || !changed.empty();
  }

  const RenameContext& rename_;
  const SearchPaths& paths_;
  const ReshapedTables& reshaped_;
  bool has_kept_more_ = false;
  std::deque<Table> tables_;
  std::map<const Routine*, std::vector<TableCommands>> readings_;
};

}  // namespace

void share_tables(std::vector<Routine>& routines, const RenameContext& rename, const SearchPaths& paths,
                  const std::function<bool(const Routine&)>& is_supplied) {
  const auto reshaped = std::make_shared<const ReshapedTables>(routines);
  for (Routine& routine : routines) routine.reshaped_tables = reshaped;
  if (guard(RecoveryInProgress)) return;  // A standby cannot make scratch tables.
  const std::map<std::string, TableUsers> users =
      find_table_users(routines, rename, paths, *reshaped, is_supplied);
  // What is shared must be worked out with the columns that are kept in the end.
  for (bool has_kept_more = true; has_kept_more;) {
    for (Routine& routine : routines) {
      routine.shared_tables.clear();
      routine.unknown_tables.clear();
      routine.changed_unseen.clear();
    }
    has_kept_more =
        TableSharing(users, rename, paths, *reshaped).run() || keep_more_columns(routines, rename, paths);
  }
}

}  // namespace naming::pg
