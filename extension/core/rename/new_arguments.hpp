#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/schema/snapshot.hpp"

namespace naming {

/// What an argument of a trigger is to be after a rename.
struct NewArgument {
  std::string text;
  bool is_bare = false;  ///< The function takes it for one name as it is stored, and not as SQL spells it.
};

/// By trigger, for those whose function uses an argument as a name that changes. Each list is complete.
using NewArguments = std::map<ObjectOid, std::vector<NewArgument>>;

/// How the history's note of an argument that a run has changed begins. The earlier text follows.
inline std::string argument_note_prefix(std::size_t position, bool is_bare) {
  return "argument " + std::to_string(position) + (is_bare ? " as stored:" : " as spelt:");
}

}  // namespace naming
