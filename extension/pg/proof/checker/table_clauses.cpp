#include "pg/proof/checker/table_clauses.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "pg/server/text.hpp"

extern "C" {
#include "access/sysattr.h"
#include "catalog/namespace.h"
#include "catalog/pg_constraint.h"
#include "commands/defrem.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

constexpr std::array trigger_subcommands{AT_EnableTrig, AT_EnableAlwaysTrig, AT_EnableReplicaTrig,
                                         AT_DisableTrig};
constexpr std::array column_subcommands{
    AT_ColumnDefault,   AT_DropNotNull,  AT_SetNotNull,  AT_DropExpression, AT_SetStatistics,
    AT_SetOptions,      AT_ResetOptions, AT_SetStorage,  AT_SetCompression, AT_DropColumn,
    AT_AlterColumnType, AT_AddIdentity,  AT_SetIdentity, AT_DropIdentity,   set_expression_subcommand};

Oid type_of_column(Oid table, const char* name) {
  return name != nullptr ? guard([&] { return get_atttype(table, get_attnum(table, name)); }) : InvalidOid;
}

Node* column_called(char* name) {
  return guard([&] {
    ColumnRef* column = makeNode(ColumnRef);
    column->fields = lappend(NIL, makeString(name));
    column->location = -1;
    return reinterpret_cast<Node*>(column);
  });
}

}  // namespace

void TableClauses::read_create_table(const CreateStmt& create) {
  Shape shape;
  int inherited = 0;
  // The server merges a column with an inherited one of the same name.
  const auto add = [&](RowField field) {
    const int position = shape.position_of(field.name);
    const bool is_merged = position != 0 && position <= inherited;
    analysis_.utility += "merges " + std::to_string(is_merged ? position : 0) + ' ';
    if (!is_merged && !field.name.empty()) shape.fields.push_back(std::move(field));
  };
  const auto copy_columns = [&](RangeVar* name) {
    const RangeVar written = *name;
    Oid table = read_relation(name);
    if (!OidIsValid(table))  // This gives the server's own error.
      guard_at(analysis_.server_text, written.location,
               [&] { table = RangeVarGetRelid(&written, NoLock, false); });
    std::ranges::for_each(shape_of_type(guard([&] { return get_rel_type_id(table); })).fields, add);
    return table;
  };
  if (create.ofTypename != nullptr)
    std::ranges::for_each(shape_of_type(read_type(create.ofTypename).type).fields, add);
  std::vector<Oid> keyed;
  for (RangeVar* parent : elements<RangeVar>(create.inhRelations)) {
    copy_columns(parent);
    inherited = static_cast<int>(shape.fields.size());
  }
  for (Node* element : elements<Node>(create.tableElts)) {
    if (const auto* like = NAMING_NODE_AS(TableLikeClause, element)) {
      const Oid source = copy_columns(like->relation);
      if ((like->options & CREATE_TABLE_LIKE_INDEXES) != 0) keyed.push_back(source);
    }
    const auto* column = NAMING_NODE_AS(ColumnDef, element);
    if (column == nullptr || column->typeName == nullptr) continue;
    RowField field = read_type(column->typeName);
    field.name = from_server(column->colname);
    analysis_.names.aliases.insert(field.name);
    add(std::move(field));
  }
  const Oid table = read_created(*create.relation, shape, create.if_not_exists);
  for (const Oid source : keyed) copy_primary_key(source, table);
  read_clauses(table, create.tableElts);
  read_clauses(table, create.options);
  if (create.partspec != nullptr) read_clauses(table, create.partspec->partParams);
}

