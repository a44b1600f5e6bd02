#include "pg/proof/queries/column_orders.hpp"

#include <algorithm>

#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/reshaped_tables.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/pg_inherits.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

std::vector<std::string> column_names(const std::vector<RowField>& fields) {
  std::vector<std::string> names;
  for (const RowField& field : fields) {
    if (!field.name.empty()) names.push_back(field.name);
  }
  return names;
}

}  // namespace

void ColumnOrders::see(const Analysis& sql, const ScratchTables& scratch) {
  std::set<Oid> tables = tables_seen_in(sql.nodes);
  for (const Command& command : sql.commands) {
    if (command.created) tables.insert(command.created->sources.begin(), command.created->sources.end());
  }
  for (const Oid table : tables) {
    if (!scratch.contains(table)) {
      see_stored(table);
    } else if (!scratch.layout_of(table)->is_settled()) {
      mark(table, reordered_);
    }
  }
  for (const Command& command : sql.commands) {
    if (command.created) see_created(*command.created, scratch);
    if (command.layout != nullptr) continue;
    if (IsA(command.tree, RenameStmt) || IsA(command.tree, DoStmt)) may_change_any_ = true;
    if (const auto* alter = NAMING_NODE_AS(AlterTableStmt, command.tree)) see_alter(*alter, command);
  }
}

void ColumnOrders::see_stored(Oid table) {
  const char* name = reshaped_ != nullptr ? guard([&] { return get_rel_name(table); }) : nullptr;
  if (name != nullptr && reshaped_->may_change(from_server(name)))
    mark(table, reshaped_->may_move_columns_of(from_server(name)) ? reordered_ : changed_);
}

void ColumnOrders::see_created(const CreatedTable& created, const ScratchTables& scratch) {
  const Oid table = created.oid;
  for (const Oid source : created.sources) {
    copies_[source].insert(table);
    if (is_changed(source)) mark(table, reordered_);
  }
  if (scratch.contains(table)) return;
  const Shape stored = shape_of_type(guard([&] { return get_rel_type_id(table); }));
  if (column_names(stored.fields) != column_names(created.fields)) mark(table, reordered_);
}

void ColumnOrders::mark(Oid table, std::set<Oid>& tables) {
  if (!tables.insert(table).second) return;
  for (std::vector<Oid> waiting{table}; !waiting.empty();) {
    const Oid source = waiting.back();
    waiting.pop_back();
    for (const Oid copy : copies_[source]) {
      if (reordered_.insert(copy).second) waiting.push_back(copy);
    }
  }
}

void ColumnOrders::see_alter(const AlterTableStmt& alter, const Command& command) {
  const Oid table = relation_at(alter.relation, command);
  for (const auto* part : elements<AlterTableCmd>(alter.cmds)) {
    if (part->subtype != AT_AddColumn && part->subtype != AT_DropColumn) continue;
    // A composite type passes the change on to its tables.
    if (!OidIsValid(table) || alter.objtype == OBJECT_TYPE) {
      may_change_any_ = true;
      return;
    }
    const List* family = guard([&] { return find_all_inheritors(table, NoLock, nullptr); });
    for (int i = 0; i < list_length(family); ++i)
      mark(list_nth_oid(family, i), part->subtype == AT_AddColumn ? changed_ : reordered_);
  }
}

void ColumnOrders::allow_repairs(QueryNames& query) const {
  const bool has_changed_table =
      may_change_any_ || std::ranges::any_of(query.tables, [&](Oid table) { return is_changed(table); });
  for (RangeItem& item : query.items) {
    // A column that is added to a table comes after those in its list.
    const bool is_safe =
        item.table != 0 ? !may_change_any_ && !reordered_.contains(item.table) : !has_changed_table;
    item.takes_column_list = item.takes_column_list && is_safe;
  }
  for (const Star& star : query.stars) {
    // A record may have been filled from any table.
    const bool is_safe = !has_changed_table && (!star.value || (changed_.empty() && reordered_.empty()));
    for (QueryColumn* result : star.results) result->is_in_star = is_safe;
  }
}

}  // namespace naming::pg
