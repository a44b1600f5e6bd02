#include "pg/proof/checker/command_names.hpp"

#include <algorithm>
#include <array>

#include "core/base/hash.hpp"
#include "pg/proof/checker/lookups.hpp"
#include "pg/proof/checker/optional_columns.hpp"
#include "pg/server/text.hpp"
#include "pg/server/transaction.hpp"

extern "C" {
#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_constraint.h"
#include "nodes/makefuncs.h"
#include "parser/analyze.h"
#include "parser/parse_func.h"
#include "parser/parse_type.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

bool is_temporary(const RangeVar& table) {
  return table.relpersistence == RELPERSISTENCE_TEMP ||
         (table.schemaname != nullptr && std::string_view(table.schemaname) == "pg_temp");
}

/// A scratch table is temporary, so one that stands for a table in a given schema gets a name of its own.
std::string scratch_name(const RangeVar& table) {
  const std::string name = from_server(table.relname);
  if (table.schemaname == nullptr || is_temporary(table)) return name;
  return sha256_hex(from_server(table.schemaname) + '\0' + name).substr(0, NAMEDATALEN - 1);
}

bool collect_raw_nodes(Node* node, void* nodes) {
  if (node == nullptr) return false;
  *static_cast<List**>(nodes) = lappend(*static_cast<List**>(nodes), node);
  return raw_expression_tree_walker(node, as_server_walker(collect_raw_nodes), nodes);
}

/// SELECT expression FROM table
Node* select_from(Oid table, const std::vector<const char*>& aliases, const Node* expression) {
  return guard([&] {
    ResTarget* target = makeNode(ResTarget);
    target->val = static_cast<Node*>(copyObjectImpl(expression));
    target->location = -1;
    SelectStmt* select = makeNode(SelectStmt);
    select->targetList = lappend(NIL, target);
    char* name = get_rel_name(table);
    for (std::size_t i = 0; name != nullptr && i < std::max<std::size_t>(aliases.size(), 1); ++i) {
      RangeVar* item = makeRangeVar(get_namespace_name(get_rel_namespace(table)), name, -1);
      if (!aliases.empty()) item->alias = makeAlias(aliases[i], NIL);
      select->fromClause = lappend(select->fromClause, item);
    }
    return reinterpret_cast<Node*>(select);
  });
}

/// In the order of their OIDs. The keys of scratch tables are in no schema, and are never found.
std::vector<Oid> constraints_called(const char* name, Oid schema) {
  if (!OidIsValid(schema)) return {};
  const List* found = guard([&] {
    std::array<ScanKeyData, 2> keys{};
    ScanKeyInit(&keys.front(), Anum_pg_constraint_conname, BTEqualStrategyNumber, F_NAMEEQ,
                CStringGetDatum(name));
    ScanKeyInit(&keys.back(), Anum_pg_constraint_connamespace, BTEqualStrategyNumber, F_OIDEQ,
                ObjectIdGetDatum(schema));
    Relation catalog = table_open(ConstraintRelationId, AccessShareLock);
    SysScanDesc scan = systable_beginscan(catalog, ConstraintNameNspIndexId, true, nullptr, 2, keys.data());
    List* oids = NIL;
    while (HeapTuple row = systable_getnext(scan))
      oids = lappend_oid(oids, reinterpret_cast<Form_pg_constraint>(GETSTRUCT(row))->oid);
    systable_endscan(scan);
    table_close(catalog, AccessShareLock);
    return oids;
  });
  std::vector<Oid> constraints(list_length(found));
  for (int i = 0; i < list_length(found); ++i) constraints[i] = list_nth_oid(found, i);
  std::ranges::sort(constraints);
  return constraints;
}

}  // namespace

void CommandNames::pass_over(const char* word) {
  if (word != nullptr) command_.resolved_names.insert(word);
}

/// No name that was written can be empty.
void CommandNames::take_name(char*& name) {
  pass_over(name);
  name = const_cast<char*>("");
}

void CommandNames::note_absent(Kind kind, Oid holder, const char* name) {
  pass_over(name);
  command_.absent_names.push_back({kind, holder, from_server(name)});
}

void CommandNames::add_reference(Reference reference) {
  analysis_.utility += "object " + std::to_string(static_cast<int>(reference.oid_class)) + ' ' +
                       without_names(std::to_string(reference.oid), scratch_.oids());
  const bool uses_no_column = IsA(command_.tree, DropStmt) || IsA(command_.tree, TruncateStmt);
  if (const auto layout = scratch_.layout_of(reference.oid); layout != nullptr && !uses_no_column)
    analysis_.layouts += describe(*layout);
  command_.references.push_back(reference);
}

