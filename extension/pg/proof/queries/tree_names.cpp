#include "pg/proof/queries/tree_names.hpp"

#include "pg/server/text.hpp"

extern "C" {
#include "catalog/namespace.h"
#include "utils/builtins.h"
#include "utils/catcache.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
}

namespace naming::pg {

TreeNames::TreeNames(const RenameContext& rename, const StatementContext& context, const Analysis& sql,
                     bool has_variables)
    : rename_(rename), context_(context), has_variables_(has_variables) {
  const auto start_of = [](const void* node) {
    return guard([&] { return exprLocation(static_cast<const Node*>(node)); });
  };
  for (const LocatedNode* located : sql.nodes) {
    Node* node = located->node;
    if (const auto* value = NAMING_NODE_AS(Param, node); value != nullptr && value->paramkind == PARAM_EXTERN)
      variables_.emplace(value->location, value);
    if (const auto* call = NAMING_NODE_AS(FuncExpr, node)) calls_.emplace(call->location, call->funcid);
    if (const auto* call = NAMING_NODE_AS(Aggref, node)) calls_.emplace(call->location, call->aggfnoid);
    if (const auto* call = NAMING_NODE_AS(WindowFunc, node)) calls_.emplace(call->location, call->winfnoid);
    if (const auto* field = NAMING_NODE_AS(FieldSelect, node))
      rows_.emplace(start_of(field->arg), reinterpret_cast<Node*>(field->arg));
    const auto* entry = NAMING_NODE_AS(RangeTblEntry, node);
    if (entry == nullptr) continue;
    if (entry->rtekind == RTE_NAMEDTUPLESTORE) transition_tables_[from_server(entry->enrname)] = entry->relid;
    if (entry->rtekind == RTE_TABLEFUNC) entries_[entry->tablefunc->location] = entry;
    if (entry->rtekind == RTE_FUNCTION)
      entries_[start_of(linitial_node(RangeTblFunction, entry->functions)->funcexpr)] = entry;
  }
}

Oid TreeNames::transition_table(const std::string& name) const {
  return transition_tables_.contains(name) ? transition_tables_.at(name) : InvalidOid;
}

const Object* TreeNames::function(int location, const std::string& name) const {
  for (auto [call, end] = calls_.equal_range(location); call != end; ++call) {
    const Object* object = rename_.snapshot().find(OidClass::routine, call->second);
    if (object != nullptr && object->name == name) return object;
  }
  return nullptr;
}

std::string TreeNames::schema_of_call(int location, const std::string& name) const {
  for (auto [call, end] = calls_.equal_range(location); call != end; ++call) {
    const Oid function = call->second;
    if (function_name(function) != name) continue;
    const char* schema = guard([&] { return get_namespace_name(get_func_namespace(function)); });
    if (schema != nullptr) return rename_.schema_name(from_server(schema));
  }
  return {};
}

bool TreeNames::will_be_callable(const std::string& name) const {
  if (rename_.names().is_new(name, Referent::routine) || rename_.names().is_new(name, Referent::type))
    return true;
  char* text = to_server(name);
  return guard([&] {
    CatCList* routines = SearchSysCacheList1(PROCNAMEARGSNSP, CStringGetDatum(text));
    const bool has_routine = routines->n_members > 0;
    ReleaseSysCacheList(routines);
    return has_routine || OidIsValid(TypenameGetTypid(text));
  });
}

const RangeTblEntry* TreeNames::entry(int location) const {
  return entries_.contains(location) ? entries_.at(location) : nullptr;
}

std::vector<FieldName> TreeNames::names_of(const Shape& shape) const {
  std::vector<FieldName> names;
  for (const RowField& field : shape.fields) {
    if (field.name.empty()) continue;
    const ColumnId origin = context_.scratch.origin_of(field.origin);
    // The output parameters of a function have numbers but no relation, and keep their names.
    const bool is_inherited = OidIsValid(field.origin.relation) || shape.type != RECORDOID;
    names.push_back({field.name, is_inherited
                                     ? rename_.inherited_name(origin.relation, origin.number, field.name)
                                     : field.name});
  }
  return names;
}

std::vector<FieldName> TreeNames::columns_of(Oid table) const {
  const Oid type = guard([&] { return get_rel_type_id(table); });
  return OidIsValid(type) ? names_of(shape_of_type(type)) : std::vector<FieldName>{};
}

std::vector<FieldName> TreeNames::columns_of(const RangeTblEntry& function) const {
  std::vector<FieldName> columns;
  for (Node* name : elements<Node>(function.eref->colnames))
    columns.push_back({from_server(strVal(name)), from_server(strVal(name))});
  std::size_t first = 0;
  for (const auto* call : elements<RangeTblFunction>(function.functions)) {
    const Oid relation = relation_of_type(type_of(call->funcexpr));
    const auto* plain = NAMING_NODE_AS(FuncExpr, call->funcexpr);
    for (int number = 1; number <= call->funccolcount && first < columns.size(); ++number) {
      FieldName& column = columns[first++];
      const ColumnId origin = context_.scratch.origin_of({relation, number});
      column.new_name = rename_.column_name(origin.relation, origin.number, column.name);
      if (OidIsValid(relation) || plain == nullptr || call->funccolcount > 1) continue;
      if (const Object* object = this->function(plain->location, column.name))
        column.new_name = rename_.renames().name_of(*object);
    }
  }
  std::erase_if(columns, [](const FieldName& column) { return column.name.empty(); });
  return columns;
}

std::vector<FieldName> TreeNames::fields_of(Node* value) const {
  const auto* variable = NAMING_NODE_AS(Param, value);
  if (variable == nullptr || !has_variables_ || variable->paramkind != PARAM_EXTERN ||
      variable->paramtype != RECORDOID)
    return names_of(shape_of_value(value));
  const Shapes shapes = context_.use_of(variable->paramid - 1).shapes;
  return shapes.empty() ? std::vector<FieldName>{} : names_of(shapes.front());
}

std::vector<FieldName> TreeNames::fields_at(int location) const {
  const auto row = rows_.lower_bound(location);
  return row != rows_.end() && row->first == location ? fields_of(row->second) : std::vector<FieldName>{};
}

std::optional<std::string> TreeNames::member(int location, const std::string& name) const {
  for (auto [row, end] = rows_.equal_range(location); row != end; ++row) {
    for (const FieldName& field : fields_of(row->second)) {
      if (field.name == name) return field.new_name;
    }
  }
  if (const Object* object = function(location, name)) return rename_.renames().name_of(*object);
  if (!has_variables_ || !is_variable(location)) return std::nullopt;
  const VariableUse use = context_.use_of(variables_.at(location)->paramid - 1);
  const ColumnId origin = context_.scratch.origin_of(use.origin());
  if (use.field != name) return std::nullopt;
  return rename_.inherited_name(origin.relation, origin.number, name);
}

}  // namespace naming::pg
