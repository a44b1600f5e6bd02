#pragma once

// Where the names of a table that a routine creates, or those of its columns, meet others after the rename.

#include <optional>
#include <string>
#include <vector>

#include "pg/proof/checker/analysis.hpp"
#include "pg/proof/run_time/hazard.hpp"

namespace naming::pg {

/// `pattern` is that of the table's name if it is computed, and else empty.
std::optional<Hazard> find_hidden_table(const CreatedTable& table, const std::string& pattern,
                                        const std::vector<NamePair>& columns, const ScratchTables& scratch,
                                        const HazardContext& context);

/// For the sequences of the table's serial and identity columns.
std::optional<Hazard> find_hiding_sequence(Oid table, const ScratchTables& scratch,
                                           const HazardContext& context);

/// Two columns that would get one name.
std::optional<Hazard> find_merging_columns(const std::string& table, const std::vector<NamePair>& columns);

/// One column that would get two names. The checker refuses that too, but cannot name the cause.
std::optional<Hazard> find_split_column(const Layout& layout, const ScratchTables& scratch,
                                        const RenameContext& rename);

}  // namespace naming::pg
