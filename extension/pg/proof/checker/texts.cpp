#include "pg/proof/checker/texts.hpp"

#include <algorithm>
#include <array>

#include "core/base/utf8.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "utils/builtins.h"
#include "utils/fmgroids.h"
}

namespace naming::pg {
namespace {

using PieceKind = TextPiece::Kind;
using Nullness = SqlText::Null;

std::size_t bytes_in(const SqlText& text) {
  std::size_t bytes = 0;
  for (const TextPiece& piece : text.pieces) bytes += piece.text.size();
  return bytes;
}

SqlText constant_piece(std::string text, std::optional<WrittenPlace> written = {}, bool is_quoted = false) {
  if (text.empty()) return {};
  return {{{PieceKind::constant, std::move(text), written, is_quoted}}};
}

/// What a value of the type can be when it is printed.
PieceKind printed_kind(Oid type) {
  if (type == INT2OID || type == INT4OID || type == INT8OID) return PieceKind::integer;
  if (type == NUMERICOID || type == FLOAT4OID || type == FLOAT8OID) return PieceKind::decimal;
  constexpr std::array<Oid, 6> plain{DATEOID, TIMESTAMPOID, TIMESTAMPTZOID, TIMEOID, INTERVALOID, UUIDOID};
  return std::ranges::count(plain, type) > 0 ? PieceKind::plain : PieceKind::unknown;
}

/// What to_char() makes of a date.
PieceKind formatted_kind(const char* pattern) {
  constexpr std::array<std::string_view, 12> fields{"yyyy", "iyyy", "hh24", "yy", "mm", "dd",
                                                    "iw",   "ww",   "mi",   "ss", "q",  "_"};
  const std::string text = ascii_lower(pattern != nullptr ? pattern : "");
  PieceKind kind = text.empty() ? PieceKind::unknown : PieceKind::digits;
  for (std::string_view rest = text; !rest.empty();) {
    const auto* field =
        std::ranges::find_if(fields, [&](std::string_view each) { return rest.starts_with(each); });
    if (field == fields.end() && std::string_view("-/:. ").find(rest.front()) == std::string_view::npos)
      return PieceKind::unknown;
    if (field == fields.end()) kind = PieceKind::plain;
    rest.remove_prefix(field != fields.end() ? field->size() : 1);
  }
  return kind;
}

/// Each text of `left` followed by each of `right`, as || makes them; nothing if that passes the limits.
std::optional<SqlTexts> joined(const SqlTexts& left, const SqlTexts& right) {
  SqlTexts all;
  std::size_t bytes = 0;
  for (const SqlText& start : left) {
    for (const SqlText& end : right) {
      const auto conflicts = [&](const auto& choice) {
        const auto other = start.choices.find(choice.first);
        return other != start.choices.end() && other->second != choice.second;
      };
      if (std::ranges::any_of(end.choices, conflicts)) continue;
      SqlText& text = all.emplace_back(start);
      text.choices.insert(end.choices.begin(), end.choices.end());
      text.null = std::max(start.null, end.null);
      std::ranges::copy(end.pieces, std::back_inserter(text.pieces));
      if (text.null == Nullness::always) text.pieces.clear();
      bytes += bytes_in(text);
      if (all.size() > most_sql_texts || bytes > most_bytes_in_sql_texts ||
          text.pieces.size() > most_pieces_in_sql_text)
        return std::nullopt;
    }
  }
  return all;
}

/// concat() and format() take NULL for an empty text. A hole that stands alone is taken to have a value.
SqlTexts with_null_as_empty(const SqlTexts& texts) {
  SqlTexts all;
  for (const SqlText& text : texts) {
    all.emplace_back(text).null = Nullness::never;
    if (text.null == Nullness::maybe && text.pieces.size() > 1) all.push_back({.choices = text.choices});
  }
  return all;
}

class TextReader {
 public:
  explicit TextReader(const TextInputs& inputs) : inputs_(inputs) {
    for (std::size_t i = 0; i < inputs.sql.nodes.size(); ++i)
      positions_.emplace(inputs.sql.nodes[i]->node, i);
  }

  TextReading run(Node* expression, bool is_array) {
    reading_.texts = is_array ? elements_of(expression) : texts_of(expression);
    for (SqlText& text : reading_.texts) text.choices.clear();
    for (const auto& [first, end] : hidden_) {
      for (std::size_t i = first; i < end; ++i) reading_.leaves[i] = nullptr;
    }
    std::erase(reading_.leaves, nullptr);
    return std::move(reading_);
  }

