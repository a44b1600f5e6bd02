#include "pg/proof/checker/scratch_tables.hpp"

#include <algorithm>

#include "pg/proof/checker/scratch_catalog.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/namespace.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {

std::vector<RowField> fields_of_sequence() {
  return {{"last_value", INT8OID}, {"log_cnt", INT8OID}, {"is_called", BOOLOID}};
}

ScratchTables::Table& ScratchTables::edit(Oid table) {
  std::shared_ptr<Table>& entry = tables_.at(table);
  if (entry.use_count() > 1) entry = std::make_shared<Table>(*entry);
  return *entry;
}

LaidColumn ScratchTables::new_column(RowField field) {
  const ColumnId origin = field.origin;
  ++next_definition_.second;
  return {.field = std::move(field), .origins = {{next_definition_, origin}}};
}

Oid ScratchTables::define(const std::string& name, const std::string& real_name, Definition place,
                          const Layout& layout) {
  // A command is read again in each round and pass.
  for (const auto& [oid, table] : tables_) {
    if (table->place == place && table->name == name) return oid;
  }
  if (const Oid in_the_way = find_temporary(name); OidIsValid(in_the_way)) rename_temporary(in_the_way);
  const std::vector<Oid> made = define_scratch_table(name, layout.fields());
  oids_.insert(oids_.end(), made.begin(), made.end());
  tables_[made.front()] =
      std::make_shared<Table>(Table{name, real_name, place, std::make_shared<const Layout>(layout)});
  return made.front();
}

void ScratchTables::arrange(const std::string& name, const std::shared_ptr<const Layout>& layout) {
  if (std::exchange(layouts_[name], layout) == layout) return;
  const Oid table = layout->table;
  if (const Oid named = find_temporary(name); named != table) {
    if (contains(named) || (OidIsValid(named) && OidIsValid(table))) rename_temporary(named);
    if (OidIsValid(table)) rename_temporary(table, name);
  }
  if (OidIsValid(table)) write(layout);
}

void ScratchTables::write(const std::shared_ptr<const Layout>& layout) {
  if (layout_of(layout->table) == layout) return;
  Table& table = edit(layout->table);
  if (write_columns(layout->table, table.layout->fields(), layout->fields())) table.revision = ++revision_;
  table.layout = layout;
}

void ScratchTables::arrange_as(const ScratchTables& earlier) {
  arrange(earlier.layouts_);
  for (const auto& [oid, table] : earlier.tables_) write(table->layout);
}

void ScratchTables::expect_unseen_changes(const std::string& name) {
  if (expected_.contains(name)) changed_unseen_.push_back(name);
}

void ScratchTables::meet_unseen_changes() {
  for (const std::string& name : changed_unseen_) {
    Layouts merged{{name, layouts_.at(name)}};
    merge_layouts(merged, {{name, expected_.at(name)}});
    arrange(merged);
  }
}

void ScratchTables::arrange(const Layouts& layouts) {
  for (const auto& [name, layout] : layouts) arrange(name, layout);
}

void ScratchTables::change(Layout layout) {
  const std::string name = tables_.at(layout.table)->name;
  arrange(name, std::make_shared<const Layout>(std::move(layout)));
}

void ScratchTables::expect(const SharedTable& table) {
  if (!table.layout) return arrange(table.name, expected_[table.name] = std::make_shared<const Layout>());
  start_statement(outside_the_body);
  Layout layout = *table.layout;
  for (LaidColumn& column : layout.columns) {
    const ColumnId origin = column.field.origin;
    if (OidIsValid(origin.relation)) {
      column.field.name = from_server(
          guard([&] { return get_attname(origin.relation, static_cast<AttrNumber>(origin.number), false); }));
    }
    column.origins = new_column(column.field).origins;
  }
  const Oid oid = layout.table = define(table.name, table.name, {outside_the_body, 0}, layout);
  change(std::move(layout));
  expected_[table.name] = layouts_[table.name];
  for (const TableKey& key : table.keys) add_key(oid, key);
  for (const std::string& sequence : table.sequences) add_sequence(oid, sequence);
}

void ScratchTables::expect_anything(const std::string& name) {
  arrange(name, expected_[name] = std::make_shared<const Layout>(Layout{.is_complete = false}));
}

