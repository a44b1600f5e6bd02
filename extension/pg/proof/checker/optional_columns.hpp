#pragma once

// A query is analysed with every column that a scratch table may have. Where the real table lacks one, a name
// that finds some other column still finds it. So the analysis stands for all the table's layouts, provided
// that a name which finds an optional column finds nothing without it: the query then fails, before the
// rename and after it.

#include <functional>

#include "pg/proof/checker/analysis.hpp"

namespace naming::pg {

/// Returns what `transform` makes of the raw statement, and adds the layouts of its tables to `analysis`.
/// Fails unless the result holds for all of them. `transform` is also given copies of the statement.
Query* transform_for_every_layout(Node* raw, const ScratchTables& scratch, Analysis& analysis,
                                  const std::function<Query*(Node*)>& transform);

}  // namespace naming::pg