 private:
  /// The value of an expression, and the leaves that it is made of.
  struct Operand {
    Node* node;
    SqlTexts texts;
    std::pair<std::size_t, std::size_t> leaves;
  };

  Operand operand(Node* node) {
    const std::size_t first = reading_.leaves.size();
    SqlTexts texts = texts_of(node);
    return {node, std::move(texts), {first, reading_.leaves.size()}};
  }

  SqlText hole(PieceKind kind, Node* node, std::string pattern = {}) {
    const std::size_t position = positions_.at(node);
    if (kind != PieceKind::unknown) reading_.holes.push_back(position);
    const bool is_int = type_of(node) == INT2OID || type_of(node) == INT4OID;
    return {{{.kind = kind,
              .text = std::move(pattern),
              .value = {inputs_.statement, position},
              .is_int = is_int}},
            Nullness::maybe};
  }

  /// Leaves that went into a result which is then given up on are no longer accounted for.
  template <typename Read>
  SqlTexts or_unknown(const Read& read) {
    check_recursion();
    const std::size_t first = reading_.leaves.size();
    if (std::optional<SqlTexts> texts = read()) return std::move(*texts);
    hidden_.emplace_back(first, reading_.leaves.size());
    return unknown_texts();
  }

  SqlTexts texts_of(Node* node) {
    // An integer that is relabelled as a regclass prints as a name.
    return or_unknown(
        [&] { return read_text(is_string_type(type_of(node)) ? without_relabelling(node) : node); });
  }
  SqlTexts elements_of(Node* node) {
    return or_unknown([&] { return read_elements(without_relabelling(node)); });
  }

  std::optional<WrittenPlace> place_of(const Const& constant, std::size_t offset = 0) const {
    if (constant.location < 0) return std::nullopt;
    return WrittenPlace{inputs_.statement, inputs_.sql.offset_of(constant.location), offset};
  }

  std::optional<SqlTexts> read_leaf(Node* node, bool is_array) {
    if (const auto fixed = inputs_.fixed != nullptr ? inputs_.fixed(node) : std::nullopt) {
      reading_.has_fixed_texts = true;
      SqlTexts texts;
      for (const std::string& text : *fixed) texts.push_back(constant_piece(text));
      return texts;
    }
    const auto* variable = NAMING_NODE_AS(Param, node);
    if (variable == nullptr || variable->paramkind != PARAM_EXTERN) return std::nullopt;
    std::optional<SqlTexts> texts = inputs_.variable(variable->paramid - 1);
    if (!texts) return std::nullopt;
    reading_.leaves.push_back(node);
    for (std::size_t i = 0; i < texts->size() && !is_array; ++i) (*texts)[i].choices[variable->paramid] = i;
    return texts;
  }

  std::optional<SqlTexts> read_text(Node* node) {
    const auto* constant = NAMING_NODE_AS(Const, node);
    if (constant != nullptr && constant->constisnull) return null_texts();
    if (const char* stored = constant_text(node)) {
      std::string text = constant_from_server(stored);
      if (std::string_view(to_server(text)) != stored) return std::nullopt;
      reading_.leaves.push_back(node);
      return SqlTexts{constant_piece(std::move(text), place_of(*constant))};
    }
    const Oid type = type_of(node);
    if (type == VOIDOID) return SqlTexts{{}};
    if (const PieceKind kind = printed_kind(type); kind != PieceKind::unknown)
      return SqlTexts{hole(kind, node)};
    if (type == REGCLASSOID) return read_leaf(node, false);
    if (!is_string_type(type)) return std::nullopt;
    if (std::optional<SqlTexts> texts = read_leaf(node, false)) return texts;
    if (const auto* cast = NAMING_NODE_AS(CoerceViaIO, node); cast != nullptr && type != NAMEOID)
      return type == TEXTOID || type == VARCHAROID ? std::optional(texts_of(as_node(cast->arg)))
                                                   : std::nullopt;
    if (const auto* element = NAMING_NODE_AS(SubscriptingRef, node)) {
      SqlTexts texts = elements_of(as_node(element->refexpr));
      // A subscript that is out of range gives NULL.
      return add_texts(texts, null_texts()) ? std::optional(std::move(texts)) : std::nullopt;
    }
    if (const auto* choice = NAMING_NODE_AS(CaseExpr, node)) return read_case(*choice);
    if (const auto* first = NAMING_NODE_AS(CoalesceExpr, node)) return read_coalesce(*first);
    if (const auto* call = NAMING_NODE_AS(OpExpr, node)) return read_call(call->opfuncid, call->args, node);
    const auto* call = NAMING_NODE_AS(FuncExpr, node);
    return call != nullptr && !call->funcvariadic ? read_call(call->funcid, call->args, node) : std::nullopt;
  }

