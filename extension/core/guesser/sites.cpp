#include "core/guesser/sites.hpp"

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <map>
#include <numeric>

#include "core/base/interrupt.hpp"
#include "core/engines/reserved.hpp"
#include "core/guesser/hiding_variables.hpp"

namespace naming {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_dot(const std::vector<Token>& tokens, std::size_t index) {
  return index < tokens.size() && tokens[index].is_symbol(".");
}

std::size_t chain_start(const std::vector<Token>& tokens, std::size_t index) {
  while (index >= 2 && is_dot(tokens, index - 1) && tokens[index - 2].is_name()) index -= 2;
  return index;
}

Position position_of(const std::vector<Token>& tokens, std::size_t index) {
  if (is_dot(tokens, index + 1)) return Position::qualifier;
  const std::size_t start = chain_start(tokens, index);
  const Token before = start > 0 ? tokens[start - 1] : Token{};
  const bool is_called = index + 1 < tokens.size() && tokens[index + 1].is_symbol("(");
  if (before.is_symbol("::")) return Position::type;
  if (before.is_word("into") || before.is_word("table") || before.is_word("on")) {
    if (is_called || !before.is_word("on")) return Position::relation;
  }
  if (is_called) return Position::call;
  const bool is_table = before.kind == TokenKind::word &&
                        is_one_of(before.value, {"from", "join", "update", "only", "truncate", "using"});
  return is_table ? Position::relation : Position::plain;
}

/// Whether the string at `index` is an argument such as pg_get_serial_sequence() takes for a column.
bool may_be_bare_name(const std::vector<Token>& tokens, std::size_t index) {
  return index >= 1 && !tokens[index].value.empty() && tokens[index - 1].is_symbol(",");
}

/// The format of a RAISE is a string, but no expression.
bool may_be_string_expression(const std::vector<Token>& tokens, std::size_t index) {
  return tokens[index].kind == TokenKind::string &&
         (index == 0 || tokens[index - 1].kind != TokenKind::word ||
          !is_one_of(tokens[index - 1].value,
                     {"raise", "debug", "log", "info", "notice", "warning", "exception"}));
}

/// Whether the name at `index` is in the type of a declaration: it follows the variable's name.
bool is_declared_type(const std::vector<Token>& tokens, std::size_t index, const BodyEvidence& evidence) {
  std::size_t before = chain_start(tokens, index);
  // Of a collation, only the schema can change.
  if (before > 0 && tokens[before - 1].is_word("collate")) return is_dot(tokens, index + 1);
  if (before > 0 && tokens[before - 1].is_word("constant")) --before;
  if (before < 2 || !tokens[before - 1].is_name() || !evidence.variables.contains(tokens[before - 1].value)) {
    return false;
  }
  const Token& opener = tokens[before - 2];
  return opener.is_word("declare") || opener.is_symbol(";") || opener.is_symbol("(") || opener.is_symbol(",");
}

/// PL/pgSQL puts a cursor's arguments in their order, and writes `value AS name` for `name := value`.
std::vector<std::vector<Token>> arguments_in(const std::vector<Token>& list) {
  std::vector<std::vector<Token>> arguments(1);
  int depth = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Token& token = list[i];
    if (token.is_symbol("(") || token.is_symbol("[")) ++depth;
    if (token.is_symbol(")") || token.is_symbol("]")) --depth;
    if (depth == 0 && token.is_word("as")) {
      ++i;
    } else if (depth == 0 && (token.is_symbol(",") || token.is_symbol(";"))) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  std::erase_if(arguments, [](const std::vector<Token>& argument) { return argument.empty(); });
  std::ranges::stable_sort(arguments, std::greater{},
                           [](const std::vector<Token>& each) { return each.size(); });
  return arguments;
}

bool is_diagnostic(std::string_view word) {
  return word.starts_with("pg_") ||
         is_one_of(word, {"row_count", "returned_sqlstate", "column_name", "constraint_name", "message_text",
                          "table_name", "schema_name"});
}

/// Whether the name at `index` is one that PL/pgSQL declares or writes, and so no expression of its own.
bool is_declared_or_written(const std::vector<Token>& tokens, std::size_t index) {
  if (index == 0 || index + 1 == tokens.size()) return false;
  // In `c(total := total)`, the first is the argument's name.
  if (tokens[index + 1].is_symbol(":=") || tokens[index + 1].is_symbol("=>")) return true;
  const Token& before = tokens[index - 1];
  return before.is_symbol(";") || before.is_symbol("<") ||
         (before.kind == TokenKind::word &&
          is_one_of(before.value, {"declare", "into", "strict", "for", "foreach"}));
}

/// A label, an option of RAISE or an item of GET DIAGNOSTICS can have the name of a variable.
bool is_label_or_option(const std::vector<Token>& tokens, const std::vector<bool>& claimed,
                        std::size_t index) {
  if (index == 0 || index + 1 == tokens.size()) return false;
  const Token& before = tokens[index - 1];
  const auto assigns = [](const Token& token) { return token.is_symbol("=") || token.is_symbol(":="); };
  if (before.is_symbol("<")) return true;
  if (assigns(before)) return is_diagnostic(tokens[index].value);
  if (before.is_word("loop")) return index >= 2 && tokens[index - 2].is_word("end");
  if (before.kind == TokenKind::word && is_one_of(before.value, {"end", "exit", "continue"})) return true;
  return (before.is_word("using") || before.is_symbol(",")) && assigns(tokens[index + 1]) &&
         index + 2 < tokens.size() && claimed[index + 2] &&
         is_one_of(tokens[index].value, {"message", "detail", "hint", "errcode", "column", "constraint",
                                         "datatype", "table", "schema"});
}

}  // namespace

