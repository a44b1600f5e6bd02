#pragma once

// The catalog rows of scratch tables. Only the analyser ever reads them, and the sandbox rolls them back. So
// they are written directly, which runs no code, builds no index and fires no event trigger.

#include <span>
#include <string>
#include <vector>

#include "pg/proof/checker/shapes.hpp"

namespace naming::pg {

/// The temporary relation of that name, or 0.
Oid find_temporary(const std::string& name);

/// Creates a temporary table. Returns its OID, then those of its row type and of that type's array.
std::vector<Oid> define_scratch_table(const std::string& name, const std::vector<RowField>& fields);

/// Without a name, the relation gets one that no statement has.
void rename_temporary(Oid relation, const std::string& name = {});

/// Gives a table whose columns are `present` the `wanted` ones. A field without a name is a dropped column.
/// Returns whether it has changed a column that the table had.
bool write_columns(Oid table, std::span<const RowField> present, std::span<const RowField> wanted);

/// Adds a primary key or a unique constraint, and returns its OID.
Oid store_key(Oid table, const std::string& name, bool is_primary, const std::vector<int>& columns);

}  // namespace naming::pg
