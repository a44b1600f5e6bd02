#pragma once

// The names of one query, and what each of them can see. The same look-up answers what a name finds now and
// what it would find after the rename, so a capture is known before any text is tried.

#include <cstddef>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/guesser/evidence.hpp"

namespace naming {

/// A stretch of the query's text. It is empty where something is to be inserted.
struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

enum class Moment { now, afterwards };

struct RangeItem;

/// A column of an item of FROM, or of a result.
struct QueryColumn {
  std::string name;
  std::string new_name;            ///< Unless it takes its name from `source` or `named_after`.
  QueryColumn* source = nullptr;   ///< In USING, the left side.
  QueryColumn* partner = nullptr;  ///< In USING, the right side.
  RangeItem* named_after = nullptr;
  RangeItem* row = nullptr;    ///< The item whose whole row it holds.
  RangeItem* owner = nullptr;  ///< Null in a result.
  /// Where its alias is written. If this is empty, `AS` and an alias can be put there.
  std::optional<TextSpan> alias;
  bool is_in_star = false;              ///< It comes from a star that could be spelt out.
  std::optional<std::string> given;     ///< An alias that the rewrite gives it.
  std::optional<std::size_t> variable;  ///< The offset of the name of the variable that it is called after.

  const std::string& name_at(Moment moment) const;
};

/// A table, subquery, function or join in FROM, or the table that a statement writes.
struct RangeItem {
  std::string name;  ///< Empty if it has none.
  std::string new_name;
  std::string schema;  ///< Of a table without an alias.
  std::vector<QueryColumn*> columns;
  bool has_alias = false;
  /// Where its alias or the last name of its column list ends, or else where an alias can be put.
  std::optional<std::size_t> alias_end;
  std::size_t listed = 0;  ///< How many of its columns are named in that list.
  bool takes_column_list = false;
  ObjectOid table = 0;      ///< Set if it is stored.
  bool keeps_name = false;  ///< The rewrite gives it its old name as an alias.

  const std::string& name_at(Moment moment) const {
    return moment == Moment::now || keeps_name ? name : new_name;
  }
};

using QueryColumns = std::vector<QueryColumn*>;

/// The columns with that name.
QueryColumns columns_called(const QueryColumns& columns, const std::string& name, Moment moment);

struct VisibleItem {
  RangeItem* item = nullptr;
  bool by_name = true;
  bool by_columns = true;
};

struct Scope {
  const Scope* outer = nullptr;
  std::vector<VisibleItem> items;

  /// Those of this level alone.
  QueryColumns own_columns(const std::string& name, Moment moment) const;
  /// Those of the innermost level that has any.
  QueryColumns find_columns(const std::string& name, Moment moment) const;
  RangeItem* find_item(const std::string& name, Moment moment, const std::string& schema = {}) const;
  /// Whether its name, without a schema, finds that item and no other.
  bool can_name(const RangeItem& item, Moment moment) const;
};

/// A name that stands for a column, for a whole row, or for both, as in `o."UserId"`.
struct NameUse {
  /// Null if the place decides what the name finds, as in the column list of an INSERT.
  const Scope* scope = nullptr;
  QueryColumn* column = nullptr;
  TextSpan column_at;
  RangeItem* item = nullptr;  ///< Set if it is written.
  TextSpan item_at;
  std::optional<std::size_t> schema_at;
  /// Set if `total(o)` must become `(o).total`, since a function or type would take it: the end of the call.
  std::optional<std::size_t> call_end;
  bool is_whole_row = false;  ///< The item's name stands alone, so a column of that name would come first.
  bool is_conflict_key = false;
  bool takes_star = false;  ///< There, `o.*` means the same as `o`.

  /// Set for a bare name in ORDER BY, DISTINCT ON or GROUP BY, which can also mean one of these.
  const QueryColumns* results = nullptr;
  bool is_grouping = false;
};

/// A join that pairs columns by their names.
struct NamedJoin {
  QueryColumns left;
  QueryColumns right;
  QueryColumns merged;
  bool is_natural = false;
};

/// A star among the results.
struct Star {
  TextSpan at;
  const Scope* scope = nullptr;
  QueryColumns results;
  bool is_table_command = false;  ///< `at` is the first word of `TABLE t`.
  /// Set if it takes apart a value and no item of FROM: the `r` of `r.*`, or the `(f())` of `(f()).*`.
  std::optional<TextSpan> value;
};

/// Its parts point at each other, so it is never copied.
struct QueryNames {
  QueryNames() = default;
  QueryNames(const QueryNames&) = delete;
  QueryNames& operator=(const QueryNames&) = delete;

  std::deque<QueryColumn> columns;
  std::deque<RangeItem> items;
  std::deque<Scope> scopes;
  std::deque<QueryColumns> result_lists;
  std::vector<NameUse> uses;
  std::vector<NamedJoin> joins;
  std::vector<Star> stars;
  QueryColumns results;  ///< Of the last statement.
  /// The columns whose names something else counts on, with the names that they must have.
  std::vector<std::pair<QueryColumn*, std::string>> required;
  bool fills_record = false;
  std::set<ObjectOid> tables;  ///< Those whose columns it can see, also through a function or a variable.
  /// The pairs `a.b` that would mean a variable, with an empty `b` for any field of a record, and an empty
  /// `a` for `b` alone.
  std::set<std::pair<std::string, std::string>> variables;
  std::set<std::pair<std::string, std::string>> written_variables;  ///< Those that the query has.
};

/// Adds to `text` the names, qualifiers and aliases with which each name finds what it finds now. Returns
/// the names that it has made aliases.
std::set<std::string> plan_names(QueryNames& query, AnalysedText& text);

}  // namespace naming
