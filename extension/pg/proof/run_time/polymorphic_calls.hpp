#pragma once

#include "pg/proof/checker/nodes.hpp"
#include "pg/proof/run_time/hazard.hpp"

namespace naming::pg {

/// A polymorphic routine is proven with a few sample types, and other types choose other overloads. So a call
/// in it is safe only if it has the same candidates afterwards, and if no column can take its place. The same
/// holds wherever else the types of some `values`, as a message calls them, are not sure.
std::optional<Hazard> find_unsettled_call(const LocatedNode& located, const std::string& values,
                                          const HazardContext& context);

}  // namespace naming::pg