Oid CommandNames::read_schema(char*& name) {
  const Oid oid = name != nullptr ? guard([&] { return get_namespace_oid(name, true); }) : InvalidOid;
  if (!OidIsValid(oid)) return InvalidOid;
  add_reference({OidClass::schema, oid});
  take_name(name);
  return oid;
}

Oid CommandNames::find_relation(const RangeVar& relation) const {
  const Oid oid = guard([&] { return RangeVarGetRelid(&relation, NoLock, true); });
  if (OidIsValid(oid) || relation.schemaname == nullptr) return oid;
  char* name = to_server(scratch_name(relation));
  return guard([&] { return RangeVarGetRelid(makeRangeVar(pstrdup("pg_temp"), name, -1), NoLock, true); });
}

Oid CommandNames::read_relation(RangeVar* relation) {
  if (relation == nullptr) return InvalidOid;
  const Oid oid = find_relation(*relation);
  if (!OidIsValid(oid) || scratch_.contains(oid)) {
    const Oid schema = read_schema(relation->schemaname);
    if (relation->schemaname != nullptr && !OidIsValid(schema)) {
      pass_over(relation->relname);
    } else if (!OidIsValid(oid)) {
      note_absent(Kind::table, schema, relation->relname);
    }
  }
  if (!OidIsValid(oid)) return InvalidOid;
  add_reference({OidClass::relation, oid, 0, relation->location});
  for (char** part : {&relation->catalogname, &relation->schemaname, &relation->relname}) take_name(*part);
  relation->catalogname = relation->schemaname = nullptr;
  return oid;
}

void CommandNames::read_column(Oid table, char*& name) {
  if (name == nullptr || !OidIsValid(table)) return;
  const int number = guard([&] { return get_attnum(table, name); });
  if (number <= 0) return note_absent(Kind::column, table, name);
  // A column that the routine itself defines keeps its name, so the name is compared.
  const bool is_defined_here = scratch_.origin_of({table, number}) == ColumnId{};
  analysis_.utility += "column " + std::to_string(number) + ' ' + (is_defined_here ? name : "") + '\0';
  command_.references.push_back({OidClass::relation, table, number});
  take_name(name);
}

void CommandNames::read_columns(Oid table, const List* names) {
  for (Node* name : elements<Node>(names)) {
    if (IsA(name, String)) read_column(table, strVal(name));
  }
}

void CommandNames::read_index(Oid table, char*& name) {
  if (name == nullptr) return;
  const Oid schema = scratch_.contains(table) ? InvalidOid : guard([&] { return get_rel_namespace(table); });
  const Oid oid = guard([&] { return get_relname_relid(name, schema); });
  if (!OidIsValid(oid)) return note_absent(Kind::table, schema, name);
  add_reference({OidClass::relation, oid});
  take_name(name);
}

void CommandNames::read_part(Kind kind, Oid table, char*& name) {
  if (name == nullptr) return;
  const bool is_trigger = kind == Kind::trigger;
  // A scratch table lacks most constraints of the real one, so their names are compared.
  const bool is_scratch = scratch_.contains(table);
  const Oid oid = guard([&] {
    if (!OidIsValid(table) || is_scratch) return InvalidOid;
    return is_trigger ? get_trigger_oid(table, name, true) : get_relation_constraint_oid(table, name, true);
  });
  if (!OidIsValid(oid)) return note_absent(kind, is_scratch ? InvalidOid : table, name);
  add_reference({is_trigger ? OidClass::trigger : OidClass::constraint, oid});
  take_name(name);
}

void CommandNames::read_constraints(RangeVar& name) {
  const bool has_schema = name.schemaname != nullptr;
  const List* schemas = has_schema ? nullptr : guard([] { return fetch_search_path(true); });
  std::vector<Oid> path{has_schema ? read_schema(name.schemaname) : InvalidOid};
  for (int i = 0; i < list_length(schemas); ++i) path.push_back(list_nth_oid(schemas, i));
  for (const Oid schema : path) {
    const std::vector<Oid> found = constraints_called(name.relname, schema);
    for (const Oid constraint : found) add_reference({OidClass::constraint, constraint});
    if (!found.empty()) return take_name(name.relname);
  }
  note_absent(Kind::constraint, InvalidOid, name.relname);
}

