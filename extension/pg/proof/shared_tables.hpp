#pragma once

// A table that routines create does not exist when they are proven, and one may find it as another has left
// it. If every command that creates or changes it can be analysed, the checker is given an empty table with
// all the columns that those leave it with, whenever it reads a routine that has the table's name.

#include <functional>
#include <vector>

#include "pg/proof/search_paths.hpp"

namespace naming::pg {

/// Sets `Routine::shared_tables`, `unknown_tables`, `changed_unseen`, `reshaped_tables` and
/// `kept_columns`. A table is shared only if nothing has its name now or after the rename, and each of its
/// columns gets the same name from all routines. `is_supplied` tells which routines get a body that is not
/// proven, and so may create anything.
void share_tables(std::vector<Routine>& routines, const RenameContext& rename, const SearchPaths& paths,
                  const std::function<bool(const Routine&)>& is_supplied);

}  // namespace naming::pg
