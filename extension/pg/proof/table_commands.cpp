#include "pg/proof/table_commands.hpp"

#include <algorithm>

#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/server/text.hpp"

namespace naming::pg {

void CommonLayout::pair(const std::string& name, const std::string& new_name) {
  const std::string& other_new_name = new_names_.emplace(name, new_name).first->second;
  const std::string& other_name = old_names_.emplace(new_name, name).first->second;
  if (other_new_name != new_name || other_name != name) disputed_.insert({name, other_name});
}

void CommonLayout::merge(const Layout& layout) {
  if (layout_) return layout_->merge(layout);
  layout_ = layout;
}

/// In the result, a column either keeps its name and has no origin, or always has the name of its origin.
void CommonLayout::add(const Layout& layout, const ScratchTables& scratch, const RenameContext& rename) {
  Layout common = layout;
  common.table = InvalidOid;
  std::erase_if(common.columns, [](const LaidColumn& column) { return column.field.name.empty(); });
  for (LaidColumn& column : common.columns) {
    RowField& field = column.field;
    if (std::ranges::count(scratch.oids(), field.type) > 0) give_up();
    const std::string new_name = rename.column_name(field.origin.relation, field.origin.number, field.name);
    // This also finds a column that is called after a function or a type which is renamed.
    for (const auto& [definition, origin] : std::exchange(column.origins, {}))
      pair(field.name, rename.inherited_name(origin.relation, origin.number, field.name));
    pair(field.name, new_name);
    if (new_name == field.name) field.origin = {};
  }
  merge(common);
}

void CommonLayout::add(const CommonLayout& other) {
  is_usable_ = is_usable_ && other.is_usable_;
  disputed_.insert(other.disputed_.begin(), other.disputed_.end());
  for (const auto& [name, new_name] : other.new_names_) pair(name, new_name);
  if (other.layout_) merge(*other.layout_);
}

bool CommonLayout::is_usable() const {
  // Routines that only happen to use one name must not each be read with the columns of all the others.
  constexpr int most_optional_columns = 200;
  return is_usable_ && disputed_.empty() &&
         (!layout_ ||
          (layout_->is_complete &&
           std::ranges::count_if(layout_->columns, &LaidColumn::is_optional) <= most_optional_columns));
}

void TableCommands::see_executed(const StatementContext& context, const Analysis* sql) {
  if (sql != nullptr) return see_sql(context, *sql);
  note_unread(context.statement.sql);
}

void TableCommands::see_failures(const BodyDigest& digest) {
  is_whole_ = is_fully_read(digest);
  if (digest.failure) note_unread(digest.failure->statement);
  for (const StatementDigest& statement : digest.statements) {
    if (statement.failure) note_unread(statement.failure->statement);
  }
}

void TableCommands::note_unread(const std::string& text) {
  has_unread_commands_ = true;
  const MadeNames made = names_made_by(lex_sql_and_strings(text));
  unread_tables_.insert(made.objects.begin(), made.objects.end());
  for (const Reshaping& each : made.reshapings) unread_tables_.insert(each.table);
}

void TableCommands::see_sql(const StatementContext& context, const Analysis& sql) {
  for (const Command& command : sql.commands) {
    for (const Reference& reference : command.references) note_parts(reference.oid, context.scratch);
    if (command.layout == nullptr) {
      Node* tree = command.tree;
      if (IsA(tree, DoStmt) || IsA(tree, RenameStmt) || IsA(tree, AlterObjectSchemaStmt) ||
          IsA(tree, CreateFunctionStmt) || IsA(tree, CreateForeignTableStmt))
        note_unread(from_server(command.text));
      continue;
    }
    note_parts(command.layout->table, context.scratch);
    Table& table = tables_[context.scratch.name_of(command.layout->table)];
    table.passes[{context.index, command.offset}].insert(passes_);
    table.at_any_time.add(*command.layout, context.scratch, rename_);
    // A column must not get the name of one that the command misses.
    for (const AbsentName& absent : command.absent_names) {
      if (absent.kind != Kind::column || absent.holder != command.layout->table) continue;
      for (CommonLayout* common : {&table.at_any_time, &table.on_exit})
        common->pair(absent.name, absent.name);
    }
    if (command.created) note_creation(command, table);
  }
}

void TableCommands::see_exit(const ScratchTables& scratch) {
  for (const auto& [name, layout] : scratch.layouts()) {
    const auto table = tables_.find(name);
    if (table != tables_.end() && !layout->is_absent()) table->second.on_exit.add(*layout, scratch, rename_);
  }
}

/// The columns that a stored table may gain are left to gained_columns.cpp, as in any statement.
void TableCommands::note_creation(const Command& command, Table& table) const {
  const CreatedTable& created = *command.created;
  if (created.is_temporary || !created.has_schema) table.is_temporary.insert(created.is_temporary);
  table.may_be_found = table.may_be_found || created.if_not_exists;
  bool is_known = created.is_temporary || !created.has_schema;
  const bool takes_all = takes_all_columns(command);
  for (const Oid source : created.sources) {
    const Object* stored = rename_.snapshot().find(OidClass::relation, source);
    if (stored == nullptr) continue;
    // Computed SQL passes if it can reach only tables that the rename leaves alone.
    const bool is_left_alone =
        !rename_.renames().changes(*stored) && !rename_.renames().has_renamed_column(*stored);
    const bool is_reordered = reshaped_.reordered.contains(stored->name);
    if (takes_all && (is_reordered || (is_left_alone && reshaped_.widened.contains("")))) is_known = false;
    if (is_reordered) table.has_sure_types = false;
    if (takes_all && reshaped_.may_change(stored->name)) table.has_sure_order = false;
  }
  if (is_known) return;
  table.at_any_time.give_up();
  table.on_exit.give_up();
}

void TableCommands::note_parts(Oid oid, const ScratchTables& scratch) {
  if (!scratch.contains(oid)) return;
  Table& table = tables_[scratch.name_of(oid)];
  table.sequences.insert(scratch.sequences_of(oid).begin(), scratch.sequences_of(oid).end());
  const std::vector<RowField> fields = scratch.fields_of(oid);
  for (const TableKey& key : scratch.keys_of(oid)) {
    if (std::cmp_greater(std::ranges::max(key.columns), fields.size())) continue;
    Key named{key.is_primary};
    for (const int number : key.columns) named.columns.push_back(fields[number - 1].name);
    table.keys.emplace(key.name, std::move(named));
  }
}

const TableCommands::Table& TableCommands::on(const std::string& name) const {
  static const Table untouched;
  const auto found = tables_.find(name);
  return found != tables_.end() ? found->second : untouched;
}

bool TableCommands::has_read_all(const std::string& name, std::size_t commands) const {
  const auto is_read = [&](const auto& command) { return command.second.size() == passes_; };
  return !unread_tables_.contains(name) &&
         std::cmp_greater_equal(std::ranges::count_if(on(name).passes, is_read), commands);
}

}  // namespace naming::pg
