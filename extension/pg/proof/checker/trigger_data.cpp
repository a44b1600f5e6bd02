// A closed expression is a copy that needs nothing but a trigger's values: variables and the value of a CASE
// are replaced by their definitions. It has only strings, integers and booleans, and calls only immutable
// functions of the server's own C code, so evaluating it can do nothing but give a value or fail.

#include "pg/proof/checker/trigger_data.hpp"

#include <algorithm>

#include "core/base/utf8.hpp"
#include "pg/server/text.hpp"
#include "pg/server/transaction.hpp"

extern "C" {
#include "access/genam.h"
#include "access/table.h"
#include "access/transam.h"
#include "catalog/namespace.h"
#include "catalog/pg_language.h"
#include "catalog/pg_trigger.h"
#include "commands/trigger.h"
#include "executor/executor.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"
}

namespace naming::pg {
namespace {

bool is_plain_string(Oid type) { return type == TEXTOID || type == NAMEOID || type == VARCHAROID; }

bool is_of_strings(Oid type) {
  return is_plain_string(type) || type == TEXTARRAYOID || type == NAMEARRAYOID || type == VARCHARARRAYOID;
}

bool is_pure_function(Oid function, const List* arguments) {
  if (function >= FirstNormalObjectId || !OidIsValid(function)) return false;
  const auto& facts = *reinterpret_cast<Form_pg_proc>(GETSTRUCT(routine_tuple(function)));
  return facts.provolatile == PROVOLATILE_IMMUTABLE && facts.prolang == INTERNALlanguageId &&
         !facts.proretset && !OidIsValid(facts.provariadic) && facts.pronargs == list_length(arguments);
}

std::optional<TriggerDatum> datum_promised(PLpgSQL_promise_type promise) {
  if (promise == PLPGSQL_PROMISE_TG_NAME) return TriggerDatum::name;
  if (promise == PLPGSQL_PROMISE_TG_TABLE_NAME) return TriggerDatum::table;
  if (promise == PLPGSQL_PROMISE_TG_TABLE_SCHEMA) return TriggerDatum::schema;
  if (promise == PLPGSQL_PROMISE_TG_ARGV) return TriggerDatum::arguments;
  return std::nullopt;
}

template <typename Type>
Type* flat_copy(const Node* node) {
  auto* copy = static_cast<Type*>(guard([] { return palloc(sizeof(Type)); }));
  *copy = *reinterpret_cast<const Type*>(node);
  return copy;
}

Datum name_datum_of(const std::string& name) {
  const char* text = to_server(name);
  return guard([&] { return DirectFunctionCall1(namein, CStringGetDatum(text)); });
}

/// As PL/pgSQL makes them: TG_ARGV counts from 0, and is null if there are no arguments.
void bind_trigger_values(const TriggerValues& trigger, ParamListInfo parameters) {
  const auto bind = [&](TriggerDatum datum, Oid type, Datum value) {
    parameters->params[static_cast<int>(datum) - 1] = {value, value == 0, PARAM_FLAG_CONST, type};
  };
  bind(TriggerDatum::name, NAMEOID, name_datum_of(trigger.name));
  bind(TriggerDatum::table, NAMEOID, name_datum_of(trigger.table));
  bind(TriggerDatum::schema, NAMEOID, name_datum_of(trigger.schema));
  const Datum arguments = trigger.arguments.empty() ? 0 : text_array_datum(trigger.arguments);
  if (arguments != 0) ARR_LBOUND(reinterpret_cast<ArrayType*>(DatumGetPointer(arguments)))[0] = 0;
  bind(TriggerDatum::arguments, TEXTARRAYOID, arguments);
}

/// A copy of the row, or null.
HeapTuple trigger_row(Relation catalog, Oid trigger) {
  ScanKeyData key;
  ScanKeyInit(&key, Anum_pg_trigger_oid, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(trigger));
  SysScanDesc scan = systable_beginscan(catalog, TriggerOidIndexId, true, nullptr, 1, &key);
  HeapTuple row = heap_copytuple(systable_getnext(scan));
  systable_endscan(scan);
  return row;
}

/// Whether texts.cpp cannot take the node apart. What it can, it should, or its constants could not be
/// rewritten.
bool is_opaque_in_texts(Node* node) {
  if (const auto* variable = NAMING_NODE_AS(Param, node))
    return variable->paramtype == NAMEOID || variable->paramtype == TEXTARRAYOID;
  if (const auto* call = NAMING_NODE_AS(FuncExpr, node))
    return call->funcid != F_TEXT_NAME && !built_in_name(call->funcid).starts_with("quote_");
  return IsA(node, SubscriptingRef);
}

/// The value of the CASE that `located` is a WHEN of; null if there is none.
Node* case_value_of(const LocatedNode& located) {
  const auto* choice = located.parent != nullptr ? NAMING_NODE_AS(CaseExpr, located.parent->node) : nullptr;
  const auto is_it = [&](const CaseWhen* arm) { return reinterpret_cast<Node*>(arm->expr) == located.node; };
  const bool is_when = choice != nullptr && std::ranges::any_of(elements<CaseWhen>(choice->args), is_it);
  return is_when ? reinterpret_cast<Node*>(choice->arg) : nullptr;
}

TriggerValues read_trigger_values(const TriggerId& trigger) {
  const char* later_name = to_server(trigger.later_name);
  HeapTuple row = nullptr;
  const bytea* arguments = nullptr;
  const char* table = nullptr;
  const char* schema = nullptr;
  bool is_table_hidden = false;
  guard([&] {
    Relation catalog = table_open(TriggerRelationId, AccessShareLock);
    row = trigger_row(catalog, trigger.oid);
    if (row == nullptr) row = trigger_row(catalog, get_trigger_oid(trigger.table, later_name, true));
    bool is_null = false;
    if (row != nullptr)
      arguments =
          DatumGetByteaPCopy(heap_getattr(row, Anum_pg_trigger_tgargs, RelationGetDescr(catalog), &is_null));
    table = get_rel_name(trigger.table);
    for (const int column : {Anum_pg_trigger_tgoldtable, Anum_pg_trigger_tgnewtable}) {
      if (row == nullptr || table == nullptr) break;
      const Datum name = heap_getattr(row, column, RelationGetDescr(catalog), &is_null);
      is_table_hidden |= !is_null && std::string_view(NameStr(*DatumGetName(name))) == table;
    }
    table_close(catalog, AccessShareLock);
    schema = get_namespace_name(get_rel_namespace(trigger.table));
  });
  if (row == nullptr || table == nullptr || schema == nullptr)
    throw Error(sqlstate::feature_not_supported, "one of its triggers has been dropped");
  TriggerValues values{from_server(NameStr(reinterpret_cast<Form_pg_trigger>(GETSTRUCT(row))->tgname)),
                       from_server(table), from_server(schema)};
  values.is_table_hidden = is_table_hidden;
  // Each argument ends in a NUL.
  for (std::string_view rest = text_bytes(PointerGetDatum(arguments)); !rest.empty();) {
    const std::string_view argument = rest.data();
    values.arguments.push_back(from_server(argument));
    rest.remove_prefix(argument.size() + 1);
  }
  return values;
}

}  // namespace

std::optional<Outcomes> evaluate_for(std::span<const TriggerValues> triggers, Node* closed) {
  Outcomes outcomes;
  const auto work = [&] {
    ExprContext* context = guard([] { return CreateStandaloneExprContext(); });
    context->ecxt_param_list_info =
        guard([] { return makeParamList(static_cast<int>(TriggerDatum::arguments)); });
    ExprState* program = guard([&] { return ExecInitExpr(reinterpret_cast<Expr*>(closed), nullptr); });
    for (const TriggerValues& trigger : triggers) {
      check_recursion();
      bind_trigger_values(trigger, context->ecxt_param_list_info);
      const char* text = guard([&]() -> const char* {
        bool is_null = false;
        const Datum value = ExecEvalExpr(program, context, &is_null);
        if (is_null) return nullptr;
        Oid output = InvalidOid;
        bool is_long = false;
        getTypeOutputInfo(exprType(closed), &output, &is_long);
        return OidOutputFunctionCall(output, value);
      });
      outcomes.push_back(text != nullptr ? std::optional<std::string>(text) : std::nullopt);
    }
    guard([&] { FreeExprContext(context, true); });
  };
  if (try_in_subtransaction(Outcome::commit, work)) return std::nullopt;
  return outcomes;
}

class KnownTriggers::Closer {
 public:
  Closer(const KnownTriggers& known, std::size_t statement, Node* case_value = nullptr)
      : known_(known), statement_(statement), case_value_(case_value) {}

