#pragma once

// The proof reads each table as it is now. This tells which may have other columns once routines have run.

#include <set>
#include <string>
#include <vector>

#include "pg/proof/run_time/made_names.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg {

/// Each table or type that a change to one of `names` reaches, with that name as its parent: those that
/// inherit from it, are of that type or have a column of it, at any depth. `links` count as inheritance.
std::vector<TableLink> find_heirs(const std::vector<std::string>& names, const std::vector<TableLink>& links);

/// Tables and types by name, with their heirs. The empty name stands for one that is computed.
struct ReshapedTables {
  explicit ReshapedTables(const std::vector<Routine>& routines);

  /// These two are for a table that exists now, and so may be the one whose name is computed.
  bool may_move_columns_of(const std::string& table) const;
  bool may_change(const std::string& table) const;

  std::set<std::string> widened;    ///< Some routine adds columns to them.
  std::set<std::string> reordered;  ///< Some routine drops, renames or retypes columns of them.
  std::set<std::string> rebuilt;    ///< Some routine creates a table of that name.
  std::set<std::string> heirs;      ///< Those of the first two kinds that a change to another one reaches.
};

}  // namespace naming::pg
