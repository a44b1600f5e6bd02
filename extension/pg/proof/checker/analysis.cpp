#include "pg/proof/checker/analysis.hpp"

#include <algorithm>

#include "pg/proof/checker/lookups.hpp"
#include "pg/proof/checker/optional_columns.hpp"
#include "pg/proof/checker/row_keys.hpp"
#include "pg/proof/checker/used_columns.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "access/transam.h"
#include "parser/analyze.h"
#include "parser/parser.h"
}

namespace naming::pg {
namespace {

/// The keys that a query gives to rows that it turns into documents. Keys that come from the columns of a
/// table or composite type are left out: no rewrite could keep them, so the scan for names used as data
/// reports them.
std::string describe_keys(const LocatedNode& located, const Analysis& analysis,
                          const UseOfParameter& use_of) {
  const KeySearch search{analysis.names,
                         [&](const Param& parameter) { return use_of(parameter.paramid).shapes; }};
  std::string text;
  for (Node* value : converted_values(located.node)) {
    for (const RowKey& key : keys_of(value, located.scope, search).keys) {
      if (!key.is_of_type) text += "key " + std::to_string(key.name.size()) + ':' + key.name;
    }
  }
  return text;
}

/// SEARCH and CYCLE keep their columns as names.
void number_columns(List* columns, const CommonTableExpr& cte) {
  for (int i = 0; i < list_length(columns); ++i) {
    int position = 0;
    while (position < list_length(cte.ctecolnames) &&
           !equal(list_nth(cte.ctecolnames, position), list_nth(columns, i)))
      ++position;
    list_nth_cell(columns, i)->ptr_value = makeInteger(position);
  }
}

/// Takes out of a node what `without_names` cannot tell from its text, and returns what it stood for.
std::string normalise(Node* node, const char* server_text, const ScratchTables& scratch,
                      const UseOfParameter& use_of) {
  if (auto* parameter = NAMING_NODE_AS(Param, node);
      parameter != nullptr && parameter->paramkind == PARAM_EXTERN) {
    return describe(use_of(std::exchange(parameter->paramid, 0)));
  }
  if (auto* current = NAMING_NODE_AS(CurrentOfExpr, node); current != nullptr && current->cursor_param > 0) {
    return describe(use_of(std::exchange(current->cursor_param, 0)));
  }
  if (const auto* cte = NAMING_NODE_AS(CommonTableExpr, node)) {
    guard([&] {
      if (cte->search_clause != nullptr) number_columns(cte->search_clause->search_col_list, *cte);
      if (cte->cycle_clause != nullptr) number_columns(cte->cycle_clause->cycle_col_list, *cte);
    });
  }
  auto* constant = NAMING_NODE_AS(Const, node);
  if (constant != nullptr && !constant->constisnull && class_named_by(constant->consttype)) {
    constant->constisnull = true;
    return without_names(std::to_string(DatumGetObjectId(constant->constvalue)), scratch.oids());
  }
  const std::optional<Lookup> lookup = as_lookup(node);
  const Oid found = lookup && lookup->is_constant ? look_up(node, *lookup, server_text) : InvalidOid;
  if (!OidIsValid(found)) return {};
  for (Node* name : lookup->names) castNode(Const, without_relabelling(name))->constisnull = true;
  return without_names(std::to_string(found), scratch.oids());
}

/// Null unless the node is a cast.
CoercionForm* form_of_cast(Node* node) {
  CoercionForm* form = nullptr;
  if (auto* cast = NAMING_NODE_AS(FuncExpr, node)) form = &cast->funcformat;
  if (auto* cast = NAMING_NODE_AS(RelabelType, node)) form = &cast->relabelformat;
  if (auto* cast = NAMING_NODE_AS(CoerceViaIO, node)) form = &cast->coerceformat;
  if (auto* cast = NAMING_NODE_AS(ArrayCoerceExpr, node)) form = &cast->coerceformat;
  if (auto* cast = NAMING_NODE_AS(ConvertRowtypeExpr, node)) form = &cast->convertformat;
  if (auto* cast = NAMING_NODE_AS(CoerceToDomain, node)) form = &cast->coercionformat;
  if (auto* cast = NAMING_NODE_AS(RowExpr, node)) form = &cast->row_format;
  return form != nullptr && (*form == COERCE_EXPLICIT_CAST || *form == COERCE_IMPLICIT_CAST) ? form : nullptr;
}

/// Whether the node is an argument of a routine that is not built in, or an element or field of one.
bool is_argument(const LocatedNode& located) {
  for (const LocatedNode* above = located.parent; above != nullptr; above = above->parent) {
    Node* node = above->node;
    if (form_of_cast(node) != nullptr || IsA(node, ArrayExpr) || IsA(node, CollateExpr) ||
        IsA(node, NamedArgExpr) || IsA(node, TargetEntry))
      continue;
    if (const auto* call = NAMING_NODE_AS(Aggref, node)) return call->aggfnoid >= FirstNormalObjectId;
    if (const auto* call = NAMING_NODE_AS(WindowFunc, node)) return call->winfnoid >= FirstNormalObjectId;
    return IsA(node, FuncExpr) && castNode(FuncExpr, node)->funcid >= FirstNormalObjectId;
  }
  return false;
}

/// The form of a cast says how to print it, and the server's equal() ignores it. Where a written cast does
/// something else than an implicit one, as when it cuts a text to a length, its function gets another
/// argument. Outside arguments the form is still compared, since the rewriter and foreign tables look at it.
void hide_cast_of_argument(const LocatedNode& located) {
  CoercionForm* form = form_of_cast(located.node);
  if (form != nullptr && is_argument(located)) *form = COERCE_IMPLICIT_CAST;
}

/// The planner moves a named argument to the position of its parameter, so those that are there already need
/// no names. Returns whether the node had any.
bool drop_idle_names(Node* node) {
  const auto* call = NAMING_NODE_AS(FuncExpr, node);
  const List* arguments = call != nullptr && call->funcid >= FirstNormalObjectId ? call->args : NIL;
  bool has_dropped = false;
  for (int i = 0; i < list_length(arguments); ++i) {
    const auto* named = NAMING_NODE_AS(NamedArgExpr, static_cast<Node*>(list_nth(arguments, i)));
    if (named == nullptr) continue;
    if (named->argnumber != i) break;
    list_nth_cell(arguments, i)->ptr_value = named->arg;
    has_dropped = true;
  }
  return has_dropped;
}

void add_node_text(const void* node, Analysis& analysis) {
  analysis.utility += without_names(guard([&] { return nodeToString(node); }), {});
}

bool add_inner_query(Node* inner, Analysis& analysis) {
  const bool is_query = IsA(inner, Query) && castNode(Query, inner)->commandType != CMD_UTILITY;
  if (is_query) analysis.trees.push_back(inner);
  return is_query;
}

/// The server analyses the query or call in a few utility statements beforehand. The others are commands.
void add_utility(const RawStmt* raw, const Query& query, ScratchTables& scratch, Analysis& analysis) {
  Node* node = query.utilityStmt;
  const auto* create = NAMING_NODE_AS(CreateTableAsStmt, node);
  const auto* explain = NAMING_NODE_AS(ExplainStmt, node);
  const auto* cursor = NAMING_NODE_AS(DeclareCursorStmt, node);
  if (const auto* call = NAMING_NODE_AS(CallStmt, node)) {
    analysis.utility += "call ";
    analysis.trees.push_back(reinterpret_cast<Node*>(call->funcexpr));
    if (call->outargs != NIL) analysis.trees.push_back(reinterpret_cast<Node*>(call->outargs));
    for (Node* argument : elements<Node>(call->outargs)) {
      if (const auto* variable = NAMING_NODE_AS(Param, argument))
        analysis.assigned.push_back(variable->paramid);
    }
  } else if (create != nullptr && add_inner_query(create->query, analysis)) {
    add_command(*raw, node, scratch, analysis);
  } else if (explain != nullptr && add_inner_query(explain->query, analysis)) {
    analysis.utility += "explain ";
    add_node_text(explain->options, analysis);
  } else if (cursor != nullptr && add_inner_query(cursor->query, analysis)) {
    analysis.utility += "declare " + std::to_string(cursor->options) + " " + cursor->portalname;
  } else {
    add_command(*raw, raw->stmt, scratch, analysis);
  }
}

template <typename Tree>
Tree* copy_of(const Tree* tree) {
  return static_cast<Tree*>(guard([&] { return copyObjectImpl(tree); }));
}

}  // namespace

void Analysis::find_nodes() {
  nodes.clear();
  for (Node* tree : trees) std::ranges::copy(nodes_in(tree), std::back_inserter(nodes));
}

Analysis Analysis::deep_copy() const {
  Analysis copy = *this;
  for (Node*& tree : copy.trees) tree = copy_of(tree);
  for (Command& command : copy.commands) command.tree = copy_of(command.tree);
  for (TriggerTest& test : copy.trigger_tests) test.closed = copy_of(test.closed);
  if (result != nullptr) copy.result = castNode(Query, copy.trees.back());
  copy.find_nodes();
  return copy;
}

std::size_t Analysis::offset_of(int location) const {
  const std::string_view source = server_text;
  return source.size() == text.size() ? location : from_server(source.substr(0, location)).size();
}

Analysis analyse(const std::string& text, RawParseMode mode, const std::vector<Oid>& result_types,
                 ScratchTables& scratch, const std::function<void(ParseState*)>& set_up,
                 const UseOfParameter& use_of) {
  Analysis analysis{.text = text, .server_text = to_server(text)};
  if (use_of != nullptr) analysis.names.origin_of_field = [use_of](int id) { return use_of(id).origin(); };
  UsedColumns used(analysis, scratch);
  for (RawStmt* raw : elements<RawStmt>(guard([&] { return raw_parser(analysis.server_text, mode); }))) {
    scratch.meet_unseen_changes();
    used.start_statement();
    analysis.names.aliases.merge(aliases_in(raw->stmt));
    // The analyser overwrites parts of a utility statement, and a command is compared as it was written.
    const bool is_query = is_raw_query(raw->stmt) || mode != RAW_PARSE_DEFAULT;
    const RawStmt* written = is_query ? raw : copy_of(raw);
    Query* query =
        transform_for_every_layout(reinterpret_cast<Node*>(raw), scratch, analysis, [&](Node* tree) {
          ParseState* parser = guard([] { return make_parsestate(nullptr); });
          parser->p_sourcetext = analysis.server_text;
          set_up(parser);
          return guard([&] {
            Query* analysed = transformTopLevelStmt(parser, castNode(RawStmt, tree));
            free_parsestate(parser);
            return analysed;
          });
        });
    analysis.result = query->commandType != CMD_UTILITY ? query : nullptr;
    if (analysis.result != nullptr) {
      analysis.trees.push_back(reinterpret_cast<Node*>(query));
    } else {
      add_utility(written, *query, scratch, analysis);
    }
    used.end_statement();
  }
  if (analysis.result != nullptr) add_result_conversions(*analysis.result, result_types);
  analysis.find_nodes();
  // This comes first, since the parts of computed SQL and of trigger tests are known by their nodes' numbers.
  if (std::ranges::count_if(analysis.nodes, drop_idle_names, &LocatedNode::node) > 0) analysis.find_nodes();
  return analysis;
}

std::string describe(const VariableUse& use) {
  std::string text = "variable " + std::to_string(use.number);
  if (use.field.empty()) return text;
  for (const Shape& shape : use.shapes) {
    text += shape.is_known ? " field " + std::to_string(shape.position_of(use.field)) : " named " + use.field;
  }
  return text;
}

std::string fingerprint(const Analysis& analysis, const ScratchTables& scratch,
                        const UseOfParameter& use_of) {
  std::string text = analysis.given_names;
  for (const LocatedNode* located : analysis.nodes) text += describe_keys(*located, analysis, use_of);
  return text + fingerprint_of_trees(analysis, scratch, use_of);
}

std::string fingerprint_of_trees(const Analysis& analysis, const ScratchTables& scratch,
                                 const UseOfParameter& use_of) {
  std::string text = analysis.utility + analysis.layouts;
  std::set<const Node*> seen;  // The analyser uses some nodes twice.
  for (std::size_t i = 0; i < analysis.nodes.size(); ++i) {
    Node* node = analysis.nodes[i]->node;
    hide_cast_of_argument(*analysis.nodes[i]);
    const std::string meaning =
        seen.insert(node).second ? normalise(node, analysis.server_text, scratch, use_of) : "";
    if (!meaning.empty()) text += "\nnode " + std::to_string(i) + ' ' + meaning;
  }
  for (Node* tree : analysis.trees) {
    text += '\n' + without_names(guard([&] { return nodeToString(tree); }), scratch.oids());
  }
  return text;
}

}  // namespace naming::pg