  /// Null unless the expression can be closed, and has trigger data.
  Node* run(Node* expression) {
    Node* closed = close(expression);
    return has_data_ ? closed : nullptr;
  }

 private:
  Node* close(Node* node) {
    check_recursion();
    const Oid type = type_of(node);
    if (!is_of_strings(type) && type != BOOLOID && type != INT4OID) return nullptr;
    switch (nodeTag(node)) {
      case T_Const:
        return node;
      case T_Param:
        return close_variable(*castNode(Param, node));
      case T_CaseTestExpr:
        return case_value_ != nullptr ? close_case_value() : nullptr;
      case T_RelabelType: {
        auto* copy = flat_copy<RelabelType>(node);
        return close_in(copy->arg) ? reinterpret_cast<Node*>(copy) : nullptr;
      }
      case T_SubscriptingRef: {
        auto* copy = flat_copy<SubscriptingRef>(node);
        const bool is_element = copy->refassgnexpr == nullptr && copy->reflowerindexpr == NIL;
        return is_element && close_in(copy->refexpr) ? with_closed(copy, copy->refupperindexpr) : nullptr;
      }
      case T_ArrayExpr: {
        auto* copy = flat_copy<ArrayExpr>(node);
        return with_closed(copy, copy->elements);
      }
      case T_BoolExpr: {
        auto* copy = flat_copy<BoolExpr>(node);
        return with_closed(copy, copy->args);
      }
      case T_CoalesceExpr: {
        auto* copy = flat_copy<CoalesceExpr>(node);
        return with_closed(copy, copy->args);
      }
      case T_FuncExpr:
        return close_call(node, &FuncExpr::funcid);
      case T_OpExpr:
      case T_DistinctExpr:
        return close_call(node, &OpExpr::opfuncid);
      case T_ScalarArrayOpExpr:
        return close_call(node, &ScalarArrayOpExpr::opfuncid);
      default:
        return nullptr;
    }
  }

