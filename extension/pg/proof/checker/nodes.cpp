#include "pg/proof/checker/nodes.hpp"

#include "pg/server/text.hpp"

extern "C" {
#include "access/transam.h"
#include "parser/parse_node.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

const QueryScope* new_scope(Query* query, const QueryScope* outer) {
  auto* scope = static_cast<QueryScope*>(palloc(sizeof(QueryScope)));
  *scope = {query, outer};
  return scope;
}

struct Walk {
  List** nodes;
  const QueryScope* scope;
  const LocatedNode* parent;
};

bool collect_nodes(Node* node, void* argument) {
  if (node == nullptr) return false;
  Walk walk = *static_cast<Walk*>(argument);
  if (!IsA(node, List)) {
    if (IsA(node, Query)) walk.scope = new_scope(castNode(Query, node), walk.scope);
    auto* located = static_cast<LocatedNode*>(palloc(sizeof(LocatedNode)));
    *located = {node, walk.scope, walk.parent};
    *walk.nodes = lappend(*walk.nodes, located);
    walk.parent = located;
  }
  if (IsA(node, RangeTblEntry)) return false;  // The server goes on into it by itself.
  const auto walker = as_server_walker(collect_nodes);
  if (!IsA(node, Query)) return expression_tree_walker(node, walker, &walk);
  return query_tree_walker(castNode(Query, node), walker, &walk, QTW_EXAMINE_RTES_BEFORE);
}

void add_strings(List** names, const List* strings) {
  for (int i = 0; i < list_length(strings); ++i) *names = lappend(*names, strVal(list_nth(strings, i)));
}

void add_result_names(List** names, const List* targets) {
  for (int i = 0; i < list_length(targets); ++i) {
    *names = lappend(*names, list_nth_node(ResTarget, targets, i)->name);
  }
}

bool collect_tables(Node* node, void* argument) {
  if (node == nullptr) return false;
  auto* tables = static_cast<List**>(argument);
  if (IsA(node, RangeVar)) *tables = lappend(*tables, node);
  return raw_expression_tree_walker(node, as_server_walker(collect_tables), argument);
}

bool collect_aliases(Node* node, void* argument) {
  if (node == nullptr) return false;
  auto* names = static_cast<List**>(argument);
  if (const auto* select = NAMING_NODE_AS(SelectStmt, node)) add_result_names(names, select->targetList);
  if (const auto* insert = NAMING_NODE_AS(InsertStmt, node))
    add_result_names(names, raw_returning_list(*insert));
  if (const auto* update = NAMING_NODE_AS(UpdateStmt, node))
    add_result_names(names, raw_returning_list(*update));
  if (const auto* remove = NAMING_NODE_AS(DeleteStmt, node))
    add_result_names(names, raw_returning_list(*remove));
  if (const auto* column = NAMING_NODE_AS(ColumnDef, node)) *names = lappend(*names, column->colname);
  if (const auto* alias = NAMING_NODE_AS(Alias, node)) {
    *names = lappend(*names, alias->aliasname);
    add_strings(names, alias->colnames);
  }
  if (const auto* cte = NAMING_NODE_AS(CommonTableExpr, node)) {
    *names = lappend(*names, cte->ctename);
    add_strings(names, cte->aliascolnames);
  }
  return raw_expression_tree_walker(node, as_server_walker(collect_aliases), argument);
}

const QueryScope* scope_above(const QueryScope* scope, Index levels) {
  for (; scope != nullptr && levels > 0; --levels) scope = scope->outer;
  return scope;
}

Node* nth_or_null(const List* list, int number) {
  return number <= list_length(list) ? static_cast<Node*>(list_nth(list, number - 1)) : nullptr;
}

/// A cast or subscript is named after its operand, and a column of FULL JOIN USING after its two sides.
Node* operand_that_names(Node* node) {
  Expr* operand = nullptr;
  if (const auto* cast = NAMING_NODE_AS(RelabelType, node)) operand = cast->arg;
  if (const auto* cast = NAMING_NODE_AS(CoerceViaIO, node)) operand = cast->arg;
  if (const auto* cast = NAMING_NODE_AS(CoerceToDomain, node)) operand = cast->arg;
  if (const auto* cast = NAMING_NODE_AS(ArrayCoerceExpr, node)) operand = cast->arg;
  if (const auto* collate = NAMING_NODE_AS(CollateExpr, node)) operand = collate->arg;
  if (const auto* element = NAMING_NODE_AS(SubscriptingRef, node)) operand = element->refexpr;
  if (const auto* choice = NAMING_NODE_AS(CaseExpr, node)) operand = choice->defresult;
  if (const auto* either = NAMING_NODE_AS(CoalesceExpr, node)) return nth_or_null(either->args, 1);
  const auto* call = NAMING_NODE_AS(FuncExpr, node);
  if (call != nullptr && call->funcformat != COERCE_EXPLICIT_CALL) return nth_or_null(call->args, 1);
  return reinterpret_cast<Node*>(operand);
}

void read_from_query(Query* query, const QueryScope* outer, int number, ColumnSource& source) {
  const std::vector<TargetEntry*> columns = result_columns(*query);
  if (static_cast<std::size_t>(number) > columns.size()) return;
  source.expression = reinterpret_cast<Node*>(columns[number - 1]->expr);
  source.scope = guard([&] { return new_scope(query, outer); });
}

}  // namespace

