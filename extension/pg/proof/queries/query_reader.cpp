#include "pg/proof/queries/query_reader.hpp"

#include <algorithm>

#include "pg/server/text.hpp"

extern "C" {
#include "parser/parse_target.h"
#include "parser/parser.h"
}

namespace naming::pg {
namespace {

/// The query or call in a utility statement; any other statement as it is.
Node* query_within(Node* node) {
  if (const auto* explain = NAMING_NODE_AS(ExplainStmt, node)) node = explain->query;
  if (const auto* cursor = NAMING_NODE_AS(DeclareCursorStmt, node)) return cursor->query;
  if (const auto* create = NAMING_NODE_AS(CreateTableAsStmt, node)) return create->query;
  if (const auto* view = NAMING_NODE_AS(ViewStmt, node)) return view->query;
  if (const auto* prepare = NAMING_NODE_AS(PrepareStmt, node)) return prepare->query;
  if (const auto* copy = NAMING_NODE_AS(CopyStmt, node)) return copy->query;
  return node;
}

}  // namespace

std::size_t QueryReader::token_at(int location) {
  if (location < 0) return tokens_.size();
  const std::size_t token = tokens_.at(sql_.offset_of(location));
  first_token_ = std::min(first_token_, token);
  return token;
}

/// exprLocation() knows no location for a raw `a[1]` or `(r).total`.
int QueryReader::start_of(Node* value) {
  while (const auto* selection = NAMING_NODE_AS(A_Indirection, value)) value = selection->arg;
  return guard([&] { return exprLocation(value); });
}

void QueryReader::read(RawParseMode mode) {
  for (const RawStmt* raw : elements<RawStmt>(guard([&] { return raw_parser(sql_.server_text, mode); }))) {
    first_token_ = tokens_.size();
    Node* query = query_within(raw->stmt);
    if (mode == RAW_PARSE_PLPGSQL_EXPR) expression_ = castNode(SelectStmt, query)->targetList;
    if (const auto* assignment = NAMING_NODE_AS(PLAssignStmt, query))
      expression_ = assignment->val->targetList;
    query_.results = read_statement(query, {});
    // The options of a COPY follow its query, and can name columns.
    if (IsA(raw->stmt, CopyStmt)) continue;
    if (query == raw->stmt && is_raw_query(query)) token_at(raw->stmt_location);
    const std::size_t end =
        raw->stmt_len > 0 ? sql_.offset_of(raw->stmt_location + raw->stmt_len) : sql_.text.size();
    if (first_token_ == tokens_.size())
      keep_xml_names({sql_.offset_of(std::max(raw->stmt_location, 0)), end});
    for (const std::size_t word : tokens_.other_words({tokens_[first_token_].begin, end}))
      text_.fixed_words.insert(word);
  }
}

QueryColumns QueryReader::read_statement(Node* node, Place place, Cte* defined) {
  check_recursion();
  if (node == nullptr) return {};
  if (const auto* select = NAMING_NODE_AS(SelectStmt, node)) return read_select(*select, place, defined);
  if (const auto* insert = NAMING_NODE_AS(InsertStmt, node)) return read_insert(*insert, place);
  if (const auto* update = NAMING_NODE_AS(UpdateStmt, node)) {
    place = read_with(update->withClause, place);
    RangeItem& table = read_table(*update->relation, place, true);
    place = read_from(update->fromClause, {{&table}}, place);
    read_targets(update->targetList, table, place);
    read_expression(update->whereClause, place);
    return read_results(raw_returning_list(*update), place);
  }
  if (const auto* remove = NAMING_NODE_AS(DeleteStmt, node)) {
    place = read_with(remove->withClause, place);
    place = read_from(remove->usingClause, {{&read_table(*remove->relation, place, true)}}, place);
    read_expression(remove->whereClause, place);
    return read_results(raw_returning_list(*remove), place);
  }
  if (is_merge_statement(node)) return read_merge(raw_merge(node), place);
  if (const auto* call = NAMING_NODE_AS(CallStmt, node)) read_expression(call->funccall, within({}, place));
  if (const auto* assignment = NAMING_NODE_AS(PLAssignStmt, node)) {
    read_expression(assignment->indirection, within({}, place));
    return read_select(*assignment->val, place, nullptr);
  }
  return {};
}

QueryColumns QueryReader::read_select(const SelectStmt& select, Place place, Cte* defined) {
  place = read_with(select.withClause, place);
  QueryColumns results;
  if (select.op != SETOP_NONE) {
    results = read_statement(reinterpret_cast<Node*>(select.larg), place);
    if (defined != nullptr) name_columns(*defined, results);
    read_statement(reinterpret_cast<Node*>(select.rarg), place);
  }
  place = read_from(select.fromClause, {}, place);
  if (select.valuesLists != NIL) {
    read_expression(select.valuesLists, place);
    for (int i = 1; i <= list_length(linitial_node(List, select.valuesLists)); ++i) {
      const std::string name = "column" + std::to_string(i);
      results.push_back(add_column({name, name}));
    }
  }
  if (select.targetList != NIL) results = read_results(select.targetList, place);
  for (const void* clause :
       std::initializer_list<const void*>{select.whereClause, select.havingClause, select.windowClause,
                                          select.limitOffset, select.limitCount})
    read_expression(clause, place);
  const QueryColumns& kept = query_.result_lists.emplace_back(std::move(results));
  read_keys(select.sortClause, kept, false, place);
  read_keys(select.distinctClause, kept, false, place);
  read_keys(select.groupClause, kept, true, place);
  for (const auto* locking : elements<LockingClause>(select.lockingClause)) {
    for (const auto* table : elements<RangeVar>(locking->lockedRels)) {
      const std::size_t token = token_at(table->location);
      tokens_.take(token);
      if (RangeItem* item = place.scope->find_item(from_server(table->relname), Moment::now))
        query_.uses.push_back({.scope = place.scope, .item = item, .item_at = tokens_.span(token)});
    }
  }
  if (select.intoClause != nullptr) tokens_.take(token_at(select.intoClause->rel->location));
  return kept;
}

QueryColumns QueryReader::read_insert(const InsertStmt& insert, Place place) {
  place = read_with(insert.withClause, place);
  RangeItem& table = read_table(*insert.relation, place, true);
  const Place on_table = within({{&table}}, place);
  read_targets(insert.cols, table, on_table);
  read_statement(insert.selectStmt, place);
  if (const OnConflictClause* conflict = insert.onConflictClause) {
    if (const InferClause* infer = conflict->infer) {
      std::size_t token = token_at(infer->location);
      if (infer->conname != nullptr) tokens_.take(token + 2);
      for (const auto* key : elements<IndexElem>(infer->indexElems)) {
        if (NameUse* use = key->name != nullptr ? use_column(token + 1, table.columns) : nullptr) {
          use->scope = on_table.scope;
          use->is_conflict_key = true;
        }
        read_expression(key->expr, on_table);
        token = tokens_.end_of_result(token + 1) + 1;
      }
      read_expression(infer->whereClause, on_table);
    }
    RangeItem& excluded = query_.items.emplace_back(RangeItem{"excluded", "excluded"});
    for (const QueryColumn* column : table.columns)
      excluded.columns.push_back(add_column({column->name, column->new_name, {}, {}, {}, {}, &excluded}));
    const Place on_both = within({{&table}, {&excluded}}, place);
    read_targets(conflict->targetList, table, on_both);
    read_expression(conflict->whereClause, on_both);
  }
  return read_results(raw_returning_list(insert), on_table);
}

QueryColumns QueryReader::read_merge(const RawMerge& merge, Place place) {
  place = read_with(merge.with, place);
  RangeItem& table = read_table(*merge.table, place, true);
  Items items = read_item(merge.source, {}, place);
  const Place on_source = within(items, place);
  const Place on_table = within({{&table}}, place);
  items.push_back({&table});
  const Place on_both = within(items, place);
  read_expression(merge.condition, on_both);
  for (const RawMerge::Action& action : merge.actions) {
    const Place seen = !action.sees_table ? on_source : action.sees_source ? on_both : on_table;
    read_expression(action.condition, seen);
    read_targets(action.targets, table, seen);
    read_expression(action.values, seen);
  }
  return read_results(merge.returning, on_both);
}

QueryReader::Place QueryReader::read_with(const WithClause* with, Place place) {
  if (with == nullptr) return place;
  token_at(with->location);
  std::vector<Cte*> added;
  for (const auto* node : elements<CommonTableExpr>(with->ctes)) {
    place.ctes = &ctes_.emplace_back(Cte{node, place.ctes, place});
    added.push_back(place.ctes);
  }
  for (Cte* cte : with->recursive ? added : std::vector<Cte*>{}) cte->place = place;
  for (Cte* cte : added) read_cte(*cte);
  return place;
}

void QueryReader::read_cte(Cte& cte) {
  if (std::exchange(cte.is_started, true)) return;
  const QueryColumns results = read_statement(cte.node->ctequery, cte.place, &cte);
  if (cte.columns.empty()) name_columns(cte, results);
  const auto use_listed = [&](const List* names, std::size_t first) {
    for (int i = 0; i < list_length(names); ++i, first += 2) use_column(first, cte.columns);
  };
  if (const CTESearchClause* search = cte.node->search_clause)
    use_listed(search->search_col_list, token_at(search->location) + 4);  // SEARCH DEPTH FIRST BY
  if (const CTECycleClause* cycle = cte.node->cycle_clause)
    use_listed(cycle->cycle_col_list, token_at(cycle->location) + 1);
}

void QueryReader::name_columns(Cte& cte, const QueryColumns& results) {
  cte.columns = results;
  const auto own = [&](const char* name) { return add_column({from_server(name), from_server(name)}); };
  const std::vector<Node*> names = elements<Node>(cte.node->aliascolnames);
  for (std::size_t i = 0; i < std::min(names.size(), results.size()); ++i) {
    cte.columns[i] = own(strVal(names[i]));
    cte.columns[i]->alias = tokens_.span(token_at(cte.node->location) + 2 + 2 * i);
    cte.columns[i]->row = results[i]->row;
  }
  if (const CTESearchClause* search = cte.node->search_clause)
    cte.columns.push_back(own(search->search_seq_column));
  if (const CTECycleClause* cycle = cte.node->cycle_clause)
    cte.columns.insert(cte.columns.end(), {own(cycle->cycle_mark_column), own(cycle->cycle_path_column)});
}

QueryColumns QueryReader::read_results(const List* targets, Place place) {
  QueryColumns results;
  for (const auto* target : elements<ResTarget>(targets)) {
    const std::size_t first = token_at(target->location);
    if (read_star(target->val, first, place, results)) continue;
    if (const auto* reference = NAMING_NODE_AS(ColumnRef, target->val)) {
      read_reference(*reference, place, false);
    } else {
      read_expression(target->val, place);
    }
    QueryColumn* giver = name_giver(target->val);
    if (const auto* cast = NAMING_NODE_AS(TypeCast, target->val); cast != nullptr && giver == nullptr)
      giver = name_givers_[cast->typeName];
    if (giver != nullptr && targets == expression_) giver->variable.reset();
    QueryColumn* result = nullptr;
    if (giver != nullptr && target->name == nullptr) {
      result = inherit(giver);
    } else {
      const std::string name = from_server(
          target->name != nullptr ? target->name : guard([&] { return FigureColname(target->val); }));
      result = add_column({.name = name, .new_name = name, .row = giver != nullptr ? giver->row : nullptr});
    }
    const TextSpan last = tokens_.span(tokens_.end_of_result(first));
    if (target->location >= 0) result->alias = {target->name != nullptr ? last.begin : last.end, last.end};
    results.push_back(result);
  }
  return results;
}

/// False unless `value` ends in a star. `first` is its first token.
bool QueryReader::read_star(Node* value, std::size_t first, Place place, QueryColumns& results) {
  const auto* reference = NAMING_NODE_AS(ColumnRef, value);
  const auto* selection = NAMING_NODE_AS(A_Indirection, value);
  const List* parts = reference != nullptr   ? reference->fields
                      : selection != nullptr ? selection->indirection
                                             : NIL;
  if (parts == NIL || !IsA(llast(parts), A_Star)) return false;
  read_expression(value, place);
  QueryColumns sources;
  Star star{.scope = place.scope};
  const QueryColumn* row = reference != nullptr ? name_givers_[value] : name_giver(selection->arg);
  if (reference != nullptr && list_length(parts) == 1) {
    for (const VisibleItem& visible : place.scope->items) {
      if (visible.by_columns) std::ranges::copy(visible.item->columns, std::back_inserter(sources));
    }
  } else if (row != nullptr && row->row != nullptr) {
    sources = row->row->columns;
  } else {
    Node* whole = reference != nullptr ? value : selection->arg;
    for (const FieldName& field : tree_.fields_at(start_of(whole)))
      sources.push_back(add_column({field.name, field.new_name}));
    star.value = {tokens_[first].begin, tokens_[tokens_.end_of_result(first) - 2].end};
  }
  for (QueryColumn* source : sources) star.results.push_back(results.emplace_back(inherit(source)));
  if (reference == nullptr && !star.value) return true;
  star.is_table_command = reference != nullptr && reference->location < 0;
  if (star.is_table_command) first = last_item_;
  while (star.is_table_command && first > 0 && !tokens_[first].is_word("table")) --first;
  const std::size_t last =
      star.value ? tokens_.end_of_result(first) : first + 2 * (elements<Node>(parts).size() - 1);
  star.at = {tokens_[first].begin, tokens_[last].end};
  query_.stars.push_back(std::move(star));
  return true;
}

/// The column list of an INSERT, or the assignments of an UPDATE.
void QueryReader::read_targets(const List* targets, RangeItem& table, Place place) {
  for (const auto* target : elements<ResTarget>(targets)) {
    use_column(token_at(target->location), table.columns);
    read_expression(target->indirection, place);
    read_expression(target->val, place);
  }
}

/// ORDER BY, DISTINCT ON or GROUP BY, where a bare name can also be that of a result.
void QueryReader::read_keys(const List* keys, const QueryColumns& results, bool is_grouping, Place place) {
  check_recursion();
  for (Node* key : elements<Node>(keys)) {
    if (const auto* order = NAMING_NODE_AS(SortBy, key)) key = order->node;
    const auto* set = NAMING_NODE_AS(GroupingSet, key);
    const auto* row = NAMING_NODE_AS(RowExpr, key);
    const auto* name = NAMING_NODE_AS(ColumnRef, key);
    if (set != nullptr || (is_grouping && row != nullptr && row->row_format == COERCE_IMPLICIT_CAST)) {
      read_keys(set != nullptr ? set->content : row->args, results, true, place);
      continue;
    }
    if (name == nullptr || list_length(name->fields) > 1 || IsA(linitial(name->fields), A_Star)) {
      read_expression(key, place);
      continue;
    }
    const std::string word = from_server(strVal(linitial(name->fields)));
    const QueryColumns found = columns_called(results, word, Moment::now);
    const std::size_t earlier_uses = query_.uses.size();
    if (found.empty() || (is_grouping && !place.scope->own_columns(word, Moment::now).empty())) {
      read_reference(*name, place, true);
    } else {
      use_column(token_at(name->location), results);
    }
    if (query_.uses.size() == earlier_uses) continue;
    NameUse& use = query_.uses.back();
    use.scope = place.scope;
    use.results = &results;
    use.is_grouping = is_grouping;
  }
}

}  // namespace naming::pg
