#pragma once

#include <span>

#include "core/sql/lexer.hpp"
#include "pg/proof/checker/analysis.hpp"
#include "pg/proof/run_time/hazard.hpp"

namespace naming::pg {

/// The columns of a scratch table or of a relation of the snapshot; none for any other.
std::vector<NamePair> columns_of(Oid table, const ScratchTables& scratch, const RenameContext& rename);

/// The columns of a query's result or of a new table.
std::vector<NamePair> columns_of(const std::vector<RowField>& fields, const ScratchTables& scratch,
                                 const RenameContext& rename);

/// A column of `one` that shares its name with a column of `other` either now or afterwards, but not both.
std::optional<NamePair> find_mismatch(const std::vector<NamePair>& one, const std::vector<NamePair>& other);

/// Whether the query may take all the columns of a table, by `*`, by TABLE or as a prepared statement.
bool has_star(std::span<const Token> query);

/// Whether a command that creates a table may take columns that it does not name.
bool takes_all_columns(const Command& command);

/// For a statement that has not been analysed: whether it may create a table with all the columns of one
/// table and those of another, which may come to share a name.
bool may_copy_several_tables(const std::vector<Token>& tokens);

/// The relation that a name in the command's tree was found to stand for, or 0.
Oid relation_at(const RangeVar* name, const Command& command);

/// The table that the command creates, alters or indexes, or 0.
Oid table_built_by(const Command& command);

/// Finds a clause that depends on names which it does not spell, and a clause or option that is not
/// understood in a command on an object that changes.
std::optional<Hazard> find_name_dependent_clause(const Command& command, const ScratchTables& scratch,
                                                 const HazardContext& context);

/// For a CREATE TRIGGER. `column` is the one at stake, if any is.
Hazard unproven_trigger(const std::string& table, const std::string& column, bool is_stored, int line = 0);

}  // namespace naming::pg