Site site_of(const std::vector<Token>& tokens, std::size_t index) {
  const Token& token = tokens[index];
  Site site;
  site.begin = token.begin;
  site.end = token.end;
  site.line = token.line;
  site.name = token.value;
  site.position = position_of(tokens, index);
  site.is_qualified = index >= 2 && is_dot(tokens, index - 1);
  if (site.is_qualified) site.qualifier = tokens[index - 2].value;
  site.is_unquoted = token.kind == TokenKind::word;
  const auto word_at = [&](std::size_t i) {
    return i < tokens.size() && (tokens[i].kind == TokenKind::word || tokens[i].is_symbol("("))
               ? tokens[i].value
               : "";
  };
  site.before = word_at(index - 1);
  site.after = word_at(index + 1);
  if (index + 2 >= tokens.size()) return site;
  const Token& next = tokens[index + 1];
  const bool in_list = index > 0 && (tokens[index - 1].is_symbol("(") || tokens[index - 1].is_symbol(","));
  site.is_copied_type = next.is_symbol("%") && tokens[index + 2].is_word("type");
  site.is_argument_name = in_list && (next.is_symbol("=>") || next.is_symbol(":="));
  site.is_assigned = !in_list && next.is_symbol(":=");
  return site;
}

std::map<std::size_t, BoundName> place_mentions(const std::vector<Token>& tokens, const AnalysedText& sql) {
  std::map<std::size_t, BoundName> placed;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto exact = sql.placed.find(tokens[i].begin);
    if (exact != sql.placed.end() && exact->second.name.old_name == tokens[i].value)
      placed.emplace(i, exact->second);
  }
  for (const BoundName& mention : sql.mentions) {
    if (tokens.empty() || (mention.offset < tokens.front().begin && mention.offset > 0)) continue;
    const auto start = std::partition_point(tokens.begin(), tokens.end(),
                                            [&](const Token& token) { return token.begin < mention.offset; });
    // In a chain that has the name twice, a variable comes first and a column or field last.
    const bool takes_last = mention.role == BoundName::Role::column || mention.role == BoundName::Role::field;
    std::optional<std::size_t> found;
    for (auto index = static_cast<std::size_t>(start - tokens.begin()); index < tokens.size(); index += 2) {
      if (tokens[index].value == mention.name.old_name && (takes_last || !found)) found = index;
      if (!is_dot(tokens, index + 1)) break;
    }
    if (found) placed.emplace(*found, mention);
  }
  return placed;
}

bool is_keyword_in_bodies(std::string_view word) {
  return is_quoted_keyword(word) ||
         is_one_of(word, {"begin", "by", "declare", "execute", "foreach", "if", "loop", "strict", "while"});
}

Sites::Sites(std::string_view body, const BodyEvidence& evidence)
    : body_(body),
      tokens_(lex_sql(body)),
      claimed_(tokens_.size()),
      by_statement_(evidence.statements.size()),
      last_lines_(evidence.statements.size()) {
  // The longest first, or a short expression could be found inside another.
  std::vector<std::size_t> order(evidence.statements.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return evidence.statements[a].sql.text.size() > evidence.statements[b].sql.text.size();
  });
  for (const std::size_t i : order) {
    check_interrupt();
    add_statement(i, evidence.statements[i]);
  }
  add_executed(evidence);
  add_plpgsql_syntax(evidence);
}

