#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pg/proof/checker/nodes.hpp"
#include "pg/proof/checker/sandbox.hpp"

namespace naming::pg {

struct RowField {
  std::string name;  ///< Empty for a dropped column.
  Oid type = InvalidOid;
  int32 modifier = -1;
  Oid collation = InvalidOid;
  ColumnId origin;  ///< The stored column that it is named after.

  bool operator==(const RowField&) const = default;
};

/// The columns of a row that a record, a cursor or a temporary table holds.
struct Shape {
  bool is_known = false;
  Oid type = RECORDOID;
  std::vector<RowField> fields;
  std::optional<AnalysisFailure> cause;  ///< Why it is unknown, if that is another statement's failure.

  /// Unknown shapes differ by their causes, since one statement may be broken while another works.
  bool operator==(const Shape& other) const {
    const bool has_same_cause = cause.has_value() == other.cause.has_value() &&
                                (!cause || cause->statement == other.cause->statement);
    return is_known == other.is_known && type == other.type && fields == other.fields && has_same_cause;
  }
  /// Counted from 1; 0 if there is no such field.
  int position_of(std::string_view name) const;
};

using Shapes = std::vector<Shape>;

/// Unknown unless `type` is composite, or a domain over such a type.
Shape shape_of_type(Oid type);
Shape shape_of_result(Query* query, const NameSources& names);
/// The shape of a row-valued expression, as far as the expression itself tells.
Shape shape_of_value(Node* expression);
TupleDesc tuple_descriptor(const Shape& shape);

}  // namespace naming::pg