void check_recursion() {
  guard([] {
    check_stack_depth();
    CHECK_FOR_INTERRUPTS();
  });
}

void guard_at(const char* server_text, int location, const std::function<void()>& work) {
  guard([&] {
    ParseState* parser = make_parsestate(nullptr);
    parser->p_sourcetext = server_text;
    ParseCallbackState callback;
    setup_parser_errposition_callback(&callback, parser, location);
    work();
    cancel_parser_errposition_callback(&callback);
  });
}

std::vector<LocatedNode*> nodes_in(Node* tree, const QueryScope* scope) {
  List* nodes = NIL;
  Walk walk{&nodes, scope, nullptr};
  guard([&] { collect_nodes(tree, &walk); });
  return elements<LocatedNode>(nodes);
}

std::set<Oid> tables_seen_in(const std::vector<LocatedNode*>& nodes) {
  std::set<Oid> tables;
  for (const LocatedNode* located : nodes) {
    if (const auto* entry = NAMING_NODE_AS(RangeTblEntry, located->node)) tables.insert(entry->relid);
    if (const auto* call = NAMING_NODE_AS(RangeTblFunction, located->node))
      tables.insert(relation_of_type(type_of(call->funcexpr)));
    if (const auto* field = NAMING_NODE_AS(FieldSelect, located->node))
      tables.insert(relation_of_type(type_of(reinterpret_cast<Node*>(field->arg))));
  }
  return tables;
}

bool is_raw_query(const Node* statement) {
  return IsA(statement, SelectStmt) || IsA(statement, InsertStmt) || IsA(statement, UpdateStmt) ||
         IsA(statement, DeleteStmt) || is_merge_statement(statement);
}

std::vector<RangeVar*> tables_in(Node* raw_query) {
  List* tables = NIL;
  guard([&] { collect_tables(raw_query, &tables); });
  return elements<RangeVar>(tables);
}

std::set<std::string> aliases_in(Node* raw_statement) {
  Node* node = raw_statement;
  if (const auto* explain = NAMING_NODE_AS(ExplainStmt, node)) node = explain->query;
  if (const auto* cursor = NAMING_NODE_AS(DeclareCursorStmt, node)) node = cursor->query;
  if (const auto* create = NAMING_NODE_AS(CreateTableAsStmt, node)) node = create->query;
  if (const auto* assignment = NAMING_NODE_AS(PLAssignStmt, node))
    node = reinterpret_cast<Node*>(assignment->val);
  if (const auto* call = NAMING_NODE_AS(CallStmt, node)) node = reinterpret_cast<Node*>(call->funccall);
  List* names = NIL;
  // The server's walker knows no utility statements.
  if (is_raw_query(node) || IsA(node, FuncCall)) guard([&] { collect_aliases(node, &names); });
  std::set<std::string> aliases;
  for (const char* name : elements<char>(names)) {
    if (name != nullptr) aliases.insert(from_server(name));
  }
  return aliases;
}

Oid type_of(const Node* expression) {
  return guard([&] { return exprType(expression); });
}

Oid innermost_type(Oid type) {
  return guard([&] {
    Oid base = getBaseType(type);
    while (OidIsValid(get_element_type(base))) base = getBaseType(get_element_type(base));
    return base;
  });
}

Oid relation_of_type(Oid type) {
  return guard([&] { return get_typ_typrelid(getBaseType(type)); });
}

bool is_string_type(Oid type) {
  char category = '\0';
  bool is_preferred = false;
  guard([&] { get_type_category_preferred(type, &category, &is_preferred); });
  return category == TYPCATEGORY_STRING || type == UNKNOWNOID;
}

std::string function_name(Oid function) {
  const char* name = guard([&] { return get_func_name(function); });
  return name != nullptr ? from_server(name) : "";
}

std::string built_in_name(Oid function) {
  return function < FirstNormalObjectId ? function_name(function) : "";
}

Node* without_relabelling(Node* expression) {
  while (const auto* cast = NAMING_NODE_AS(RelabelType, expression))
    expression = reinterpret_cast<Node*>(cast->arg);
  return expression;
}

