#pragma once

// A query is proven with the columns that a stored table has now, and with those that a scratch table's
// layout has. If a routine gives the table another column, a name in the query may find that column, and so
// mean something else than it does in the proof.

#include <vector>

#include "pg/proof/run_time/creations.hpp"

namespace naming::pg {

/// Adds to the hazards of each routine, which are in the order of `routines`.
void find_captures_by_gained_columns(const std::vector<Creator>& routines, const HazardContext& context,
                                     std::vector<Hazards>& hazards);

}  // namespace naming::pg
