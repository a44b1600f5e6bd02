#pragma once

// Turns the texts of an EXECUTE into SQL that the server can analyse. A hole for a value gets a sample, and a
// hole for a table's name gets each name that fits it in turn.

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pg/proof/checker/texts.hpp"

namespace naming::pg {

/// One of the statements that an EXECUTE can run.
struct ExecutedSql {
  /// A piece of the text, and where it is there.
  struct Part {
    TextPiece piece;
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Of the constant that stands for a value, in the analysed trees; -1 if there is none.
    int location = -1;
  };

  enum class Kind {
    analysed,
    null,      ///< It is NULL, which EXECUTE rejects.
    garbled,   ///< It is no SQL, as when two branches that exclude each other both add to the text.
    nameless,  ///< Its commands can name only what is never renamed, such as roles.
  };

  Kind kind = Kind::analysed;
  std::string text;  ///< UTF-8.
  std::vector<Part> parts;
  /// What its analysis does not show, and a rewrite must keep.
  std::string meaning;

  bool runs() const { return kind == Kind::analysed || kind == Kind::nameless; }
  /// Of the tables whose names are computed.
  std::vector<std::string> table_patterns() const;
  /// The locations of the numbers that the server reads as an integer, a bigint or a numeric, by their value.
  std::set<int> numbers_of_unsure_type() const;
};

/// In the order of `texts`. Nothing is returned if a text has a hole that may be more than a value or a
/// table's name, or if there are more than `most_sql_texts`.
std::optional<std::vector<ExecutedSql>> executed_sql(const SqlTexts& texts);

/// Notes which node of `sql` each value of `executed` became, and returns that. Fails unless each is a value
/// of its own, and no name. `allows_bounds` lets one be the bound of a partition, which is not analysed.
std::string place_values(ExecutedSql& executed, const Analysis& sql, bool allows_bounds);

}  // namespace naming::pg