  bool close_in(Expr*& operand) {
    operand = reinterpret_cast<Expr*>(close(reinterpret_cast<Node*>(operand)));
    return operand != nullptr;
  }

  /// `operands` is a member of `copy`.
  Node* with_closed(void* copy, List*& operands) {
    for (Expr* operand : elements<Expr>(std::exchange(operands, NIL))) {
      if (!close_in(operand)) return nullptr;
      guard([&] { operands = lappend(operands, operand); });
    }
    return static_cast<Node*>(copy);
  }

  template <typename Call>
  Node* close_call(Node* node, Oid Call::*function) {
    auto* copy = flat_copy<Call>(node);
    Node* closed = with_closed(copy, copy->args);
    return closed != nullptr && is_pure_function(copy->*function, copy->args) ? closed : nullptr;
  }

  /// The value itself may lie in the WHEN of another CASE, of which nothing is known here.
  Node* close_case_value() {
    Node* value = std::exchange(case_value_, nullptr);
    Node* closed = close(value);
    case_value_ = value;
    return closed;
  }

  Node* close_variable(const Param& variable) {
    if (variable.paramkind != PARAM_EXTERN) return nullptr;
    const VariableUse use = known_.body_.use_of(statement_, variable.paramid - 1, known_.flow_);
    const auto writes = known_.writes_.find(use.number);
    if (const std::optional<TriggerDatum> datum = datum_promised(use.promise)) {
      if (writes != known_.writes_.end()) return nullptr;
      auto* copy = flat_copy<Param>(reinterpret_cast<const Node*>(&variable));
      copy->paramid = static_cast<int>(*datum);
      has_data_ = true;
      return reinterpret_cast<Node*>(copy);
    }
    const auto definition = known_.definitions_.find(use.number);
    if (definition == known_.definitions_.end() || !is_plain_string(variable.paramtype) ||
        variable.paramtypmod != -1)
      return nullptr;
    // Elsewhere the variable may still be null.
    const std::size_t write = writes->second.front();
    if (statement_ <= write || statement_ >= known_.body_.statements()[write].dominates_until) return nullptr;
    auto* cast = guard([] { return makeNode(CoerceViaIO); });
    cast->arg = reinterpret_cast<Expr*>(definition->second);
    cast->resulttype = variable.paramtype;
    cast->location = -1;
    has_data_ = true;
    return reinterpret_cast<Node*>(cast);
  }

