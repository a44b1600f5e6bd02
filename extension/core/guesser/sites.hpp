#pragma once

// Finds the names in a body that a guess may change. PL/pgSQL keeps no offset for a statement, only a copy of
// its SQL and a line number, so each copy is looked for among the tokens of the body. The names that the
// analyser resolved in the copy are then matched with the tokens that were found.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/guesser/evidence.hpp"
#include "core/sql/lexer.hpp"

namespace naming {

/// Whether SQL or PL/pgSQL takes the word for a name only in quotes.
bool is_keyword_in_bodies(std::string_view word);

/// A name as a body must write it. PL/pgSQL reserves a few words that SQL does not.
std::string quote_in_body(const std::string& name);

/// What the tokens round a name suggest that it is.
enum class Position { plain, qualifier, relation, call, type };

/// A name in a body: a place that a guess may write differently.
struct Site {
  std::size_t begin = 0;
  std::size_t end = 0;
  int line = 0;
  std::string name;
  Position position = Position::plain;
  std::string qualifier;  ///< For the `b` of `a.b`, this is `a`.
  bool is_qualified = false;
  bool is_unquoted = false;
  bool is_whole_string = false;          ///< 'UserId' as an argument that takes a name without quotes.
  bool is_data = false;                  ///< It is in an inner string that names no object.
  bool is_declared_type = false;         ///< A part of the type in a PL/pgSQL declaration.
  bool is_copied_type = false;           ///< Before %TYPE.
  bool is_argument_name = false;         ///< Before => or :=, in a call.
  bool is_fixed = false;                 ///< A key word, or a name that the statement defines.
  bool is_assigned = false;              ///< The first token of an assignment.
  bool is_label_or_option = false;       ///< In PL/pgSQL's own syntax, where it cannot be a variable.
  bool is_parameter = false;             ///< Likewise: it has a parameter's name, and no variable hides that.
  std::optional<std::size_t> string;     ///< The token of the body that it lies inside.
  std::optional<std::size_t> statement;  ///< Empty in PL/pgSQL's own syntax: declarations, INTO and so on.
  std::optional<BoundName> mention;
  std::string before;  ///< The word or symbol before it.
  std::string after;

  bool is_keyword() const { return is_unquoted && !is_qualified && is_keyword_in_bodies(name); }
};

/// The site of the name at `index`, with what the tokens round it tell.
Site site_of(const std::vector<Token>& tokens, std::size_t index);
/// The mentions by the index of the token that each is about.
std::map<std::size_t, BoundName> place_mentions(const std::vector<Token>& tokens, const AnalysedText& sql);

/// A name for a site, perhaps with a qualifier to put before it.
struct Spelling {
  std::string name;
  std::string qualifier = {};
  bool is_verbatim = false;  ///< It is no name, but something like `$1`, and replaces a qualifier too.

  bool operator==(const Spelling&) const = default;
};

/// What `#variable_conflict` says.
enum class Conflict { as_written, use_column, use_variable };

/// A whole guess: one spelling for each site.
struct Draft {
  std::vector<Spelling> spellings;
  Conflict conflict = Conflict::as_written;
};

/// The sites of a body, matched with the evidence about them.
class Sites {
 public:
  Sites(std::string_view body, const BodyEvidence& evidence);

  const std::vector<Site>& all() const { return sites_; }
  /// The sites in a statement's SQL, and those on its lines that are in no statement's SQL.
  const std::vector<std::size_t>& of_statement(std::size_t index) const { return by_statement_[index]; }
  /// The token that says what `#variable_conflict` is, if the body has that.
  const Token* conflict_directive() const;

  Draft unchanged() const;
  /// The body with the draft's names. Every other byte is copied.
  std::string render(const Draft& draft) const { return with_edits(body_, edits(draft)); }
  TextEdits edits(const Draft& draft) const;

 private:
  void add_statement(std::size_t index, const StatementEvidence& statement);
  void add_fragment(std::size_t index, const StatementEvidence& statement,
                    const std::vector<Token>& fragment);
  void add_names_in_string(std::size_t token, std::size_t statement);
  /// The edits of a text, each with the mention that its site gets.
  static std::vector<std::pair<TextEdit, BoundName>> syntax_of(const AnalysedText& sql);
  /// Gives the edit the bytes of the body from `begin` to `end`.
  void add_edit(const BoundName& edit, std::size_t statement, std::size_t begin, std::size_t end);
  // These two are in executed_sites.cpp.
  void add_executed(const BodyEvidence& evidence);
  std::vector<std::pair<Site, std::size_t>> sites_in(const ExecutedText& executed) const;
  // This is in label_sites.cpp.
  void add_label(std::size_t token, std::size_t statement, std::size_t begin, std::size_t end,
                 std::string text);
  void add_plpgsql_syntax(const BodyEvidence& evidence);
  int line_of_semicolon(int line) const;
  std::optional<std::size_t> locate(const std::vector<Token>& fragment, int line) const;
  std::optional<std::size_t> token_at(std::size_t offset) const;
  std::string spell(const Site& site, const Spelling& spelling) const;

  std::string_view body_;
  std::vector<Token> tokens_;
  std::vector<bool> claimed_;
  std::vector<Site> sites_;
  std::vector<std::vector<std::size_t>> by_statement_;
  std::vector<int> last_lines_;
  /// By the site of a variable: the alias to insert if that gets another name.
  std::map<std::size_t, TextEdit> kept_names_;
  /// The token of each string, by its statement and its offset in that statement's SQL.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> strings_;
};

}  // namespace naming
