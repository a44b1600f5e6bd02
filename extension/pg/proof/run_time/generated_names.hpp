#pragma once

// The server names an index, constraint or sequence after its table and columns if the command gives it no
// name. So after a rename `CREATE INDEX ON orders (user_id)` makes orders_user_id_idx, and a routine that
// drops "Orders_UserId_idx" fails. Such an object need not exist during the rename, so its name is
// recognised by its form.

#include <set>
#include <string_view>

#include "pg/proof/checker/analysis.hpp"
#include "pg/proof/run_time/hazard.hpp"

namespace naming::pg {

/// A command that leaves the names of some objects of a table to the server.
struct NameGenerator {
  NamePair table;
  std::vector<NamePair> pieces;       ///< The renamed columns and functions that such a name can hold.
  std::set<std::string_view> labels;  ///< What the names end in, such as idx or pkey.
  bool is_on_computed_table = false;  ///< Then `table` is a sample, and a name may start with anything.

  bool operator==(const NameGenerator&) const = default;
};

/// What the names that the server generates for the command can end in.
std::set<std::string_view> labels_generated_by(const Command& command);

/// Nothing if the command generates no name that the rename changes.
std::optional<NameGenerator> find_name_generator(const Command& command, const Analysis& sql,
                                                 const ScratchTables& scratch, const RenameContext& rename);

/// Whether `name` is one that the generator makes either now or afterwards, but not both. The name of an
/// object that exists and is renamed does not count, since the routines that use it are rewritten.
bool changes_generated_name(const NameGenerator& generator, const std::string& name,
                            const HazardContext& context);

/// The label that a generated name would end in, apart from a counter; empty if it has none.
std::string_view label_of_generated(std::string_view name);

/// Whether `name` starts as those do that the server makes up for the objects of `table`.
bool may_be_generated_for(std::string_view name, const std::string& table);

}  // namespace naming::pg