RowField CommandNames::read_type(TypeName* name) {
  // A type that has been read already has no name left.
  if (name == nullptr || name->names == NIL) return {};
  command_.resolved_offsets.insert(name->location);
  const std::string_view last = strVal(llast(name->names));
  const bool is_serial = last.starts_with("serial") || last == "bigserial" || last == "smallserial";
  RowField field{.type = last == "bigserial" || last == "serial8" ? Oid{INT8OID} : Oid{INT4OID}};
  if (is_serial && !OidIsValid(guard([&] { return LookupTypeNameOid(nullptr, name, true); }))) return field;
  guard_at(analysis_.server_text, name->location, [&] {
    typenameTypeIdAndMod(nullptr, name, &field.type, &field.modifier);
    field.collation = get_typcollation(field.type);
  });
  add_reference({OidClass::type, field.type, 0, name->location});
  name->names = NIL;
  return field;
}

void CommandNames::read_type_if_it_exists(TypeName* name) {
  if (name == nullptr || name->names == NIL) return;
  if (OidIsValid(guard([&] { return LookupTypeNameOid(nullptr, name, true); }))) read_type(name);
}

bool CommandNames::read_routine(ObjectType type, ObjectWithArgs& routine) {
  const Oid oid = guard([&] { return LookupFuncWithArgs(type, &routine, true); });
  if (!OidIsValid(oid)) return false;
  add_reference({OidClass::routine, oid});
  for (Node* part : elements<Node>(routine.objname)) pass_over(strVal(part));
  for (const auto* parameter : elements<FunctionParameter>(routine.objfuncargs)) {
    pass_over(parameter->name);
    command_.resolved_offsets.insert(parameter->argType->location);
  }
  return true;
}

Oid CommandNames::read_object(ObjectType type, Node*& object) {
  const auto is_one_of = [&](std::initializer_list<ObjectType> types) {
    return std::ranges::count(types, type) > 0;
  };
  const auto read_listed = [&](List* name) {
    RangeVar* relation = guard([&] { return makeRangeVarFromNameList(name); });
    return std::pair(relation, read_relation(relation));
  };
  List* name = NAMING_NODE_AS(List, object);
  if (auto* relation = NAMING_NODE_AS(RangeVar, object)) return read_relation(relation);
  if (is_one_of(
          {OBJECT_TABLE, OBJECT_VIEW, OBJECT_MATVIEW, OBJECT_FOREIGN_TABLE, OBJECT_INDEX, OBJECT_SEQUENCE})) {
    const auto [relation, oid] = read_listed(name);
    object = reinterpret_cast<Node*>(relation);
    return oid;
  }
  if (is_one_of({OBJECT_COLUMN, OBJECT_TRIGGER, OBJECT_TABCONSTRAINT, OBJECT_POLICY, OBJECT_RULE}) &&
      list_length(name) > 1) {
    auto* part = static_cast<Node*>(llast(name));
    const auto [relation, table] = read_listed(guard([&] { return list_delete_last(list_copy(name)); }));
    if (type == OBJECT_COLUMN) read_column(table, strVal(part));
    if (type == OBJECT_TRIGGER) read_part(Kind::trigger, table, strVal(part));
    if (type == OBJECT_TABCONSTRAINT) read_part(Kind::constraint, table, strVal(part));
    object = guard([&, on = relation] { return reinterpret_cast<Node*>(lappend(lappend(NIL, on), part)); });
  }
  if (type == OBJECT_SCHEMA) read_schema(strVal(object));
  read_type_if_it_exists(NAMING_NODE_AS(TypeName, object));
  if (is_one_of({OBJECT_FUNCTION, OBJECT_PROCEDURE, OBJECT_ROUTINE, OBJECT_AGGREGATE}) &&
      read_routine(type, *castNode(ObjectWithArgs, object)))
    object = nullptr;
  return InvalidOid;
}

Query* CommandNames::read_query(Node*& query, const List* parameter_types) {
  analysis_.names.aliases.merge(aliases_in(query));
  int count = list_length(parameter_types);
  auto* types = static_cast<Oid*>(guard([&] { return palloc0(sizeof(Oid) * (count + 1)); }));
  for (int i = 0; i < count; ++i) types[i] = read_type(list_nth_node(TypeName, parameter_types, i)).type;
  Query* analysed = transform_for_every_layout(query, scratch_, analysis_, [&](Node* tree) {
    return guard([&] {
      ParseState* parser = make_parsestate(nullptr);
      parser->p_sourcetext = analysis_.server_text;
      infer_parameter_types(parser, &types, &count);
      Query* result = transformStmt(parser, tree);
      free_parsestate(parser);
      return result;
    });
  });
  // These are the parameters of a prepared statement, and must not be taken for the routine's variables.
  for (const LocatedNode* located : nodes_in(reinterpret_cast<Node*>(analysed))) {
    auto* parameter = NAMING_NODE_AS(Param, located->node);
    if (parameter != nullptr && parameter->paramkind == PARAM_EXTERN) parameter->paramkind = PARAM_EXEC;
  }
  analysis_.trees.push_back(reinterpret_cast<Node*>(analysed));
  query = guard([] { return reinterpret_cast<Node*>(makeNode(A_Star)); });
  return analysed;
}

