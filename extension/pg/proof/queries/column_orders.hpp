#pragma once

// A column list and a spelt-out star rely on a table having, when the statement runs, the columns that it has
// in the analysis. This file keeps the guesser from both where a routine alters a stored table or one that
// the table is made from, and where the layout of a scratch table is not settled.

#include <map>
#include <set>
#include <string>

#include "core/guesser/scopes.hpp"
#include "pg/proof/checker/observer.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg {

class ColumnOrders {
 public:
  explicit ColumnOrders(const Routine& routine) : reshaped_(routine.reshaped_tables) {}

  void see(const Analysis& sql, const ScratchTables& scratch);
  void see_unknown_sql() { may_change_any_ = true; }

  /// Says where in `query` those two repairs are safe. Call it when the whole body has been seen.
  void allow_repairs(QueryNames& query) const;

 private:
  void see_stored(Oid table);
  void see_alter(const AlterTableStmt& alter, const Command& command);
  void see_created(const CreatedTable& created, const ScratchTables& scratch);
  /// Adds the table to `tables`, and whatever is made from it to `reordered_`.
  void mark(Oid table, std::set<Oid>& tables);
  bool is_changed(Oid table) const { return changed_.contains(table) || reordered_.contains(table); }

  std::shared_ptr<const ReshapedTables> reshaped_;
  bool may_change_any_ = false;
  std::set<Oid> changed_;                ///< These may have other columns,
  std::set<Oid> reordered_;              ///< and in these, a column may have another position.
  std::map<Oid, std::set<Oid>> copies_;  ///< The tables that the body makes from each.
};

}  // namespace naming::pg
