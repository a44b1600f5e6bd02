#pragma once

// What the commands in a text create and alter, as far as its tokens tell. That includes computed SQL, other
// languages and statements that cannot be analysed, so it is used where none may be missed.

#include <set>
#include <string>
#include <vector>

#include "core/sql/lexer.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg {

/// An ALTER that changes which columns a table or type has, their types, or the values of an enum.
struct Reshaping {
  std::string table;                 ///< Empty if its name is computed.
  bool has_computed_column = false;  ///< It adds a column, or renames one, to a name that is computed.
  bool only_adds = true;
  std::vector<std::string> new_columns = {};  ///< The names that it spells out for columns.
};

/// `child` gets the columns of `parent`, for example because an ALTER makes it a partition of that.
struct TableLink {
  std::string parent;
  std::string child;

  bool operator==(const TableLink&) const = default;
};

struct MadeNames {
  std::multiset<std::string> objects;  ///< Once for each command.
  std::set<std::string> columns;       ///< Also the constraints, and whatever is renamed.
  std::set<std::string> trigger_functions;
  std::vector<Reshaping> reshapings;
  std::vector<TableLink> links;
  /// The tables that it alters or indexes. The server may name a new index or sequence after them.
  std::set<std::string> extended_tables;
  /// It makes what a statement can use without a word in common with it, such as a cast or an extension.
  bool makes_unnamed = false;
  bool makes_computed_table = false;  ///< It creates a permanent table, view or sequence of a computed name.
};

/// `tokens` include those inside strings. In plain SQL, unlike PL/pgSQL, SELECT INTO creates a table.
MadeNames names_made_by(const std::vector<Token>& tokens, bool is_plain_sql = false);

/// By its body, and by the commands that it is known to put together. The routine keeps the result, so
/// those must have been found by then.
const MadeNames& names_made_by(const Routine& routine);

}  // namespace naming::pg
