#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/schema/name_changes.hpp"
#include "pg/proof/run_time/reshaped_tables.hpp"

namespace naming::pg {

/// The routines that have to do with one name, as their tokens tell.
struct TableUsers {
  std::map<Routine*, std::size_t> shapers;  ///< With the number of their commands that create or change it.
  std::set<Routine*> all;
  std::set<Routine*> calling_a_shaper;
  /// The shapers whose layouts another routine can meet before they return.
  std::set<Routine*> seen_midway;
  bool is_known = true;  ///< False if something else has the name, or may shape the table.
};

/// By the name of each thing that some routine creates. `is_supplied` tells which routines get a body that is
/// not proven.
std::map<std::string, TableUsers> find_table_users(std::vector<Routine>& routines,
                                                   const RenameContext& rename,
                                                   const ReshapedTables& reshaped,
                                                   const std::function<bool(const Routine&)>& is_supplied);

}  // namespace naming::pg
