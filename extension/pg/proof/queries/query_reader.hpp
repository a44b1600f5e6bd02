#pragma once

// An analysed tree has no place for many names: those of tables, of target columns and in USING, and any in
// an expression that ORDER BY or GROUP BY repeats. So the parse tree is read here by the server's rules of
// scope, with the analysed tree for what depends on types. It only guides the guesser.

#include <deque>
#include <map>
#include <set>

#include "core/guesser/query_tokens.hpp"
#include "pg/proof/queries/tree_names.hpp"

namespace naming::pg {

class QueryReader {
 public:
  /// The names of objects go into `text` at once. Those of columns go into `query`, for `plan_names`.
  QueryReader(const TreeNames& tree, const Analysis& sql, QueryNames& query, AnalysedText& text)
      : tree_(tree), sql_(sql), tokens_(sql.text), query_(query), text_(text) {}

  void read(RawParseMode mode);
  /// Adds to the variables that the analysed tree has placed in `text` what only the parse tree shows.
  void complete_variables();

 private:
  struct Cte;

  /// What a part of a query can see.
  struct Place {
    const Scope* scope = nullptr;
    Cte* ctes = nullptr;
  };

  struct Cte {
    const CommonTableExpr* node = nullptr;
    Cte* earlier = nullptr;
    Place place;
    bool is_started = false;
    QueryColumns columns;
  };

  using Items = std::vector<VisibleItem>;

  // Statements and their clauses, in query_reader.cpp.
  QueryColumns read_statement(Node* node, Place place, Cte* defined = nullptr);
  QueryColumns read_select(const SelectStmt& select, Place place, Cte* defined);
  QueryColumns read_insert(const InsertStmt& insert, Place place);
  QueryColumns read_merge(const RawMerge& merge, Place place);
  Place read_with(const WithClause* with, Place place);
  void read_cte(Cte& cte);
  void name_columns(Cte& cte, const QueryColumns& results);
  QueryColumns read_results(const List* targets, Place place);
  bool read_star(Node* value, std::size_t first, Place place, QueryColumns& results);
  void read_targets(const List* targets, RangeItem& table, Place place);
  void read_keys(const List* keys, const QueryColumns& results, bool is_grouping, Place place);

  // The items of FROM, in from_items.cpp.
  Place read_from(const List* from, Items items, Place place);
  Items read_item(Node* node, const Items& beside, Place place);
  Items read_join(const JoinExpr& join, const Items& beside, Place place);
  RangeItem& read_table(const RangeVar& table, Place place, bool is_target);
  RangeItem& read_function(Node* node, Place place);
  RangeItem& derived_item(const QueryColumns& sources, const Alias* alias);
  std::optional<std::size_t> find_alias_with_twins(const Alias* alias) const;
  void apply_alias(RangeItem& item, const Alias* alias, std::optional<std::size_t> next_token);

  // Expressions, in expressions.cpp.
  void read_expression(const void* expression, Place place);
  void read_reference(const ColumnRef& reference, Place place, bool takes_star);
  void read_call(const FuncCall& call);
  void read_column_call(const FuncCall& call, const std::string& name);
  void keep_call(std::size_t token, int location, const std::string& new_name);
  void read_type(const TypeName& type);
  void read_fields(const A_Indirection& selection);
  void read_xml_names(const XmlExpr& xml);
  void keep_xml_names(TextSpan command);
  QueryColumn* name_giver(Node* value);
  void place_object(std::size_t first, std::size_t parts, const Object* object, bool is_hidden,
                    const std::string& prefix = {});
  void place_member(std::size_t token, const std::string& new_name);
  NameUse* use_column(std::size_t token, const QueryColumns& columns);

  std::size_t token_at(int location);
  static int start_of(Node* value);
  QueryColumn* add_column(QueryColumn column) { return &query_.columns.emplace_back(std::move(column)); }
  QueryColumn* inherit(QueryColumn* source) {
    return add_column({.name = source->name, .source = source, .row = source->row});
  }
  Place within(Items items, Place place) {
    return {&query_.scopes.emplace_back(Scope{place.scope, std::move(items)}), place.ctes};
  }

  const TreeNames& tree_;
  const Analysis& sql_;
  QueryTokens tokens_;
  QueryNames& query_;
  AnalysedText& text_;
  std::deque<Cte> ctes_;
  std::map<const void*, QueryColumn*> name_givers_;  ///< What a node would call a result column.
  std::set<const Node*> seen_;
  const List* expression_ = nullptr;  ///< The results of a PL/pgSQL expression, which nobody reads by name.
  std::map<std::vector<std::string>, std::size_t> variables_;  ///< The offset of one use of each.
  std::multimap<std::size_t, std::size_t> repeats_;  ///< From such a use to those that the analyser dropped.
  std::size_t first_token_ = 0;  ///< The earliest that the present statement's query has shown.
  std::size_t last_item_ = 0;    ///< The token at which the latest item of a FROM starts.
};

}  // namespace naming::pg
