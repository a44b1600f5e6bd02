#include "core/rename/qualifiers.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/base/utf8.hpp"
#include "core/sql/lexer.hpp"

namespace naming {
namespace {

/// The tokens of a text and of the strings in it, by what stands before them. Qualifiers are left out.
struct Vocabulary {
  std::vector<std::string> after_schema;
  std::unordered_set<std::string> cast_types;  ///< Those of them that follow `::`.
  std::vector<std::string> after_other;        ///< Fields, and the whole of each string.
  std::vector<std::string> bare;
  std::unordered_set<std::string> with_queries;  ///< The bare ones that stand where such a name does.
};

bool may_name_a_with_query(const std::vector<Token>& tokens, std::size_t at) {
  if (at == 0 || at + 1 == tokens.size()) return false;
  const Token& previous = tokens[at - 1];
  const bool follows_another = at >= 2 && previous.is_symbol(",") && tokens[at - 2].is_symbol(")");
  return (previous.is_word("with") || previous.is_word("recursive") || follows_another) &&
         (tokens[at + 1].is_word("as") || tokens[at + 1].is_symbol("("));
}

/// What a rewrite replaces, and no search_path can give a meaning: a star that is spelt out, the dot of
/// `$1.score` that becomes `score($1)`, or the value of `#variable_conflict`.
bool is_only_syntax(const std::vector<Token>& tokens, std::size_t at) {
  if (tokens[at].is_word("table") || tokens[at].is_symbol(".")) return true;
  if (at == 0) return false;
  const Token& previous = tokens[at - 1];
  if (at >= 2 && (tokens[at - 2].is_symbol(".") || tokens[at - 2].is_word("into"))) return false;
  if (previous.is_word("variable_conflict"))
    return tokens[at].is_word("use_variable") || tokens[at].is_word("use_column") ||
           tokens[at].is_word("error");
  return tokens[at].is_symbol("*") && (previous.is_symbol(",") || previous.is_word("select") ||
                                       previous.is_word("distinct") || previous.is_word("returning"));
}

Vocabulary vocabulary_of(std::string_view text, const KnownNames& known,
                         std::multiset<std::string> plain_strings) {
  Vocabulary words;
  bool is_in_plain_string = false;
  const std::vector<Token> tokens = lex_sql_and_strings(text);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool follows_dot = i >= 2 && tokens[i - 1].is_symbol(".");
    if (token.depth == 0)
      is_in_plain_string = token.kind == TokenKind::string && !plain_strings.extract(token.value).empty();
    if (token.kind == TokenKind::string) {
      words.after_other.push_back(token.value);
    } else if (follows_dot && tokens[i - 2].is_name() && known.is_schema(tokens[i - 2].value)) {
      words.after_schema.push_back(token.value);
      if (i >= 3 && tokens[i - 3].is_symbol("::")) words.cast_types.insert(token.value);
    } else if (is_only_syntax(tokens, i)) {
      continue;
    } else if (i + 1 == tokens.size() || !tokens[i + 1].is_symbol(".")) {
      (follows_dot || is_in_plain_string ? words.after_other : words.bare).push_back(token.value);
      if (may_name_a_with_query(tokens, i)) words.with_queries.insert(token.value);
    }
  }

  return words;
}

/// Equal for a long identifier and what the server keeps of it, and for a name in a string and in code.
std::string likeness(std::string_view word) { return ascii_lower(word.substr(0, 60)); }

/// The word, and all that it may become.
std::vector<std::string> successors(const std::string& word, const NameChanges& renamed) {
  std::vector<std::string> words = {word};
  for (const NameChanges::NewName& change : renamed.changes_of(word)) words.push_back(change.new_name);
  // The name of an array type follows that of its element.
  if (word.starts_with('_')) {
    for (const NameChanges::NewName& change : renamed.changes_of(word.substr(1)))
      words.push_back("_" + change.new_name);
  }
  return words;
}

}  // namespace

std::optional<std::string> find_loosened_name(std::string_view body, std::string_view replacement,
                                              const KnownNames& known) {
  const NameChanges& renamed = known.renamed;
  const Vocabulary before = vocabulary_of(body, known, {});
  const Vocabulary after = vocabulary_of(replacement, known, known.plain_strings);

  std::unordered_set<std::string> allowed;
  const auto allow = [&](const std::string& word) {
    for (const std::string& next : successors(word, renamed)) {
      allowed.insert(likeness(next));
      for (const Token& piece : lex_sql(next)) allowed.insert(likeness(piece.value));
    }
  };
  std::for_each(before.bare.begin(), before.bare.end(), allow);
  // A rewrite gives a variable a number, as in `user_id_1`, if a column would capture it.
  for (const std::string& word : before.bare) {
    const std::size_t stem = word.find_last_not_of("0123456789");
    if (stem + 1 < word.size() && stem != std::string::npos && word[stem] == '_' &&
        renamed.is_old(word.substr(0, stem)))
      allowed.insert(likeness(word.substr(0, stem)));
  }
  std::for_each(before.after_other.begin(), before.after_other.end(), allow);

  const auto needed_its_schema = [&](const std::string& word) {
    return !renamed.destination_of(word).empty() || known.was_hidden(word) ||
           (renamed.is_old(word) && (known.is_built_in(word) || before.with_queries.contains(word)));
  };
  // A rewrite adds a cast to keep a call's overload. It may go as a whole, but its type may not become bare.
  const auto is_dropped_cast = [&](const std::string& word, const std::vector<std::string>& next) {
    const auto is_like = [&](const std::string& bare) {
      return std::ranges::count(next, likeness(bare), likeness) > 0;
    };
    return before.cast_types.contains(word) && std::ranges::none_of(after.bare, is_like);
  };
  std::unordered_map<std::string, std::size_t> qualified;
  for (const std::string& word : after.after_schema) ++qualified[likeness(word)];
  for (const std::string& word : before.after_schema) {
    const std::vector<std::string> next = successors(word, renamed);
    const auto kept = std::find_if(next.begin(), next.end(),
                                   [&](const std::string& name) { return qualified[likeness(name)] > 0; });
    if (kept != next.end()) {
      --qualified[likeness(*kept)];
    } else if (needed_its_schema(word)) {
      allow(word);
    } else if (!is_dropped_cast(word, next)) {
      return next.back();
    }
  }
  const auto stranger = std::find_if(after.bare.begin(), after.bare.end(), [&](const std::string& word) {
    return !allowed.contains(likeness(word));
  });
  return stranger != after.bare.end() ? std::optional(*stranger) : std::nullopt;
}

}  // namespace naming
