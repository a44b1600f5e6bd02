#pragma once

// What the analysis knows about a value: the texts that it can be. A text is a row of pieces, and each piece
// is a constant, a name that the server supplies, or a hole. So `'scan_' || day` is a constant and a number,
// and `quote_ident(TG_TABLE_NAME)` is one quoted name.
//
// An array is the union of its elements. So is a row or a JSON object, but there each piece has a label that
// says which field it is in. Every operation here may lose precision, but never a piece that matters.

#include <compare>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/schema/name_changes.hpp"

namespace naming::pg::flow {

/// A set of Referents.
using Kinds = unsigned;
constexpr Kinds only(Referent kind) { return 1U << static_cast<unsigned>(kind); }
inline constexpr Kinds all_kinds = 2 * only(Referent::other) - 1;

/// What becomes of a name. The two are equal for an object that only gets another schema.
struct Change {
  std::string before;
  std::string after;
  Referent kind = Referent::other;

  auto operator<=>(const Change&) const = default;
};

/// How a value from the server holds its names.
enum class Wording {
  bare,        ///< One name as it is stored, as in pg_class.relname.
  spelt,       ///< One name as SQL spells it, as in the text of a regclass.
  definition,  ///< SQL text, as from pg_get_indexdef().
  message,     ///< Prose, as in SQLERRM.
  keys,        ///< A document whose keys are the columns of a row.
};

/// What is said if a value from the server is stored, returned or sent.
enum class Leaving {
  error,
  warning,            ///< It is a message, which most likely only people read.
  warning_if_raised,  ///< Likewise, but it has a name only if some RAISE has put one there.
  nothing,
};

struct Graph;

/// Where a constant is written, or where the server supplies a name. A finding is reported there.
struct Source {
  std::string origin;  ///< Follows "line 3", as in "reads TG_NAME". Empty for a constant.
  std::string remedy;  ///< Follows "Either".
  Wording wording = Wording::bare;
  Kinds kinds = 0;           ///< It can be the name of any object of these kinds…
  std::set<Change> changes;  ///< …or one of these.
  std::string noun = "it";   ///< What a finding calls the value.
  Leaving leaving = Leaving::error;
  bool is_nested = false;             ///< The keys are of several rows.
  bool is_of_unknown_record = false;  ///< The keys may be those of a record that any routine has filled.
  bool may_be_returned = false;
  bool is_catalog_column = false;
  bool is_identity = false;  ///< It is spelt with its schema, as pg_identify_object() does.
  /// It is such a column, as it stands, in the rows of a view or routine. Others read the catalog through
  /// that.
  bool is_listed = false;

  const Graph* graph = nullptr;
  int line = 0;
  std::size_t order = 0;          ///< Unique, and the same in each run.
  const Source* first = nullptr;  ///< If a call's result has passed the value on, where it started.
};

struct Piece {
  enum class Kind {
    unknown,  ///< Any text that the rename leaves alone: a client's argument, or a table's data.
    number,
    constant,
    name,
    object,  ///< An OID, which becomes a name if it is printed as a regclass or the like.
  };
  enum class Quotes { none, name, string };
  enum class Case { same, lower, upper };

  Kind kind = Kind::unknown;
  const Source* source = nullptr;  ///< Null for a hole, and for punctuation that a function adds.
  std::string text;                ///< Of a constant. In a loose text it may be an outline.
  std::string label;               ///< The field or key that holds it; empty if that is not known.
  Quotes quotes = Quotes::none;
  Case letters = Case::same;
  bool is_cut = false;     ///< A function may have done anything to it.
  bool is_buried = false;  ///< It lies deeper in a document than its label says.

  bool operator==(const Piece&) const = default;
  bool operator<(const Piece& other) const;
};

struct Text {
  std::vector<Piece> pieces;
  bool is_loose = false;  ///< The pieces may come in any order and number, with punctuation between them.

  bool operator==(const Text&) const = default;
  bool operator<(const Text& other) const;
  bool has(Piece::Kind kind) const;
  /// The whole text, if it is made of constants.
  std::optional<std::string> constant() const;
};

/// A text as one string, in which these bytes stand for the holes. UTF-8 has none of them, and the lexer
/// takes them for letters.
inline constexpr char any_text = '\xFF';
inline constexpr char any_number = '\xFE';
inline constexpr char any_character = '\xFD';
inline constexpr char whole_name = '\xFC';  ///< A name from the server, spelt so that SQL finds it.

/// Each name from the server that is not spelt for SQL counts as any text.
std::string outline(const Text& text);

/// Empty for NULL. At most one of the texts is loose.
using Value = std::set<Text>;

Value value_of(Piece piece);
inline Value unknown_value() { return value_of({}); }

/// Adds the texts of `more`. A value with too many texts becomes one loose text.
void merge(Value& value, const Value& more);
Value union_of(const std::vector<const Value*>& values);
/// All pieces as one loose text. Loose texts make no new pieces, so a loop that uses them comes to an end.
Value loosened(const Value& value);

Value concatenated(const Value& left, const Value& right);
Value quoted(const Value& value, Piece::Quotes quotes);
Value in_case(const Value& value, Piece::Case letters);
/// The value somewhere in a longer text or document.
Value buried(const Value& value);

/// The value as a field of a row or document, and a field of such a value.
Value labelled(const Value& value, const std::string& label);
Value field_of(const Value& value, const std::string& label);
inline std::string position_label(int position) { return '#' + std::to_string(position); }
inline std::string key_label(const std::string& key) { return '.' + key; }
/// The label of a document's keys themselves, which no look-up returns.
inline constexpr const char* label_of_keys = ".";

/// The value with `edit` applied to each piece.
template <typename Edit>
Value edited(const Value& value, const Edit& edit) {
  Value result;
  for (Text text : value) {
    for (Piece& piece : text.pieces) edit(piece);
    merge(result, {std::move(text)});
  }
  return result;
}

}  // namespace naming::pg::flow