/// The server reads each USING against the old columns. Then it drops columns, changes types and adds
/// columns, whatever their order in the command, and only then does all else.
void TableClauses::read_alter_table(const AlterTableStmt& alter) {
  const Oid table = read_relation(alter.relation);
  if (!scratch_.contains(table)) return read_clauses(table, alter.cmds);
  std::vector<AlterTableCmd*> rest = elements<AlterTableCmd>(alter.cmds);
  const auto take = [&](AlterTableType kind) {
    std::vector<AlterTableCmd*> taken;
    const auto is_of_kind = [&](const AlterTableCmd* part) { return part->subtype == kind; };
    std::ranges::copy_if(rest, std::back_inserter(taken), is_of_kind);
    std::erase_if(rest, is_of_kind);
    return taken;
  };
  const std::vector<RowField> earlier = scratch_.fields_of(table);

  std::vector<RowField> retyped;
  for (AlterTableCmd* part : take(AT_AlterColumnType)) {
    ColumnDef* column = castNode(ColumnDef, part->def);
    retyped.push_back(read_type(column->typeName));
    retyped.back().name = from_server(part->name);
    // Without USING, the column itself is converted.
    Node* own_value = column->raw_default == nullptr ? column_called(part->name) : nullptr;
    read_column(table, part->name);
    read_expression(table, own_value != nullptr ? own_value : column->raw_default, retyped.back().type);
  }
  for (AlterTableCmd* part : take(AT_DropColumn)) {
    const std::string name = from_server(part->name);
    read_column(table, part->name);
    scratch_.drop_column(table, name, part->behavior == DROP_CASCADE);
  }
  for (const RowField& field : retyped) scratch_.retype_column(table, field);
  const std::vector<AlterTableCmd*> added = take(AT_AddColumn);
  for (const AlterTableCmd* part : added)
    add_column(table, *castNode(ColumnDef, part->def), part->missing_ok);
  for (AlterTableCmd* part : added) read_subcommand(table, *part);
  for (AlterTableCmd* part : rest) read_subcommand(table, *part);

  if (std::cmp_equal(rest.size(), list_length(alter.cmds))) return;
  command_.earlier_fields = earlier;
  command_.layout = scratch_.layout_of(table);
}

void TableClauses::read_rename(RenameStmt& renaming) {
  if (renaming.renameType != OBJECT_COLUMN || !scratch_.contains(find_relation(*renaming.relation))) return;
  const Oid table = read_relation(renaming.relation);
  const std::string name = from_server(renaming.subname);
  read_column(table, renaming.subname);
  pass_over(renaming.newname);
  analysis_.names.aliases.insert(from_server(renaming.newname));
  command_.earlier_fields = scratch_.fields_of(table);
  scratch_.rename_column(table, name, from_server(renaming.newname));
  command_.layout = scratch_.layout_of(table);
}

void TableClauses::read_clauses(Oid table, const List* clauses) {
  for (Node* clause : elements<Node>(clauses)) read_clause(table, clause);
}

/// Reads a part of a statement about `table`, which is 0 if the table does not exist.
void TableClauses::read_clause(Oid table, Node* clause) {
  if (const auto* clauses = NAMING_NODE_AS(List, clause)) read_clauses(table, clauses);
  if (auto* subcommand = NAMING_NODE_AS(AlterTableCmd, clause)) read_subcommand(table, *subcommand);
  if (auto* constraint = NAMING_NODE_AS(Constraint, clause)) read_constraint(table, *constraint);
  if (auto* relation = NAMING_NODE_AS(RangeVar, clause)) read_relation(relation);
  if (const auto* partition = NAMING_NODE_AS(PartitionCmd, clause)) read_relation(partition->name);
  if (auto* identity = NAMING_NODE_AS(ReplicaIdentityStmt, clause)) read_index(table, identity->name);
  if (auto* column = NAMING_NODE_AS(ColumnDef, clause)) {
    const Oid stored = type_of_column(table, column->colname);
    const Oid declared = read_type(column->typeName).type;
    const Oid type = OidIsValid(declared) ? declared : stored;
    for (const auto* constraint : elements<Constraint>(column->constraints))
      note_key(table, *constraint, {column->colname});
    note_sequence(table, *column);
    read_column(table, column->colname);
    read_expression(table, column->raw_default, type);  // This is the USING of ALTER COLUMN … TYPE.
    for (auto* constraint : elements<Constraint>(column->constraints))
      read_constraint(table, *constraint, type);
  }
  if (auto* key = NAMING_NODE_AS(IndexElem, clause)) {
    read_column(table, key->name);
    read_expression(table, key->expr);
    read_clauses(table, key->opclassopts);
  }
  if (auto* key = NAMING_NODE_AS(PartitionElem, clause)) {
    read_column(table, key->name);
    read_expression(table, key->expr);
  }
  if (auto* option = NAMING_NODE_AS(DefElem, clause)) {
    command_.options.push_back(option);
    const std::string_view name = option->defname;
    if (name.starts_with("force_")) read_columns(table, NAMING_NODE_AS(List, option->arg));
    if (name == "owned_by") read_object(OBJECT_COLUMN, option->arg);
  }
}

