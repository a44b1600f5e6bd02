#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "pg/proof/checker/outline.hpp"
#include "pg/proof/checker/scratch_tables.hpp"

namespace naming::pg {

/// Follows the layouts of the scratch tables along a body's control flow, and gives the tables those that a
/// statement can meet. It may allow too many layouts, but never too few.
class TableFlow {
 public:
  TableFlow(const std::vector<BodyStatement>& statements, ScratchTables& scratch)
      : statements_(statements), scratch_(scratch), after_(statements.size()) {}

  /// Call these around the reading of each statement, in the order of the body. The second returns whether
  /// control can reach the statement.
  void enter(std::size_t statement);
  bool leave(std::size_t statement);

  /// Whether a loop carries a layout back to a statement that was read without it.
  bool needs_another_round() const;

 private:
  Layouts reaching(std::size_t statement) const;

  const std::vector<BodyStatement>& statements_;
  ScratchTables& scratch_;
  std::vector<std::shared_ptr<const Layouts>> after_;  ///< By statement; null until it has been reached.
  std::shared_ptr<const Layouts> latest_;
  std::map<std::size_t, Layouts> at_loops_;  ///< What each loop was last entered with.
};

}  // namespace naming::pg