void CommandNames::read_argument(Node*& expression) {
  List* nodes = NIL;
  guard([&] { collect_raw_nodes(expression, &nodes); });
  read_expression(InvalidOid, expression, TEXTOID);
  for (Node* node : elements<Node>(nodes)) {
    if (const auto* constant = NAMING_NODE_AS(A_Const, node))
      command_.resolved_offsets.erase(constant->location);
  }
}

void CommandNames::read_expression(Oid table, Node*& expression, Oid type,
                                   const std::vector<const char*>& aliases) {
  if (expression == nullptr) return;
  List* nodes = NIL;
  guard([&] { collect_raw_nodes(expression, &nodes); });
  Node* select = select_from(table, aliases, expression);
  const bool is_analysed =
      !try_in_subtransaction(Outcome::commit, [&] { add_result_conversions(*read_query(select), {type}); });
  if (!is_analysed) return read_names_in(table, nodes);
  expression = select;
  for (Node* node : elements<Node>(nodes)) {
    command_.resolved_offsets.insert(guard([&] { return exprLocation(node); }));
    const auto* selection = NAMING_NODE_AS(A_Indirection, node);
    for (Node* field : elements<Node>(selection != nullptr ? selection->indirection : NIL))
      pass_over(IsA(field, String) ? strVal(field) : nullptr);
  }
}

/// For an expression that cannot be analysed, as when it uses a column that the command adds.
void CommandNames::read_names_in(Oid table, const List* nodes) {
  // In `xmlforest("Total")` the column gives the element its name, so the spelling must stay.
  if (std::ranges::any_of(elements<Node>(nodes), [](Node* node) { return IsA(node, ResTarget); })) return;
  for (Node* node : elements<Node>(nodes)) {
    const auto* column = NAMING_NODE_AS(ColumnRef, node);
    if (column != nullptr && list_length(column->fields) == 1) read_columns(table, column->fields);
    read_type_if_it_exists(NAMING_NODE_AS(TypeName, node));
  }
}

// If the relation exists, the command is taken to build it again, or to leave it alone. Either way it must be
// the same relation after the rename, and each column must have the name of the same column of it.
Oid CommandNames::read_created(RangeVar& name, const Shape& shape, bool if_not_exists, Query* query) {
  CreatedTable table{from_server(name.relname), is_temporary(name), name.schemaname != nullptr, if_not_exists,
                     shape.fields};
  if (query != nullptr) table.sources = tables_seen_in(nodes_in(reinterpret_cast<Node*>(query)));
  for (const Reference& reference : command_.references) {
    if (reference.oid_class == OidClass::relation) table.sources.insert(reference.oid);
  }
  const Oid found = find_relation(name);
  const bool exists = OidIsValid(found) && !table.is_temporary && !scratch_.contains(found);
  if (exists) {
    table.oid = read_relation(&name);
  } else {
    std::erase_if(table.fields, [](const RowField& field) { return field.name.empty(); });
    table.oid = scratch_.create(
        {scratch_name(name), table.name, table.fields, table.sources, if_not_exists, query != nullptr});
    command_.layout = scratch_.layout_of(table.oid);
    // With IF NOT EXISTS, the columns that only an earlier table has come after these.
    std::copy_n(command_.layout->fields().begin(), table.fields.size(), table.fields.begin());
    const Oid schema = read_schema(name.schemaname);
    if (!table.is_temporary && (name.schemaname == nullptr || OidIsValid(schema))) {
      note_absent(Kind::table, schema, name.relname);
    } else {
      pass_over(name.relname);
    }
  }
  for (RowField& field : table.fields) {
    field.origin = scratch_.origin_of(field.origin);
    const char* column = to_server(field.name);
    const int number = exists ? guard([&] { return get_attnum(table.oid, column); }) : 0;
    const bool keeps_name = number == 0 && field.origin == ColumnId{};
    analysis_.utility += "defines " + std::to_string(number) + ' ';
    (IsA(command_.tree, CreateStmt) || exists ? analysis_.utility : analysis_.given_names) +=
        (keeps_name ? field.name : "") + '\0';
  }
  return command_.created.emplace(std::move(table)).oid;
}

}  // namespace naming::pg
