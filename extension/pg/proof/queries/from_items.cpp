// The items of FROM, and the table that a statement writes.

#include <algorithm>

#include "pg/proof/queries/query_reader.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/namespace.h"
}

namespace naming::pg {
namespace {

template <typename Element>
std::vector<Element> followed_by(std::vector<Element> first, const std::vector<Element>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

QueryReader::Place QueryReader::read_from(const List* from, Items items, Place place) {
  for (Node* node : elements<Node>(from))
    std::ranges::copy(read_item(node, items, place), std::back_inserter(items));
  return within(std::move(items), place);
}

/// `beside` is what LATERAL can see. The last of the result has all the columns.
QueryReader::Items QueryReader::read_item(Node* node, const Items& beside, Place place) {
  check_recursion();
  if (const auto* table = NAMING_NODE_AS(RangeVar, node)) return {{&read_table(*table, place, false)}};
  if (const auto* join = NAMING_NODE_AS(JoinExpr, node)) return read_join(*join, beside, place);
  if (const auto* sample = NAMING_NODE_AS(RangeTableSample, node)) {
    tokens_.take(token_at(sample->location));
    read_expression(sample->args, within(beside, place));
    read_expression(sample->repeatable, within(beside, place));
    return read_item(sample->relation, beside, place);
  }
  if (const auto* query = NAMING_NODE_AS(RangeSubselect, node)) {
    const QueryColumns results =
        read_statement(query->subquery, query->lateral ? within(beside, place) : place);
    RangeItem& item = derived_item(results, nullptr);
    apply_alias(item, query->alias, find_alias_with_twins(query->alias));
    return {{&item}};
  }
  return {{&read_function(node, within(beside, place))}};
}

/// A subquery's column list is edited only if it has a name twice, which a spelt-out star cannot tell apart.
std::optional<std::size_t> QueryReader::find_alias_with_twins(const Alias* alias) const {
  std::vector<std::string> names;
  for (Node* name : elements<Node>(alias != nullptr ? alias->colnames : NIL))
    names.push_back(from_server(strVal(name)));
  if (std::ranges::none_of(names,
                           [&](const std::string& name) { return std::ranges::count(names, name) > 1; }))
    return std::nullopt;
  const std::string table = from_server(alias->aliasname);
  for (std::size_t i = last_item_; i < tokens_.size(); ++i) {
    if (tokens_[i].value == table && tokens_[i + 1].is_symbol("(") && tokens_[i + 2].value == names.front())
      return i;
  }
  return std::nullopt;
}

QueryReader::Items QueryReader::read_join(const JoinExpr& join, const Items& beside, Place place) {
  const Items left = read_item(join.larg, beside, place);
  const Items right = read_item(join.rarg, followed_by(beside, left), place);
  Items items = followed_by(left, right);
  const std::size_t right_side = last_item_;
  read_expression(join.quals, within(items, place));

  NamedJoin pairs{left.back().item->columns, right.back().item->columns, {}, join.isNatural};
  std::vector<std::string> names;
  for (Node* name : elements<Node>(join.usingClause)) names.push_back(from_server(strVal(name)));
  // No list starts at the first token.
  const std::size_t list = names.empty() ? 0 : tokens_.find_using(right_side, names.front()).value_or(0);
  for (const QueryColumn* column : join.isNatural ? pairs.left : QueryColumns{})
    names.push_back(column->name);
  QueryColumns rest = followed_by(pairs.left, pairs.right);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const QueryColumns ones = columns_called(pairs.left, names[i], Moment::now);
    const QueryColumns others = columns_called(pairs.right, names[i], Moment::now);
    if (list > 0) tokens_.take(list + 2 * i);
    if (ones.empty() || others.empty()) continue;
    QueryColumn* merged = pairs.merged.emplace_back(inherit(ones.front()));
    merged->partner = others.front();
    // But for a full join, the merged column is one of the two, and can be qualified as that one.
    if (join.jointype != JOIN_FULL)
      merged->owner = (join.jointype == JOIN_RIGHT ? others : ones).front()->owner;
    std::erase(rest, ones.front());
    std::erase(rest, others.front());
    if (list > 0) use_column(list + 2 * i, {merged});
  }
  const QueryColumns columns = followed_by(pairs.merged, rest);
  if (join.join_using_alias != nullptr) items.push_back({&derived_item(pairs.merged, join.join_using_alias)});
  if (!names.empty()) query_.joins.push_back(std::move(pairs));
  if (join.alias != nullptr) return {{&derived_item(columns, join.alias)}};
  std::erase_if(items, [](const VisibleItem& item) { return !item.by_name; });
  for (VisibleItem& item : items) item.by_columns = false;
  items.push_back({&query_.items.emplace_back(RangeItem{.columns = columns}), false, true});
  return items;
}

RangeItem& QueryReader::read_table(const RangeVar& table, Place place, bool is_target) {
  const std::string name = from_server(table.relname);
  const auto find_cte = [&](const std::string& wanted) {
    Cte* cte = table.schemaname == nullptr && !is_target ? place.ctes : nullptr;
    while (cte != nullptr && from_server(cte->node->ctename) != wanted) cte = cte->earlier;
    return cte;
  };
  Cte* cte = find_cte(name);
  if (cte != nullptr) read_cte(*cte);
  RangeItem& item = derived_item(cte != nullptr ? cte->columns : QueryColumns{}, nullptr);
  item.name = item.new_name = name;
  item.takes_column_list = !is_target;
  const std::size_t first = last_item_ = token_at(table.location);
  const std::size_t parts = table.catalogname != nullptr ? 3 : table.schemaname != nullptr ? 2 : 1;

  if (cte == nullptr) {
    const Oid transition = parts == 1 ? tree_.transition_table(name) : InvalidOid;
    const Oid oid =
        OidIsValid(transition) ? transition : guard([&] { return RangeVarGetRelid(&table, NoLock, true); });
    for (const FieldName& column : tree_.columns_of(oid))
      item.columns.push_back(add_column({.name = column.name, .new_name = column.new_name, .owner = &item}));
    const SchemaSnapshot& snapshot = tree_.rename().snapshot();
    const Object* object = OidIsValid(transition) ? nullptr : snapshot.find(OidClass::relation, oid);
    if (object != nullptr && object->name == name) item.new_name = tree_.rename().renames().name_of(*object);
    item.table = oid;
    if (object != nullptr && table.alias == nullptr) item.schema = object->schema->name;
    const bool is_hidden = object != nullptr &&
                           (tree_.rename().renames().is_moved(*object) ||
                            (item.new_name != name && (find_cte(item.new_name) != nullptr ||
                                                       OidIsValid(tree_.transition_table(item.new_name)) ||
                                                       snapshot.built_in_relations.contains(item.new_name))));
    if (object != nullptr) place_object(first, parts, object, is_hidden);
  }
  std::size_t next = first + 2 * parts - 1;
  const bool is_in_brackets =
      first >= 2 && tokens_[first - 1].is_symbol("(") && tokens_[first - 2].is_word("only");
  if (is_in_brackets || tokens_[next].is_symbol("*")) ++next;
  // `TABLE t` takes no alias.
  const bool is_bare = first >= 1 && tokens_[first - 1].is_word("table");
  apply_alias(item, table.alias, is_bare ? std::nullopt : std::optional(next));
  return item;
}

/// A function, ROWS FROM, XMLTABLE or JSON_TABLE.
RangeItem& QueryReader::read_function(Node* node, Place place) {
  read_expression(node, place);
  const auto* function = NAMING_NODE_AS(RangeFunction, node);
  Node* call =
      function != nullptr ? static_cast<Node*>(linitial(linitial_node(List, function->functions))) : nullptr;
  const int location =
      call != nullptr ? guard([&] { return exprLocation(call); }) : table_function_location(node);
  const std::size_t first = last_item_ = token_at(location);
  RangeItem& item = query_.items.emplace_back();
  const RangeTblEntry* entry = tree_.entry(location);
  if (entry == nullptr) return item;
  item.name = item.new_name = from_server(entry->eref->aliasname);
  if (const QueryColumn* giver = name_givers_[call]) item.new_name = giver->name_at(Moment::afterwards);
  for (const FieldName& column : tree_.columns_of(*entry))
    item.columns.push_back(add_column({.name = column.name, .new_name = column.new_name, .owner = &item}));
  std::optional<std::size_t> next;
  if (call != nullptr && IsA(call, FuncCall) && function->coldeflist == NIL) {
    const std::size_t parts = list_length(castNode(FuncCall, call)->funcname);
    const std::size_t bracket = function->is_rowsfrom ? first - 1 : first + 2 * parts - 1;
    if (tokens_[bracket].is_symbol("(")) next = tokens_.after(bracket) + (function->ordinality ? 2 : 0);
  }
  item.takes_column_list = true;
  // The one column of a function that returns no row has the name of the item.
  if (list_length(entry->functions) == 1 && !item.columns.empty() &&
      item.columns.front()->name == item.name &&
      !OidIsValid(relation_of_type(type_of(linitial_node(RangeTblFunction, entry->functions)->funcexpr))))
    item.columns.front()->named_after = &item;
  apply_alias(item, entry->alias, next);
  return item;
}

RangeItem& QueryReader::derived_item(const QueryColumns& sources, const Alias* alias) {
  RangeItem& item = query_.items.emplace_back();
  for (QueryColumn* source : sources) item.columns.emplace_back(inherit(source))->owner = &item;
  apply_alias(item, alias, std::nullopt);
  return item;
}

/// `next_token` is where the alias starts or would start, if that is known.
void QueryReader::apply_alias(RangeItem& item, const Alias* alias, std::optional<std::size_t> next_token) {
  item.takes_column_list = item.takes_column_list && next_token;
  if (next_token) item.alias_end = tokens_[*next_token - 1].end;
  if (alias == nullptr) return;
  item.name = item.new_name = from_server(alias->aliasname);
  item.has_alias = true;
  item.listed = std::min<std::size_t>(list_length(alias->colnames), item.columns.size());
  const std::size_t token = next_token ? *next_token + (tokens_[*next_token].is_word("as") ? 1 : 0) : 0;
  if (next_token) item.alias_end = tokens_[token + 2 * item.listed].end;
  for (std::size_t i = 0; i < item.listed; ++i) {
    QueryColumn& column = *item.columns[i];
    const std::string name = from_server(strVal(list_nth(alias->colnames, static_cast<int>(i))));
    column = {.name = name, .new_name = name, .row = column.row, .owner = &item};
    if (next_token) column.alias = tokens_.span(token + 2 + 2 * i);
  }
}

}  // namespace naming::pg
