#pragma once

#include <set>
#include <vector>

#include "pg/proof/checker/nodes.hpp"
#include "pg/proof/run_time/hazard.hpp"

namespace naming::pg {

/// A polymorphic routine is proven with a few sample types, and other types choose other overloads. So a call
/// in it is safe only if it has the same candidates afterwards, and if no column can take its place. The same
/// holds wherever else the types of some `values`, as a message calls them, are not sure.
/// `numbers` are the locations of the constants that stand for such values.
std::optional<Hazard> find_unsettled_call(const LocatedNode& located, const std::string& values,
                                          const HazardContext& context, const std::set<int>& numbers = {});

/// What the types of some spliced numbers bear on.
struct NumberUses {
  std::vector<const LocatedNode*> above;  ///< The nodes that have one in an operand.
  bool becomes_column = false;            ///< Then any later part of the body may read it.
};

NumberUses find_uses_of_numbers(const std::vector<LocatedNode*>& nodes, const std::set<int>& numbers);

}  // namespace naming::pg
