#include "pg/proof/run_time/polymorphic_calls.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace naming::pg {
namespace {

Oid called_routine(Node* node) {
  if (const auto* call = NAMING_NODE_AS(Aggref, node)) return call->aggfnoid;
  if (const auto* call = NAMING_NODE_AS(WindowFunc, node)) return call->winfnoid;
  const auto* call = NAMING_NODE_AS(FuncExpr, node);
  return call != nullptr && call->funcformat == COERCE_EXPLICIT_CALL ? call->funcid : InvalidOid;
}

bool is_one_of(const std::set<int>& numbers, Node* node) {
  return IsA(node, Const) && numbers.contains(castNode(Const, node)->location);
}

bool has_only_constants(Node* call, const std::set<int>& numbers) {
  return std::ranges::none_of(nodes_in(call), [&](const LocatedNode* located) {
    return IsA(located->node, Param) || IsA(located->node, Var) || is_one_of(numbers, located->node);
  });
}

/// Whether nothing above `node` depends on the type of its `part`.
bool settles_type(Node* node, Node* part) {
  if (const auto* call = NAMING_NODE_AS(FuncExpr, node)) return call->funcformat == COERCE_EXPLICIT_CAST;
  if (const auto* comparison = NAMING_NODE_AS(OpExpr, node)) return comparison->opresulttype == BOOLOID;
  if (const auto* query = NAMING_NODE_AS(Query, node)) {
    return part == query->limitCount || part == query->limitOffset ||
           (query->commandType != CMD_SELECT && list_member_ptr(query->targetList, part));
  }
  return IsA(node, CoerceViaIO) || IsA(node, ScalarArrayOpExpr) || IsA(node, FromExpr);
}

/// `x.total` and `(x).total` are calls only if x has no such column. The call then starts where x does.
bool is_written_as_field(Node* node) {
  const auto* call = NAMING_NODE_AS(FuncExpr, node);
  return call != nullptr && list_length(call->args) == 1 &&
         call->location == guard([&] { return exprLocation(static_cast<Node*>(linitial(call->args))); });
}

/// A routine that shares the name of the one that is called either now or afterwards, but not both.
const Object* find_rival(const NamePair& name, const Object* called, const HazardContext& context) {
  const Renames& renames = context.rename.renames();
  for (const Namesakes::Objects objects :
       {context.namesakes.now(name.now), context.namesakes.afterwards(name.afterwards)}) {
    for (const Object* other : objects) {
      if (other->kind != Kind::routine) continue;
      const bool is_visible = (called != nullptr && other->schema == called->schema) ||
                              std::ranges::count(context.search_path, other->schema->name) > 0;
      if (is_visible && (other->name != name.now || renames.name_of(*other) != name.afterwards)) return other;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<Hazard> find_unsettled_call(const LocatedNode& located, const std::string& values,
                                          const HazardContext& context, const std::set<int>& numbers) {
  const Oid oid = called_routine(located.node);
  if (!OidIsValid(oid)) return std::nullopt;
  const SchemaSnapshot& snapshot = context.rename.snapshot();
  const Object* called = snapshot.find(OidClass::routine, oid);
  NamePair name{function_name(oid), {}};
  name.afterwards = called != nullptr ? context.rename.renames().name_of(*called) : name.now;

  if (is_written_as_field(located.node)) {
    const NameChanges& names = context.rename.names();
    if (name.changes() || names.is_old(name.now, Referent::column) ||
        names.is_new(name.now, Referent::column)) {
      return Hazard{fmt::format("writes \"{}\" as a field, which for another type of {} may be a column "
                                "either now or after the rename",
                                name.now, values),
                    "call it with parentheses"};
    }
  }
  const Object* rival = find_rival(name, called, context);
  const bool meets_built_in = name.changes() && (snapshot.built_in_routines.contains(name.now) ||
                                                 snapshot.built_in_routines.contains(name.afterwards));
  if ((rival == nullptr && !meets_built_in) || has_only_constants(located.node, numbers)) return std::nullopt;
  return Hazard{fmt::format("calls \"{}\", which shares its name with {} either now or after the rename, so "
                            "another type of {} may choose another overload",
                            name.now, rival != nullptr ? spell(*rival) : "a built-in function", values),
                "keep the two names apart, or rename them alike"};
}

NumberUses find_uses_of_numbers(const std::vector<LocatedNode*>& nodes, const std::set<int>& numbers) {
  NumberUses uses;
  for (const LocatedNode* located : nodes) {
    if (!is_one_of(numbers, located->node)) continue;
    for (; located->parent != nullptr && !settles_type(located->parent->node, located->node);
         located = located->parent) {
      uses.above.push_back(located->parent);
      uses.becomes_column = uses.becomes_column || IsA(located->parent->node, Query);
    }
  }
  return uses;
}

}  // namespace naming::pg
