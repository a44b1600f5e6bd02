#pragma once

// What is known, at one statement, of the columns of a table that routines create. Where several commands
// may have been the last to shape the table, its layout has every column that any of them leaves it with.

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pg/proof/checker/shapes.hpp"

namespace naming::pg {

/// Where a column is defined: the statement, and how many columns that statement has defined before it.
using Definition = std::pair<std::size_t, int>;

struct LaidColumn {
  RowField field;            ///< Its name is empty if the column has been dropped.
  bool is_optional = false;  ///< The table may lack it.
  /// The definitions that it may come from, each with the stored column that it is named after there.
  std::map<Definition, ColumnId> origins;

  bool operator==(const LaidColumn&) const = default;
};

struct Layout {
  /// The scratch table that stands for it. If this is 0, there is no table, or else one of which nothing is
  /// known.
  Oid table = InvalidOid;
  std::vector<LaidColumn> columns;
  bool is_complete = true;  ///< The table can have no other columns.
  bool is_ordered = true;   ///< They are in this order.
  bool has_sure_types = true;
  /// A column can have two types, and the values or fields of one of them can be names.
  bool has_rival_types = false;

  bool operator==(const Layout&) const = default;

  bool is_absent() const { return !OidIsValid(table) && is_complete; }
  /// Null if there is no such column.
  const LaidColumn* find(std::string_view name) const;
  LaidColumn* find(std::string_view name);
  std::vector<RowField> fields() const;
  bool has_optional_column() const;
  /// Whether the table has just these columns, in this order and with these types.
  bool is_settled() const { return is_complete && is_ordered && has_sure_types && !has_optional_column(); }

  /// Makes this stand for a table that has either this layout or the other.
  void merge(const Layout& other);
  /// Takes over the doubts about a table from which this one may have its columns.
  void inherit_doubts(const Layout& source);
  /// Records that the column may also have the other type.
  void allow_type(const LaidColumn& column, Oid type);
};

/// By the name of the scratch table. Layouts are shared between statements, and so never changed.
using Layouts = std::map<std::string, std::shared_ptr<const Layout>>;

/// Merges the layouts of each name. One that only one side has is taken as it is.
void merge_layouts(Layouts& layouts, const Layouts& others);

bool are_equal(const Layouts& one, const Layouts& other);

/// Which definitions make each column, without their names. Two readings that agree in this have paired the
/// same columns wherever they merged layouts.
std::string describe(const Layout& layout);

}  // namespace naming::pg
