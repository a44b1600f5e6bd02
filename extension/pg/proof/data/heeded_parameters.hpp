#pragma once

#include <set>
#include <utility>

#include "pg/proof/data/solver.hpp"

namespace naming::pg::flow {

/// Each is a graph, and the number of one of its inputs.
using Parameters = std::set<std::pair<const Graph*, int>>;

/// The parameters for which it can matter what a caller passes: the value may be returned, looked up or
/// executed, or may be or meet a name from the server. Any other can be taken for unknown text.
Parameters find_heeded_parameters(const Program& program);

}  // namespace naming::pg::flow