void TableClauses::read_subcommand(Oid table, AlterTableCmd& subcommand) {
  const AlterTableType kind = subcommand.subtype;
  if (kind == AT_ColumnDefault || kind == set_expression_subcommand) {
    read_expression(table, subcommand.def, type_of_column(table, subcommand.name));
  } else if (kind == AT_AlterConstraint) {
    read_part(Kind::constraint, table, altered_constraint_name(subcommand));
  } else {
    read_clause(table, subcommand.def);
  }
  if (std::ranges::count(column_subcommands, kind) > 0) read_column(table, subcommand.name);
  if (std::ranges::count(trigger_subcommands, kind) > 0) read_part(Kind::trigger, table, subcommand.name);
  if (kind == AT_DropConstraint || kind == AT_ValidateConstraint)
    read_part(Kind::constraint, table, subcommand.name);
  if (kind == AT_ClusterOn) read_index(table, subcommand.name);
  if (subcommand.newowner != nullptr) pass_over(subcommand.newowner->rolename);
}

void TableClauses::add_column(Oid table, const ColumnDef& column, bool if_not_exists) {
  RowField field = read_type(column.typeName);
  field.name = from_server(column.colname);
  // Whether the table has the column already is part of the meaning.
  const bool is_new = scratch_.layout_of(table)->find(field.name) == nullptr;
  analysis_.utility += is_new ? "adds " : "has ";
  if (is_new) analysis_.names.aliases.insert(field.name);
  scratch_.add_column(table, std::move(field), if_not_exists);
}

/// The server calls the sequence of a serial or identity column after the table and the column.
void TableClauses::note_sequence(Oid table, const ColumnDef& column) {
  // The name of any other type has been read by now.
  const bool is_serial = column.typeName != nullptr && column.typeName->names != NIL;
  const bool is_identity =
      std::ranges::count(elements<Constraint>(column.constraints), CONSTR_IDENTITY, &Constraint::contype) > 0;
  if (!scratch_.contains(table) || column.colname == nullptr || !(is_serial || is_identity)) return;
  const char* table_name = to_server(scratch_.name_of(table));
  scratch_.add_sequence(
      table, from_server(guard([&] { return makeObjectName(table_name, column.colname, "seq"); })));
}

/// Without a name it is a primary key, which the server calls after its table.
void TableClauses::add_key(Oid table, const char* name, bool is_primary,
                           const std::vector<const char*>& columns) {
  if (!scratch_.contains(table) || columns.empty()) return;
  const char* table_name = to_server(scratch_.name_of(table));
  if (name == nullptr) name = guard([&] { return makeObjectName(table_name, nullptr, "pkey"); });
  TableKey key{from_server(name), is_primary};
  for (const char* column : columns) key.columns.push_back(guard([&] { return get_attnum(table, column); }));
  if (std::ranges::min(key.columns) > 0) scratch_.add_key(table, std::move(key));
}

void TableClauses::note_key(Oid table, const Constraint& constraint,
                            const std::vector<const char*>& columns) {
  const bool is_primary = constraint.contype == CONSTR_PRIMARY;
  if (is_primary || (constraint.contype == CONSTR_UNIQUE && constraint.conname != nullptr))
    add_key(table, constraint.conname, is_primary, columns);
}

void TableClauses::copy_primary_key(Oid source, Oid table) {
  Oid constraint = InvalidOid;
  const Bitmapset* key = guard([&] { return get_primary_key_attnos(source, false, &constraint); });
  std::vector<const char*> columns;
  for (int bit = -1; (bit = bms_next_member(key, bit)) >= 0;) {
    const auto number = static_cast<AttrNumber>(bit + FirstLowInvalidHeapAttributeNumber);
    columns.push_back(guard([&] { return get_attname(source, number, false); }));
  }
  add_key(table, nullptr, true, columns);
}

void TableClauses::read_constraint(Oid table, Constraint& constraint, Oid column_type) {
  const ConstrType kind = constraint.contype;
  std::vector<const char*> key;
  for (Node* column : elements<Node>(constraint.keys)) key.push_back(strVal(column));
  note_key(table, constraint, key);
  // A key has the name of its index.
  if (kind == CONSTR_PRIMARY || kind == CONSTR_UNIQUE || kind == CONSTR_EXCLUSION) {
    char* index = constraint.conname;
    read_index(table, index);
  }
  read_part(Kind::constraint, table, constraint.conname);
  read_index(table, constraint.indexname);
  for (const List* columns :
       {constraint.keys, constraint.including, constraint.fk_attrs, columns_set_on_delete(constraint)})
    read_columns(table, columns);
  read_expression(table, constraint.raw_expr, kind == CONSTR_CHECK ? InvalidOid : column_type);
  read_expression(table, constraint.where_clause);
  for (const List* exclusion : elements<List>(constraint.exclusions))
    read_clause(table, static_cast<Node*>(linitial(exclusion)));
  read_clauses(table, constraint.options);
  read_columns(read_relation(constraint.pktable), constraint.pk_attrs);
}

}  // namespace naming::pg