  std::optional<SqlTexts> read_elements(Node* node) {
    if (const auto* call = NAMING_NODE_AS(FuncExpr, node);
        call != nullptr && call->funcid == F_UNNEST_ANYARRAY)
      return elements_of(static_cast<Node*>(linitial(call->args)));
    const Oid type = type_of(node);
    if (type != TEXTARRAYOID && type != VARCHARARRAYOID) return std::nullopt;
    if (std::optional<SqlTexts> texts = read_leaf(node, true)) return texts;
    SqlTexts texts;
    if (const auto* array = NAMING_NODE_AS(ArrayExpr, node); array != nullptr && !array->multidims) {
      for (Node* element : elements<Node>(array->elements)) {
        if (!add_texts(texts, texts_of(element))) return std::nullopt;
      }
      // An element is used beside any other, so its variables are not tied to those of the rest of the text.
      for (SqlText& text : texts) text.choices.clear();
      return texts;
    }
    return std::nullopt;
  }

  std::optional<SqlTexts> read_case(const CaseExpr& choice) {
    SqlTexts texts;
    for (const CaseWhen* branch : elements<CaseWhen>(choice.args)) {
      if (!add_texts(texts, texts_of(as_node(branch->result)))) return std::nullopt;
    }
    if (!add_texts(texts, texts_of(as_node(choice.defresult)))) return std::nullopt;
    return texts;
  }

  std::optional<SqlTexts> read_coalesce(const CoalesceExpr& first) {
    SqlTexts texts;
    for (Node* argument : elements<Node>(first.args)) {
      if (!add_texts(texts, texts_of(argument))) return std::nullopt;
      const auto may_be_null = [](const SqlText& text) { return text.null != Nullness::never; };
      if (argument == llast(first.args) || std::ranges::none_of(texts, may_be_null)) break;
      std::erase_if(texts, [](const SqlText& text) { return text.null == Nullness::always; });
      for (SqlText& text : texts) text.null = Nullness::never;
    }
    return texts;
  }

  std::optional<SqlTexts> read_call(Oid function, const List* argument_list, Node* call) {
    const std::string name = built_in_name(function);
    const std::vector<Node*> arguments = elements<Node>(argument_list);
    if (name == "textcat" || name == "textanycat" || name == "anytextcat" || name == "concat") {
      std::optional<SqlTexts> texts = SqlTexts{{}};
      for (std::size_t i = 0; i < arguments.size() && texts; ++i) {
        const SqlTexts part = texts_of(arguments[i]);
        texts = joined(*texts, name == "concat" ? with_null_as_empty(part) : part);
      }
      return texts;
    }
    if (function == F_TEXT_NAME) return texts_of(arguments.at(0));
    if (name == "quote_ident") return as_names(operand(arguments.at(0)));
    if (name == "quote_literal") return as_literals(operand(arguments.at(0)), false);
    if (name == "quote_nullable") return as_literals(operand(arguments.at(0)), true);
    if (name == "format") return read_format(arguments);
    if (function == F_TO_CHAR_TIMESTAMP_TEXT || function == F_TO_CHAR_TIMESTAMPTZ_TEXT)
      return SqlTexts{hole(formatted_kind(constant_text(arguments.at(1))), call)};
    return name == "lpad" && pads_integer(arguments) ? std::optional(SqlTexts{hole(PieceKind::digits, call)})
                                                     : std::nullopt;
  }

  static bool pads_integer(const std::vector<Node*>& arguments) {
    const auto* cast = NAMING_NODE_AS(CoerceViaIO, arguments.at(0));
    const char* padding = arguments.size() == 3 ? constant_text(arguments[2]) : nullptr;
    return cast != nullptr && printed_kind(type_of(as_node(cast->arg))) == PieceKind::integer &&
           padding != nullptr && std::string_view(padding) == "0";
  }