const char* constant_text(Node* expression) {
  Node* bare = without_relabelling(expression);
  const auto* constant = NAMING_NODE_AS(Const, bare);
  if (constant == nullptr || constant->constisnull) return nullptr;
  if (constant->consttype == UNKNOWNOID || constant->consttype == NAMEOID) {
    return DatumGetCString(constant->constvalue);
  }
  if (constant->consttype != TEXTOID && constant->consttype != VARCHAROID) return nullptr;
  return guard([&] { return TextDatumGetCString(constant->constvalue); });
}

std::vector<Node*> values_of_arguments(const List* arguments) {
  std::vector<Node*> values;
  for (Node* argument : elements<Node>(arguments)) {
    const auto* entry = NAMING_NODE_AS(TargetEntry, argument);
    if (entry != nullptr && entry->resjunk) continue;
    if (entry != nullptr) argument = reinterpret_cast<Node*>(entry->expr);
    if (const auto* named = NAMING_NODE_AS(NamedArgExpr, argument))
      argument = reinterpret_cast<Node*>(named->arg);
    values.push_back(argument);
  }
  return values;
}

std::vector<TargetEntry*> result_columns(const Query& query) {
  auto columns =
      elements<TargetEntry>(query.commandType == CMD_SELECT ? query.targetList : query.returningList);
  std::erase_if(columns, [](const TargetEntry* column) { return column->resjunk; });
  return columns;
}

ColumnSource source_of(const Var& var, int number, const QueryScope* scope) {
  ColumnSource source;
  scope = scope_above(scope, var.varlevelsup);
  if (scope == nullptr || var.varno < 1) return source;
  const auto* entry =
      reinterpret_cast<RangeTblEntry*>(nth_or_null(scope->query->rtable, static_cast<int>(var.varno)));
  source.entry = entry;
  if (entry == nullptr || number < 1 || number > list_length(entry->eref->colnames)) return source;
  source.name = from_server(strVal(list_nth(entry->eref->colnames, number - 1)));
  source.scope = scope;
  if (entry->rtekind == RTE_RELATION || entry->rtekind == RTE_NAMEDTUPLESTORE) {
    source.stored = {entry->relid, number};
  } else if (entry->rtekind == RTE_SUBQUERY) {
    read_from_query(entry->subquery, scope, number, source);
  } else if (entry->rtekind == RTE_JOIN) {
    source.expression = nth_or_null(entry->joinaliasvars, number);
  } else if (entry->rtekind == RTE_FUNCTION && list_length(entry->functions) == 1) {
    const auto* function = linitial_node(RangeTblFunction, entry->functions);
    source.stored = {relation_of_type(type_of(function->funcexpr)), number};
  } else if (entry->rtekind == RTE_CTE) {
    const QueryScope* holder = scope_above(scope, entry->ctelevelsup);
    for (const auto* cte : elements<CommonTableExpr>(holder != nullptr ? holder->query->cteList : NIL)) {
      if (std::string_view(cte->ctename) != entry->ctename) continue;
      read_from_query(castNode(Query, cte->ctequery), holder, number, source);
    }
  } else {
    source.expression = nth_or_null(grouping_expressions(*entry), number);
  }
  return source;
}

ColumnId origin_of(Node* expression, const QueryScope* scope, const std::string& name,
                   const NameSources& names) {
  while (expression != nullptr) {
    if (const auto* var = NAMING_NODE_AS(Var, expression)) {
      const ColumnSource source = source_of(*var, var->varattno, scope);
      if (source.name != name) return {};
      if (source.expression == nullptr)
        return OidIsValid(source.stored.relation) || !names.aliases.contains(name) ? source.stored
                                                                                   : ColumnId{};
      const bool from_query = source.entry->rtekind == RTE_SUBQUERY || source.entry->rtekind == RTE_CTE;
      if (from_query && names.aliases.contains(name)) return {};
      expression = source.expression;
      scope = source.scope;
    } else if (const auto* field = NAMING_NODE_AS(FieldSelect, expression)) {
      return {relation_of_type(type_of(reinterpret_cast<Node*>(field->arg))), field->fieldnum};
    } else if (const auto* parameter = NAMING_NODE_AS(Param, expression)) {
      const bool is_variable = parameter->paramkind == PARAM_EXTERN && names.origin_of_field != nullptr;
      return is_variable ? names.origin_of_field(parameter->paramid) : ColumnId{};
    } else if (const auto* link = NAMING_NODE_AS(SubLink, expression);
               link != nullptr && link->subLinkType == EXPR_SUBLINK) {
      if (names.aliases.contains(name)) return {};
      scope = guard([&] { return new_scope(castNode(Query, link->subselect), scope); });
      expression = reinterpret_cast<Node*>(result_columns(*scope->query).at(0)->expr);
    } else {
      expression = operand_that_names(expression);
    }
  }
  return {InvalidOid, 1};
}

}  // namespace naming::pg