std::optional<std::size_t> Sites::token_at(std::size_t offset) const {
  const auto found = std::partition_point(tokens_.begin(), tokens_.end(),
                                          [&](const Token& token) { return token.begin < offset; });
  if (found == tokens_.end() || found->begin != offset) return std::nullopt;
  return found - tokens_.begin();
}

/// Where in the body the fragment's first token is. Blanking INTO keeps the distances between tokens.
std::optional<std::size_t> Sites::locate(const std::vector<Token>& fragment, int line) const {
  const auto on_line = std::partition_point(tokens_.begin(), tokens_.end(),
                                            [&](const Token& token) { return token.line < line; });
  for (auto start = static_cast<std::size_t>(on_line - tokens_.begin()); start < tokens_.size(); ++start) {
    if (claimed_[start] || tokens_[start].value != fragment.front().value) continue;
    if (fragment.front().kind == TokenKind::string && !may_be_string_expression(tokens_, start)) continue;
    if (fragment.size() == 1 && is_declared_or_written(tokens_, start)) continue;
    const bool matches = std::all_of(fragment.begin(), fragment.end(), [&](const Token& token) {
      const auto index = token_at(tokens_[start].begin + token.begin - fragment.front().begin);
      return index && !claimed_[*index] && tokens_[*index].value == token.value &&
             tokens_[*index].is_name() == token.is_name();
    });
    if (matches) return tokens_[start].begin;
  }
  return std::nullopt;
}

void Sites::add_statement(std::size_t index, const StatementEvidence& statement) {
  const std::string& text = statement.sql.text;
  last_lines_[index] = statement.line + static_cast<int>(std::count(text.begin(), text.end(), '\n'));
  std::vector<Token> fragment = lex_sql(text);
  if (fragment.size() <= statement.added_before + statement.added_after) return;
  fragment.resize(fragment.size() - statement.added_after);
  fragment.erase(fragment.begin(), fragment.begin() + static_cast<std::ptrdiff_t>(statement.added_before));
  const std::size_t first_site = sites_.size();
  for (const std::vector<Token>& part :
       statement.is_rebuilt ? arguments_in(fragment) : std::vector(1, fragment))
    add_fragment(index, statement, part);
  by_statement_[index].resize(sites_.size() - first_site);
  std::iota(by_statement_[index].begin(), by_statement_[index].end(), first_site);
}

void Sites::add_fragment(std::size_t index, const StatementEvidence& statement,
                         const std::vector<Token>& fragment) {
  const std::optional<std::size_t> start = locate(fragment, statement.line);
  if (!start) return;
  const std::map<std::size_t, BoundName> mentions = place_mentions(fragment, statement.sql);
  const std::size_t shift = *start - fragment.front().begin;
  for (std::size_t i = 0; i < fragment.size(); ++i) {
    const std::size_t token = *token_at(fragment[i].begin + shift);
    claimed_[token] = true;
    last_lines_[index] = tokens_[token].line;
    if (statement.frozen) continue;
    if (fragment[i].kind == TokenKind::string) strings_[{index, fragment[i].begin}] = token;
    if (const auto label = statement.sql.relabelled.find(fragment[i].begin);
        label != statement.sql.relabelled.end()) {
      add_label(token, index, 0, fragment[i].value.size(), label->second);
    } else if (fragment[i].is_name()) {
      sites_.push_back(site_of(tokens_, token));
      sites_.back().statement = index;
      sites_.back().is_fixed = statement.sql.fixed_words.contains(fragment[i].begin);
      if (mentions.contains(i)) sites_.back().mention = mentions.at(i);
      if (const auto kept = statement.sql.kept_names.find(fragment[i].begin);
          kept != statement.sql.kept_names.end())
        kept_names_[sites_.size() - 1] = {kept->second.begin + shift, kept->second.end + shift,
                                          kept->second.text};
      if (i >= 2 && fragment[i - 2].is_word("current") && fragment[i - 1].is_word("of")) {
        const std::string& name = fragment[i].value;
        sites_.back().mention = {0, BoundName::Role::local_variable, {Referent::other, name, name}};
      }
    } else if (fragment[i].kind == TokenKind::string &&
               statement.sql.name_literals.contains(fragment[i].begin)) {
      add_names_in_string(token, index);
    }
  }
  for (const auto& [edit, mention] : syntax_of(statement.sql)) {
    if (!statement.frozen && edit.begin >= fragment.front().begin && edit.end <= fragment.back().end)
      add_edit(mention, index, edit.begin + shift, edit.end + shift);
  }
}