  /// `quote` is one of the server's functions.
  template <typename Quote>
  static SqlText quoted_constant(const SqlText& text, const Quote& quote) {
    std::string whole;
    for (const TextPiece& piece : text.pieces) whole += piece.text;
    const char* stored = to_server(whole);
    const bool is_one_string = text.pieces.size() == 1 && !text.pieces[0].is_quoted;
    SqlText result = constant_piece(from_server(guard([&] { return quote(stored); })),
                                    is_one_string ? text.pieces[0].written : std::nullopt, true);
    result.choices = text.choices;
    return result;
  }

  SqlTexts as_names(const Operand& name) {
    SqlTexts texts;
    for (const SqlText& text : name.texts) {
      if (text.is_constant()) {
        texts.push_back(text.null == Nullness::always ? text : quoted_constant(text, quote_identifier));
        continue;
      }
      std::string pattern;
      for (const TextPiece& piece : text.pieces) {
        const bool is_number = piece.kind == PieceKind::integer || piece.kind == PieceKind::decimal ||
                               piece.kind == PieceKind::digits;
        pattern += piece.kind == PieceKind::constant
                       ? piece.text
                       : std::string(1, is_number ? pattern_number : pattern_text);
      }
      hidden_.push_back(name.leaves);
      texts.push_back(hole(PieceKind::name, name.node, std::move(pattern)));
      texts.back().choices = text.choices;
    }
    return texts;
  }

  SqlTexts as_literals(const Operand& value, bool spells_null) {
    if (!std::ranges::all_of(value.texts, &SqlText::is_constant)) {
      hidden_.push_back(value.leaves);
      SqlTexts texts{hole(PieceKind::literal, value.node)};
      if (spells_null) texts[0].null = Nullness::never;
      return texts;
    }
    SqlTexts texts;
    for (const SqlText& text : value.texts) {
      const bool is_null = text.null == Nullness::always;
      texts.push_back(!is_null      ? quoted_constant(text, quote_literal_cstr)
                      : spells_null ? constant_piece("NULL")
                                    : text);
      texts.back().choices = text.choices;
    }
    return texts;
  }

  std::optional<SqlTexts> read_format(const std::vector<Node*>& arguments) {
    std::vector<Operand> operands;
    for (Node* argument : arguments) {
      // An argument that is used twice has the same text both times. No variable has such a number.
      Operand& each = operands.emplace_back(operand(argument));
      const int key = -static_cast<int>(positions_.at(argument)) - 1;
      for (std::size_t i = 0; i < each.texts.size(); ++i) each.texts[i].choices[key] = i;
    }
    SqlTexts texts;
    for (const SqlText& pattern : operands.front().texts) {
      std::optional<SqlTexts> more = pattern.is_constant() ? formatted(pattern, operands) : std::nullopt;
      if (!more || !add_texts(texts, std::move(*more))) return std::nullopt;
    }
    return texts;
  }

  /// One piece of a format's pattern, as constants and the arguments that stand between them. Widths and
  /// flags are not understood.
  struct Directive {
    SqlText before;
    std::size_t argument = 0;  ///< 0 for none.
    char style = 's';
  };

  static bool add_directives(const TextPiece& piece, std::size_t& next, std::vector<Directive>& directives) {
    const std::string& text = piece.text;
    const auto stretch = [&](std::size_t begin, std::size_t end) {
      std::optional<WrittenPlace> written = piece.is_quoted ? std::nullopt : piece.written;
      if (written) written->offset += begin;
      return constant_piece(text.substr(begin, end - begin), written);
    };
    std::size_t begin = 0;
    for (std::size_t at = text.find('%'); at != std::string::npos; at = text.find('%', begin = at + 1)) {
      const bool is_escape = text[at + 1] == '%';
      Directive& directive = directives.emplace_back(Directive{stretch(begin, at + (is_escape ? 1 : 0))});
      ++at;
      if (is_escape) continue;
      if (text[at] >= '1' && text[at] <= '9' && text[at + 1] == '$') {
        next = text[at] - '0';
        at += 2;
      }
      directive.argument = next++;
      directive.style = text[at];
      if (text[at] != 's' && text[at] != 'I' && text[at] != 'L') return false;
    }
    directives.push_back({stretch(begin, text.size())});
    return true;
  }

