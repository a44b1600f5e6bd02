#pragma once

// An index, a constraint and an owned sequence are always in the schema of their table. So when a table
// moves, those that a routine makes for it turn up in the new schema, where the routine's other statements
// may not look. They do not exist during the rename, so their names cannot be rewritten.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pg/proof/checker/analysis.hpp"
#include "pg/proof/run_time/hazard.hpp"

namespace naming::pg {

/// What a command may make for a table that moves.
struct MovedPart {
  const Object* table = nullptr;
  std::string name;                  ///< Empty for those that the server names.
  bool is_plain_constraint = false;  ///< It has no index, so only SET CONSTRAINTS looks for it in a schema.

  bool operator==(const MovedPart&) const = default;
};

std::vector<MovedPart> moved_parts_of(const Command& command, const RenameContext& rename);

/// The moved parts of all routines.
class MovedParts {
 public:
  explicit MovedParts(const HazardContext& context) : context_(context) {}

  void add(const MovedPart& part, const Object& maker) { makers_.emplace(part.name, Maker{part, &maker}); }
  /// The places where a body may look for one of them in a schema.
  Hazards find_uses_in(std::string_view body) const;

 private:
  struct Maker {
    MovedPart part;
    const Object* routine;
  };

  const Maker* find_maker(const std::string& name, bool sets_constraints) const;

  const HazardContext& context_;
  std::multimap<std::string, Maker> makers_;
};

/// For a command with OWNED BY. A sequence that a routine creates by itself does not move.
std::optional<Hazard> find_sequence_apart_from_owner(const Command& command, const RenameContext& rename);

}  // namespace naming::pg