  const KnownTriggers& known_;
  std::size_t statement_;
  Node* case_value_;
  bool has_data_ = false;
};

KnownTriggers::KnownTriggers(const Body& body, const ShapeFlow& flow, std::span<const TriggerId> triggers)
    : body_(body), flow_(flow), table_(triggers.empty() ? InvalidOid : triggers.front().table) {
  std::ranges::transform(triggers, std::back_inserter(triggers_), read_trigger_values);
  const std::vector<BodyStatement>& statements = body.statements();
  for (std::size_t i = 0; i < statements.size(); ++i) {
    for (const int datum : statements[i].datums) writes_[body.number_of(datum)].push_back(i);
    // A procedure fills the variables that it gets for output.
    for (const int datum : statements[i].is_call ? body.variables_in(i) : std::vector<int>{})
      writes_[body.number_of(datum)].push_back(i);
  }
}

void KnownTriggers::note_assignment(std::size_t statement, Node* value) {
  const BodyStatement& assignment = body_.statements()[statement];
  if (triggers_.empty() || (assignment.fill != Fill::value && assignment.fill != Fill::type)) return;
  const VariableUse target = body_.use_of(statement, assignment.target, flow_);
  if (!target.field.empty() || target.promise != PLPGSQL_PROMISE_NONE || !is_plain_string(type_of(value)) ||
      writes_.at(target.number).size() != 1)
    return;
  Node* closed = Closer(*this, statement).run(value);
  // Each use copies a definition, so a chain of variables could double it again and again.
  constexpr std::size_t most_nodes = 200;
  if (closed == nullptr || nodes_in(closed).size() > most_nodes) return;
  Node* definition = definitions_[target.number] = guard([&] {
    MemoryContext outer = MemoryContextSwitchTo(memory_);
    auto* copy = static_cast<Node*>(copyObjectImpl(closed));
    MemoryContextSwitchTo(outer);
    return copy;
  });
  for (const LocatedNode* located : nodes_in(definition)) {
    if (auto* constant = NAMING_NODE_AS(Const, located->node)) constant->location = -1;
  }
}

void KnownTriggers::find_tests(std::size_t statement, Analysis& sql) const {
  if (triggers_.empty()) return;
  for (std::size_t first = 0, end = 1; first < sql.nodes.size(); first = end++) {
    const LocatedNode& located = *sql.nodes[first];
    Node* node = located.node;
    if (!IsA(node, OpExpr) && !IsA(node, DistinctExpr) && !IsA(node, ScalarArrayOpExpr) &&
        !IsA(node, FuncExpr) && !IsA(node, BoolExpr))
      continue;
    Node* closed =
        type_of(node) == BOOLOID ? Closer(*this, statement, case_value_of(located)).run(node) : nullptr;
    const std::optional<Outcomes> outcomes =
        closed != nullptr ? evaluate_for(triggers_, closed) : std::nullopt;
    if (!outcomes) continue;
    end = first + nodes_in(node).size();
    TriggerTest& test = sql.trigger_tests.emplace_back(TriggerTest{first, end, closed});
    for (const std::optional<std::string>& outcome : *outcomes) test.outcomes += outcome.value_or("-");
  }
  // The analyser uses some nodes twice, and the other use may be no test.
  if (!sql.trigger_tests.empty()) sql = sql.deep_copy();
}

/// Whether a CTE or a transition table may have the name of the trigger's table.
bool KnownTriggers::may_hide_own_table() const {
  // A word's start is not checked, since an escape such as \n may come before it.
  const auto has = [&](const std::string& word) {
    return std::ranges::any_of(body_.statements(), [&](const BodyStatement& statement) {
      const std::string sql = ascii_lower(statement.sql);
      for (std::size_t at = sql.find(word); at != std::string::npos; at = sql.find(word, at + 1)) {
        const char next = sql[at + word.size()];
        if (next != '_' && (next < 'a' || next > 'z')) return true;
      }
      return false;
    });
  };
  return triggers_.front().is_table_hidden || (has("with") && has(ascii_lower(triggers_.front().table)));
}

/// The text of TG_RELID::regclass, which has a schema only if the search path needs one.
std::optional<std::vector<std::string>> KnownTriggers::own_table(std::size_t statement, Node* node) const {
  const auto* variable = NAMING_NODE_AS(Param, without_relabelling(node));
  if (triggers_.size() != 1 || variable == nullptr || variable->paramkind != PARAM_EXTERN)
    return std::nullopt;
  const VariableUse use = body_.use_of(statement, variable->paramid - 1, flow_);
  if (use.promise != PLPGSQL_PROMISE_TG_RELID || is_written(use.number)) return std::nullopt;
  // Under the application's path it may have no schema, and then find something else than it does here.
  if (!guard([&] { return RelationIsVisible(table_); }) && may_hide_own_table()) return std::nullopt;
  return std::vector{from_server(
      guard([&] { return DatumGetCString(DirectFunctionCall1(regclassout, ObjectIdGetDatum(table_))); }))};
}

std::optional<std::vector<std::string>> KnownTriggers::texts_of(std::size_t statement, Node* node) const {
  if (type_of(node) == REGCLASSOID) return own_table(statement, node);
  if (triggers_.empty() || !is_opaque_in_texts(node)) return std::nullopt;
  Node* closed = Closer(*this, statement).run(node);
  if (closed == nullptr) return std::nullopt;
  // Clones have the arguments of their original.
  const std::vector<std::string>& arguments = triggers_.front().arguments;
  if (IsA(closed, Param) && type_of(closed) == TEXTARRAYOID && !arguments.empty()) return arguments;
  const std::optional<Outcomes> texts =
      is_plain_string(type_of(closed)) ? evaluate_for(triggers_, closed) : std::nullopt;
  if (!texts || std::ranges::count(*texts, texts->front()) != std::ssize(*texts)) return std::nullopt;
  const std::optional<std::string>& text = texts->front();
  return text ? std::optional(std::vector{from_server(*text)}) : std::nullopt;
}

std::string take_trigger_tests(const Analysis& sql) {
  std::string text;
  for (const TriggerTest& test : sql.trigger_tests) {
    text += "test " + std::to_string(test.first_node) + ' ' + test.outcomes + ' ';
    for (std::size_t i = test.first_node; i < test.end_node; ++i) {
      auto* constant = NAMING_NODE_AS(Const, sql.nodes[i]->node);
      if (constant != nullptr && is_of_strings(constant->consttype)) constant->constisnull = true;
    }
  }
  return text;
}

}  // namespace naming::pg
