#pragma once

// What one routine creates, other routines and clients may use. Each routine is proven alone, so this file
// compares them with each other.

#include <algorithm>
#include <cstddef>
#include <set>
#include <string_view>

#include "core/base/finding.hpp"
#include "pg/proof/checker/checker.hpp"
#include "pg/proof/run_time/generated_names.hpp"
#include "pg/proof/run_time/made_names.hpp"
#include "pg/proof/run_time/moved_tables.hpp"
#include "pg/proof/run_time/removals.hpp"

namespace naming::pg {

/// A table or view that a routine creates, and that does not exist now.
struct NewTable {
  int line = 0;
  std::string name;
  std::vector<NamePair> columns;
  /// The routine may find that someone else has created the table, and use that one.
  bool may_be_found = false;
  bool is_dropped = false;  ///< By a later statement of the routine.
  /// The routines that are called after the table is created and before it is used, and may replace it.
  std::set<Oid> called_before_use;
  std::string pattern;  ///< If the name is computed: that of texts.hpp, of which `name` is a sample.

  const std::string& name_or_pattern() const { return pattern.empty() ? name : pattern; }
  bool changes() const { return std::ranges::any_of(columns, &NamePair::changes); }
};

/// A query on a table whose name is computed, and one of the tables that it is proven with.
struct PatternUse {
  int line = 0;
  std::string pattern;
  std::vector<NamePair> columns;

  bool operator==(const PatternUse&) const = default;
};

/// A statement, or the code of a DO block.
struct TextAtLine {
  int line = 0;
  std::string text;

  bool operator==(const TextAtLine&) const = default;
};

/// A table as a query is proven with it.
struct ReadTable {
  std::string name;
  const Object* stored = nullptr;
  std::vector<NamePair> own_columns;  ///< If a routine creates it.
  bool is_complete = false;           ///< Those include all that routines can give it there.

  bool operator==(const ReadTable&) const = default;
};

struct ReadingQuery {
  int line = 0;
  std::string text;
  std::vector<ReadTable> tables;
  bool has_whole_row = false;

  bool operator==(const ReadingQuery&) const = default;
};

/// A name that a command has for a column, and that the table lacks in the proof.
struct MissedColumn {
  int line = 0;
  ReadTable table;
  std::string name;

  bool operator==(const MissedColumn&) const = default;
};

/// A column that a routine adds, or that a table has which it makes in the place of a stored one.
struct GainedColumn {
  int line = 0;
  std::string table;
  NamePair column;
  bool is_of_namesake = false;   ///< It is only that of another table of that name.
  bool is_on_own_table = false;  ///< The routine has just created the table, so its layouts have the column.

  bool operator==(const GainedColumn&) const = default;
};

struct Creations {
  std::vector<NewTable> tables;
  std::vector<NameGenerator> generators;
  std::vector<MovedPart> moved_parts;
  std::vector<Removal> removals;
  std::vector<TextAtLine> commands_on_unknown_tables;
  std::vector<PatternUse> pattern_uses;
  std::set<Oid> calls;
  std::set<std::string> constraints;  ///< Those that its commands name, and that their tables lack now.
  std::vector<std::pair<int, NamePair>> set_constraints;  ///< What SET CONSTRAINTS names, with its line.
  std::vector<GainedColumn> gained_columns;
  std::vector<TableLink> links;  ///< From each table to those that it makes from that one, or its heirs.
  std::vector<ReadingQuery> queries;
  std::vector<MissedColumn> missed_columns;
  std::vector<TextAtLine> triggered_tables;  ///< The names of those, not stored, on which it puts a trigger.
};

/// One routine, as the comparison needs it.
struct Creator {
  const Object* routine = nullptr;
  std::string_view body;
  const Creations* creations = nullptr;
  const BodyDigest* digest = nullptr;  ///< Null if the rename cannot affect its statements.
};

/// The hazards of each routine, in the order of `routines`.
std::vector<Hazards> find_shared_creations(const std::vector<Creator>& routines,
                                           const HazardContext& context);

/// Warns of the tables that outlast the routine and whose columns get other names.
Findings warn_of_new_tables(const Object& routine, const Creations& creations);

}  // namespace naming::pg
