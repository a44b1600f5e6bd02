#pragma once

// The texts that an expression can have, worked out from its analysed tree without running it.
//
// The texts of an expression come in an order that its structure alone decides, and equal ones are not
// merged. So if two expressions differ only in their constants, each run gives the text at the same position
// in both.

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pg/proof/checker/analysis.hpp"

namespace naming::pg {

/// An expression with more texts than this, or with a longer one, counts as one text of which nothing is
/// known.
inline constexpr std::size_t most_sql_texts = 256;
inline constexpr std::size_t most_bytes_in_sql_texts = std::size_t{4} << 20;
inline constexpr std::size_t most_pieces_in_sql_text = 512;

/// In the pattern of a name, these bytes stand for the parts that are not known. UTF-8 has neither.
inline constexpr char pattern_text = '\xFF';
inline constexpr char pattern_number = '\xFE';

/// Whether the server can make the identifier `name` of a text with this pattern.
bool fits_pattern(std::string_view pattern, std::string_view name);
/// Whether a name may fit both. Where both have holes, only their ends are compared.
bool may_share_name(std::string_view one, std::string_view other);

/// A node of a body: its statement, and its position among the nodes of that statement's analysis.
struct NodePlace {
  std::size_t statement = 0;
  std::size_t node = 0;

  auto operator<=>(const NodePlace&) const = default;
};

/// Where a constant is written. The proof does not depend on it.
struct WrittenPlace {
  std::size_t statement = 0;
  std::size_t string = 0;  ///< The offset of the string in the statement's SQL.
  std::size_t offset = 0;  ///< In the string's value.

  bool operator==(const WrittenPlace&) const = default;
};

/// A constant, or a hole that is filled when the routine runs.
struct TextPiece {
  enum class Kind {
    constant,
    integer,
    decimal,
    digits,   ///< And underscores, as from to_char(day, 'YYYY_MM').
    plain,    ///< A value that prints without quotes or backslashes, such as a date.
    literal,  ///< A quoted string, or NULL.
    span,     ///< A quoted number with the unit in `text`, as in '7 days'.
    name,     ///< One identifier, which fits the pattern in `text`.
    unknown,
  };

  Kind kind = Kind::unknown;
  std::string text;  ///< UTF-8.
  std::optional<WrittenPlace> written;
  bool is_quoted = false;  ///< The constant is written without the quotes that `text` has.
  NodePlace value;         ///< What fills a hole.
  bool is_int = false;     ///< The server reads each value of the hole as an int4.

  bool operator==(const TextPiece&) const = default;
};

struct SqlText {
  enum class Null { never, maybe, always };

  std::vector<TextPiece> pieces;
  Null null = Null::never;
  /// Which of its texts each variable has here. Within one expression, a variable has only one.
  std::map<int, std::size_t> choices;

  bool operator==(const SqlText&) const = default;
  bool has(TextPiece::Kind kind) const;
  bool is_constant() const;
};

/// Of an array, the texts of its elements.
using SqlTexts = std::vector<SqlText>;

inline SqlTexts unknown_texts() { return {{{TextPiece{}}, SqlText::Null::maybe}}; }
inline SqlTexts null_texts() { return {{{}, SqlText::Null::always}}; }
/// Appends `more`. False if that passes the limits.
bool add_texts(SqlTexts& texts, SqlTexts more);

struct TextInputs {
  using Fixed = std::function<std::optional<std::vector<std::string>>(Node*)>;

  std::size_t statement;
  const Analysis& sql;
  /// The texts of a variable, by its datum; nothing if it is not followed.
  std::function<std::optional<SqlTexts>(int datum)> variable;
  /// Is asked first for each node, and gives the texts (UTF-8) that it can have in this pass. May be null.
  Fixed fixed;
};

struct TextReading {
  SqlTexts texts;
  /// The constants and variables whose values go, whole, into `texts` and nowhere else.
  std::vector<Node*> leaves;
  std::vector<std::size_t> holes;  ///< The positions of the nodes that fill holes.
  bool has_fixed_texts = false;
  std::string formats;  ///< The directives of each format(), which a rewrite must keep.

  /// Whether it is one text that the expression itself spells out.
  bool is_written_whole() const;
};

/// Works out constants, variables, ||, concat(), format(), the quote_ functions, CASE and COALESCE. With
/// `is_array`, the expression is an array, or unnest() of one.
TextReading read_texts(Node* expression, bool is_array, const TextInputs& inputs);

/// Takes the constants among `leaves` out of their tree, so that no fingerprint has them, and returns them.
std::string blank_constants(const std::vector<Node*>& leaves);

}  // namespace naming::pg
