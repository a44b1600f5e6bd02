#include "pg/proof/checker/lookups.hpp"

#include <algorithm>

extern "C" {
#include "parser/parse_type.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {

std::optional<OidClass> class_named_by(Oid type) {
  if (type == REGCLASSOID) return OidClass::relation;
  if (type == REGTYPEOID) return OidClass::type;
  if (type == REGPROCOID || type == REGPROCEDUREOID) return OidClass::routine;
  if (type == REGNAMESPACEOID) return OidClass::schema;
  return std::nullopt;
}

bool may_hold_names(Oid type) {
  const Oid inner = innermost_type(type);
  if (inner >= FirstNormalObjectId &&
      guard([&] { return type_is_range(inner) || type_is_multirange(inner); }))
    return true;
  return class_named_by(inner) || inner == REGCONFIGOID || inner == REGDICTIONARYOID || inner == REGOPEROID ||
         inner == REGOPERATOROID || inner == REGCOLLATIONOID || OidIsValid(relation_of_type(inner));
}

std::optional<Lookup> as_lookup(Node* node) {
  Lookup lookup;
  std::optional<OidClass> oid_class;
  if (const auto* cast = NAMING_NODE_AS(CoerceViaIO, node)) {
    oid_class = class_named_by(cast->resulttype);
    lookup.names = {reinterpret_cast<Node*>(cast->arg)};
  } else if (const auto* call = NAMING_NODE_AS(FuncExpr, node)) {
    lookup.returns_name = call->funcid == F_PG_GET_SERIAL_SEQUENCE;
    oid_class = lookup.returns_name ? OidClass::relation : class_named_by(call->funcresulttype);
    if (oid_class && !lookup.returns_name) {
      const std::string name = built_in_name(call->funcid);
      if (name != "regclass" && !name.starts_with("to_reg")) return std::nullopt;
    }
    lookup.names = elements<Node>(call->args);
  }
  if (!oid_class || !is_string_type(type_of(lookup.names.at(0)))) return std::nullopt;
  lookup.oid_class = *oid_class;
  lookup.is_constant = std::all_of(lookup.names.begin(), lookup.names.end(), constant_text);
  return lookup;
}

Oid look_up(Oid type, const char* name) {
  return guard([&] {
    Oid input = InvalidOid;
    Oid parameter = InvalidOid;
    getTypeInputInfo(type, &input, &parameter);
    return DatumGetObjectId(OidInputFunctionCall(input, pstrdup(name), parameter, -1));
  });
}

static Oid evaluate(Node* node, const Lookup& lookup) {
  const char* first = constant_text(lookup.names.front());
  const char* last = constant_text(lookup.names.back());
  const auto* call = NAMING_NODE_AS(FuncExpr, node);
  if (call == nullptr) return look_up(type_of(node), first);
  const Datum found = guard([&] {
    FmgrInfo function;
    fmgr_info(call->funcid, &function);
    auto* info = static_cast<FunctionCallInfo>(palloc0(SizeForFunctionCallInfo(2)));
    InitFunctionCallInfoData(*info, &function, function.fn_nargs, InvalidOid, nullptr, nullptr);
    info->args[0].value = CStringGetTextDatum(first);
    info->args[1].value = CStringGetTextDatum(last);
    const Datum result = FunctionCallInvoke(info);
    return info->isnull ? Datum{0} : result;
  });
  if (!lookup.returns_name || found == 0) return DatumGetObjectId(found);
  return look_up(REGCLASSOID, guard([&] { return TextDatumGetCString(found); }));
}

Oid look_up(Node* node, const Lookup& lookup, const char* server_text) {
  Oid found = InvalidOid;
  const int location = castNode(Const, without_relabelling(lookup.names.front()))->location;
  guard_at(server_text, location, [&] { found = evaluate(node, lookup); });
  return found;
}

void add_result_conversions(Query& query, const std::vector<Oid>& result_types) {
  const std::vector<TargetEntry*> columns = result_columns(query);
  for (std::size_t i = 0; i < std::min(columns.size(), result_types.size()); ++i) {
    const Oid from = type_of(reinterpret_cast<Node*>(columns[i]->expr));
    const Oid to = result_types[i];
    if (!OidIsValid(to)) continue;
    if (!(class_named_by(to) && is_string_type(from)) && !(class_named_by(from) && is_string_type(to)))
      continue;
    auto* cast = guard([] { return makeNode(CoerceViaIO); });
    cast->arg = columns[i]->expr;
    cast->resulttype = to;
    cast->location = -1;
    columns[i]->expr = reinterpret_cast<Expr*>(cast);
  }
}

}  // namespace naming::pg