  std::optional<SqlTexts> formatted(const SqlText& pattern, const std::vector<Operand>& operands) {
    std::vector<Directive> directives;
    std::size_t next = 1;
    for (const TextPiece& piece : pattern.pieces) {
      if (!add_directives(piece, next, directives)) return std::nullopt;
    }
    // The order of the texts follows the directives, which a rewrite could swap. So it is part of the result.
    std::string order;
    std::optional<SqlTexts> texts = SqlTexts{{.null = pattern.null, .choices = pattern.choices}};
    for (const Directive& directive : directives) {
      texts = joined(*texts, {directive.before});
      if (!texts || directive.argument >= operands.size()) return std::nullopt;
      if (directive.argument == 0) continue;
      order += std::to_string(directive.argument) + directive.style;
      const Operand& argument = operands[directive.argument];
      texts = joined(*texts, directive.style == 'I'   ? as_names(argument)
                             : directive.style == 'L' ? as_literals(argument, true)
                                                      : with_null_as_empty(argument.texts));
      if (!texts) return std::nullopt;
    }
    reading_.formats += order + ' ';
    return texts;
  }

  static Node* as_node(Expr* expression) { return reinterpret_cast<Node*>(expression); }

  const TextInputs& inputs_;
  std::map<const Node*, std::size_t> positions_;
  TextReading reading_;
  std::vector<std::pair<std::size_t, std::size_t>> hidden_;  ///< Ranges of leaves whose values go into holes.
};

}  // namespace

bool fits_pattern(std::string_view pattern, std::string_view name) {
  // The server cuts a long name after a whole character, so the end of the pattern may be lost.
  const bool may_be_cut = name.size() > NAMEDATALEN - 5;
  // Whether the pattern so far can stand for each start of the name, by its length.
  std::vector<bool> reached(name.size() + 1);
  reached[0] = true;
  for (const char c : pattern) {
    std::vector<bool> next(reached.size());
    for (std::size_t i = 0; i <= name.size(); ++i) {
      if (c == pattern_text) {
        next[i] = reached[i] || (i > 0 && next[i - 1]);
      } else if (c == pattern_number) {
        next[i] =
            reached[i] || (i > 0 && next[i - 1] &&
                           std::string_view("0123456789_.-").find(name[i - 1]) != std::string_view::npos);
      } else {
        next[i] = i > 0 && reached[i - 1] && name[i - 1] == c;
      }
    }
    reached = std::move(next);
    if (may_be_cut && reached.back()) return true;
    if (std::ranges::count(reached, true) == 0) return false;
  }
  return reached.back();
}

bool may_share_name(std::string_view one, std::string_view other) {
  const std::string holes{pattern_text, pattern_number};
  if (one.find_first_of(holes) == std::string_view::npos) return fits_pattern(other, one);
  if (other.find_first_of(holes) == std::string_view::npos) return fits_pattern(one, other);
  const auto start = [&](std::string_view text) { return text.substr(0, text.find_first_of(holes)); };
  const auto end = [&](std::string_view text) { return text.substr(text.find_last_of(holes) + 1); };
  return (one.starts_with(start(other)) || other.starts_with(start(one))) &&
         (one.ends_with(end(other)) || other.ends_with(end(one)));
}

bool SqlText::has(TextPiece::Kind kind) const {
  return std::ranges::count(pieces, kind, &TextPiece::kind) > 0;
}

bool SqlText::is_constant() const {
  return std::ranges::count(pieces, PieceKind::constant, &TextPiece::kind) == std::ssize(pieces);
}

bool TextReading::is_written_whole() const {
  return texts.size() == 1 && texts[0].is_constant() && texts[0].null == Nullness::never &&
         !has_fixed_texts && std::ranges::all_of(leaves, [](const Node* leaf) { return IsA(leaf, Const); });
}

bool add_texts(SqlTexts& texts, SqlTexts more) {
  std::ranges::move(more, std::back_inserter(texts));
  return texts.size() <= most_sql_texts;
}

TextReading read_texts(Node* expression, bool is_array, const TextInputs& inputs) {
  return TextReader(inputs).run(expression, is_array);
}

std::string blank_constants(const std::vector<Node*>& leaves) {
  std::string all;
  for (Node* leaf : leaves) {
    const char* text = constant_text(leaf);
    if (text == nullptr) continue;
    all += text + std::string(1, '\0');
    auto* constant = castNode(Const, leaf);
    constant->constvalue = constant->constlen == -1
                               ? text_datum("")
                               : PointerGetDatum(guard([] { return palloc0(NAMEDATALEN); }));
  }
  return all;
}

}  // namespace naming::pg