Oid ScratchTables::create(const TableCreation& creation) {
  const Definition place{next_definition_.first, next_definition_.second++};
  Layout layout;
  for (RowField field : creation.fields) {
    if (field.name.empty()) continue;
    const bool is_kept = creation.is_from_query && kept_->contains({creation.real_name, field.name});
    field.origin = is_kept ? ColumnId{} : origin_of(field.origin);
    layout.columns.push_back(new_column(std::move(field)));
  }
  for (const Oid source : creation.sources) {
    if (contains(source)) layout.inherit_doubts(*layout_of(source));
  }
  const Oid oid = layout.table = define(creation.name, creation.real_name, place, layout);
  const auto found = creation.if_not_exists ? layouts_.find(creation.name) : layouts_.end();
  if (found != layouts_.end() && !found->second->is_absent()) layout.merge(*found->second);
  change(std::move(layout));
  return oid;
}

/// Where nothing is expected of its name, the table stays, since a later statement can only fail without it.
void ScratchTables::drop(Oid table) {
  const auto expected = contains(table) ? expected_.find(tables_.at(table)->name) : expected_.end();
  if (expected != expected_.end()) arrange(expected->first, expected->second);
}

void ScratchTables::add_column(Oid table, RowField field, bool if_not_exists) {
  if (!contains(table)) return;
  Layout layout = *layout_of(table);
  const LaidColumn added = new_column(std::move(field));
  if (LaidColumn* present = layout.find(added.field.name); present == nullptr) {
    layout.columns.push_back(added);
  } else if (std::exchange(present->is_optional, false)) {
    // The command was read as one on that column, so both have the same name after the rename too.
    layout.is_ordered = false;
    if (if_not_exists) layout.allow_type(*present, added.field.type);
    const RowField was = std::exchange(present->field, added.field);
    present->field.origin = was.origin;
  }
  change(std::move(layout));
}

void ScratchTables::drop_column(Oid table, const std::string& name, bool cascades) {
  if (!contains(table)) return;
  Layout layout = *layout_of(table);
  if (LaidColumn* column = layout.find(name)) column->field.name.clear();
  for (LaidColumn& column : layout.columns) column.is_optional = column.is_optional || cascades;
  change(std::move(layout));
}

void ScratchTables::rename_column(Oid table, const std::string& name, const std::string& new_name) {
  if (!contains(table)) return;
  Layout layout = *layout_of(table);
  LaidColumn* column = layout.find(name);
  LaidColumn* in_the_way = layout.find(new_name);
  if (column == nullptr || (in_the_way != nullptr && !in_the_way->is_optional)) {
    throw Error(sqlstate::feature_not_supported, column == nullptr
                                                     ? "column \"" + name + "\" does not exist"
                                                     : "column \"" + new_name + "\" already exists");
  }
  if (in_the_way != nullptr) in_the_way->field.name.clear();
  *column = new_column({new_name, column->field.type, column->field.modifier, column->field.collation});
  change(std::move(layout));
}

void ScratchTables::retype_column(Oid table, const RowField& field) {
  if (!contains(table)) return;
  Layout layout = *layout_of(table);
  LaidColumn* column = layout.find(field.name);
  if (column == nullptr) return;
  column->field = {field.name, field.type, field.modifier, field.collation, column->field.origin};
  change(std::move(layout));
}

void ScratchTables::add_key(Oid table, TableKey key) {
  if (!contains(table) || std::ranges::count(keys_of(table), key.name, &TableKey::name) > 0) return;
  oids_.push_back(store_key(table, key.name, key.is_primary, key.columns));
  edit(table).keys.push_back(std::move(key));
}

void ScratchTables::add_sequence(Oid table, const std::string& name) {
  if (!contains(table)) return;
  edit(table).sequences.insert(name);
  const char* server_name = to_server(name);
  if (OidIsValid(guard([&] { return RelnameGetRelid(server_name); }))) return;
  Layout layout;
  for (const RowField& field : fields_of_sequence()) layout.columns.push_back({field});
  layout.table = define(name, name, {outside_the_body, 0}, layout);
  change(std::move(layout));
}

void ScratchTables::forget_origins(Oid table) {
  if (!contains(table)) return;
  Layout layout = *layout_of(table);
  for (LaidColumn& column : layout.columns) column.field.origin = {};
  change(std::move(layout));
}

ColumnId ScratchTables::origin_of(ColumnId column) const {
  if (!contains(column.relation)) return column;
  const std::vector<LaidColumn>& columns = tables_.at(column.relation)->layout->columns;
  const bool exists = column.number >= 1 && static_cast<std::size_t>(column.number) <= columns.size();
  return exists ? columns[column.number - 1].field.origin : ColumnId{};
}

}  // namespace naming::pg
