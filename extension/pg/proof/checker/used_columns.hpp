#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "pg/proof/checker/analysis.hpp"

namespace naming::pg {

/// The trees of a text are read when all of it has been analysed, against the catalog as it is then. So the
/// text may add columns to a table that it has used, but must not change any.
class UsedColumns {
 public:
  UsedColumns(const Analysis& analysis, const ScratchTables& scratch)
      : analysis_(analysis), scratch_(scratch) {}

  /// Call these around the analysis of each statement. The second fails if the rule is broken.
  void start_statement();
  void end_statement();

 private:
  const Analysis& analysis_;
  const ScratchTables& scratch_;
  std::size_t trees_ = 0;  ///< These three are as they were at the start of the statement.
  std::size_t commands_ = 0;
  int revision_ = 0;
  std::map<Oid, int> tables_;  ///< With the revision at their first use.
  /// The revision at the first row of a scratch table, whose fields may be rows of any other.
  std::optional<int> rows_;
};

}  // namespace naming::pg
