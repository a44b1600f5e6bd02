#pragma once

// Which routines create, change and use each table, and when one can meet what another has done to it. All of
// this is told from the tokens of the bodies, since they cannot be analysed until their tables are known.

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "pg/proof/run_time/reshaped_tables.hpp"
#include "pg/proof/search_paths.hpp"

namespace naming::pg {

/// The routines that have to do with one name.
struct TableUsers {
  std::map<Routine*, std::size_t> shapers;  ///< With the number of their commands that create or change it.
  std::set<Routine*> all;
  /// Those in which a statement may meet another layout than their own commands have left.
  std::set<Routine*> changed_unseen;
  /// The shapers whose layouts can be met before they return. Of the others, only the last ones count.
  std::set<Routine*> seen_midway;
  bool is_known = true;     ///< False if something else has the name, or may shape the table.
  bool is_private = false;  ///< One routine has the name, and one command for it.
};

/// By the name of each thing that some routine creates. `is_supplied` tells which routines get a body that is
/// not proven.
std::map<std::string, TableUsers> find_table_users(std::vector<Routine>& routines,
                                                   const RenameContext& rename, const SearchPaths& paths,
                                                   const ReshapedTables& reshaped,
                                                   const std::function<bool(const Routine&)>& is_supplied);

}  // namespace naming::pg