std::vector<std::pair<TextEdit, BoundName>> Sites::syntax_of(const AnalysedText& sql) {
  std::vector<std::pair<TextEdit, BoundName>> all;
  const auto offer = [&](const TextEdit& edit) {
    all.push_back({edit, {0, BoundName::Role::syntax, {Referent::other, "", "", edit.text}}});
  };
  // Insertions at one place are written in this order.
  std::ranges::for_each(sql.before_arguments, offer);
  for (const TextEdit& edit : sql.edits)
    all.push_back({edit, {0, BoundName::Role::syntax, {Referent::other, "", edit.text}}});
  std::ranges::for_each(sql.after_arguments, offer);
  return all;
}

void Sites::add_edit(const BoundName& edit, std::size_t statement, std::size_t begin, std::size_t end) {
  Site& site = sites_.emplace_back();
  site.begin = begin;
  site.end = end;
  site.name = body_.substr(begin, end - begin);
  site.is_whole_string = true;
  site.statement = statement;
  site.mention = edit;
  site.mention->name.old_name = site.name;
}

void Sites::add_names_in_string(std::size_t token, std::size_t statement) {
  const Token& string = tokens_[token];
  const std::vector<std::size_t> offsets = string_offsets(body_, string);
  const auto add = [&](Site site) {
    site.begin = offsets[site.begin];
    site.end = offsets[site.end];
    site.line = string.line;
    site.string = token;
    site.statement = statement;
    sites_.push_back(std::move(site));
  };
  const std::vector<Token> inner = lex_sql(string.value);
  if (may_be_bare_name(tokens_, token)) {
    Site whole;
    whole.end = string.value.size();
    whole.name = string.value;
    whole.is_whole_string = true;
    add(whole);
  }
  for (std::size_t i = 0; i < inner.size(); ++i) {
    if (inner[i].is_name()) add(site_of(inner, i));
  }
}

/// The first line from `line` on that ends a statement. A list after INTO can take many lines.
int Sites::line_of_semicolon(int line) const {
  auto token = std::ranges::upper_bound(tokens_, line, {}, &Token::line);
  if (token != tokens_.begin()) --token;
  token = std::find_if(token, tokens_.end(), [](const Token& each) { return each.is_symbol(";"); });
  return token != tokens_.end() ? token->line : line;
}

void Sites::add_plpgsql_syntax(const BodyEvidence& evidence) {
  const std::size_t first_site = sites_.size();
  std::set<std::string> labels;
  const std::vector<bool> hides = find_hiding_variables(tokens_, claimed_, evidence.parameters);
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (claimed_[i] || !tokens_[i].is_name()) continue;
    sites_.push_back(site_of(tokens_, i));
    sites_.back().is_declared_type = is_declared_type(tokens_, i, evidence);
    if (i > 0 && tokens_[i - 1].is_symbol("<")) labels.insert(tokens_[i].value);
    const bool qualifies_variable = labels.contains(tokens_[i].value) && is_dot(tokens_, i + 1) &&
                                    i + 2 < tokens_.size() &&
                                    evidence.variables.contains(tokens_[i + 2].value);
    sites_.back().is_label_or_option = qualifies_variable || is_label_or_option(tokens_, claimed_, i);
    sites_.back().is_parameter = evidence.parameters.contains(tokens_[i].value) &&
                                 (!hides[i] || sites_.back().qualifier == evidence.old_name);
  }
  for (std::size_t index = 0; index < by_statement_.size(); ++index) {
    const StatementEvidence& statement = evidence.statements[index];
    if (statement.line == 0) continue;
    auto site = std::partition_point(sites_.begin() + static_cast<std::ptrdiff_t>(first_site), sites_.end(),
                                     [&](const Site& other) { return other.line < statement.line; });
    const int last_line =
        std::max(last_lines_[index] + 1, statement.has_targets ? line_of_semicolon(last_lines_[index]) : 0);
    for (; site != sites_.end() && site->line <= last_line; ++site) {
      by_statement_[index].push_back(site - sites_.begin());
    }
  }
}

const Token* Sites::conflict_directive() const {
  for (std::size_t i = 0; i + 2 < tokens_.size() && tokens_[i].is_symbol("#"); i += 3) {
    if (tokens_[i + 1].is_word("variable_conflict")) return &tokens_[i + 2];
  }
  return nullptr;
}

Draft Sites::unchanged() const {
  Draft draft;
  for (const Site& site : sites_) draft.spellings.push_back({site.name});
  return draft;
}

}  // namespace naming
