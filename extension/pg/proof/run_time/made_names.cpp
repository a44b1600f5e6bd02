#include "pg/proof/run_time/made_names.hpp"

#include <algorithm>
#include <optional>

namespace naming::pg {
namespace {

bool is_word_among(const std::vector<Token>& tokens, std::size_t at, const std::set<std::string>& words) {
  return at < tokens.size() && tokens[at].kind == TokenKind::word && words.contains(tokens[at].value);
}

/// The position of the name that the key word at `word` leads to, past other key words and its schema.
std::size_t name_after(const std::vector<Token>& tokens, std::size_t word) {
  static const std::set<std::string> skipped{
      "or",      "replace",  "global",    "local",        "temp",     "temporary", "unlogged",
      "foreign", "table",    "recursive", "materialized", "view",     "sequence",  "type",
      "domain",  "function", "procedure", "aggregate",    "schema",   "column",    "constraint",
      "if",      "not",      "exists",    "only",         "attribute"};
  std::size_t at = word + 1;
  while (at < tokens.size() && (is_word_among(tokens, at, skipped) || tokens[at].is_symbol(".") ||
                                (at + 1 < tokens.size() && tokens[at + 1].is_symbol("."))))
    ++at;
  return at;
}

/// A name is computed, in whole or in part, if a string ends or a format has a hole at it.
bool is_spelt_out(const std::vector<Token>& tokens, std::size_t at) {
  if (at >= tokens.size() || !tokens[at].is_name()) return false;
  if (at + 1 == tokens.size()) return true;
  // The token of a string comes after those inside it.
  const Token& next = tokens[at + 1];
  const bool is_continued = next.kind == TokenKind::string && next.depth < tokens[at].depth &&
                            !next.value.ends_with(' ') && at + 2 < tokens.size() &&
                            tokens[at + 2].is_symbol("||");
  return !is_continued && !next.is_symbol("%");
}

/// For the token after ADD, DROP or RENAME. Some words that start another clause can also be a column's name.
bool may_be_column(const std::vector<Token>& tokens, std::size_t at, bool is_altering_column) {
  if (is_word_among(tokens, at, {"identity", "expression", "generated"})) return !is_altering_column;
  if (is_word_among(tokens, at, {"exclude"}) && at + 1 < tokens.size())
    return !tokens[at + 1].is_symbol("(") && !tokens[at + 1].is_word("using");
  return !is_word_among(tokens, at,
                        {"constraint", "primary", "unique", "check", "foreign", "not", "to", "default"});
}

/// What the ALTER at `alter` does to the columns of a table, if anything.
std::optional<Reshaping> reshaping_at(const std::vector<Token>& tokens, std::size_t alter) {
  static const std::set<std::string> tables{"table", "view", "foreign", "materialized", "type"};
  if (!is_word_among(tokens, alter + 1, tables)) return std::nullopt;
  const std::size_t name = name_after(tokens, alter);
  Reshaping found{is_spelt_out(tokens, name) ? tokens[name].value : ""};
  bool reshapes = false;
  bool is_renaming = false;
  bool is_altering_column = false;
  for (std::size_t i = name; i < tokens.size() && !tokens[i].is_symbol(";"); ++i) {
    const Token& word = tokens[i];
    const bool is_on_column = may_be_column(tokens, i + 1, is_altering_column);
    is_renaming = is_renaming || (word.is_word("rename") && is_on_column);
    const bool gives_name = (word.is_word("add") && is_on_column) || (is_renaming && word.is_word("to"));
    is_altering_column = word.is_word("alter") || (is_altering_column && !word.is_symbol(","));
    if (is_renaming || (is_altering_column && word.is_word("type")) || (word.is_word("drop") && is_on_column))
      found.only_adds = false;
    reshapes = reshapes || gives_name || !found.only_adds;
    if (!gives_name) continue;
    const std::size_t column = name_after(tokens, i);
    if (is_spelt_out(tokens, column)) {
      found.new_columns.push_back(tokens[column].value);
    } else {
      found.has_computed_column = true;
    }
  }
  return reshapes ? std::optional(found) : std::nullopt;
}

/// Whether the CREATE at `create` gives a permanent relation a name that is computed.
bool creates_computed_table(const std::vector<Token>& tokens, std::size_t create) {
  const std::size_t name = name_after(tokens, create);
  bool is_relation = false;
  for (std::size_t i = create + 1; i < name; ++i) {
    if (is_word_among(tokens, i, {"temp", "temporary", "pg_temp"})) return false;
    is_relation = is_relation || is_word_among(tokens, i, {"table", "view", "sequence"});
  }
  return is_relation && !is_spelt_out(tokens, name);
}

/// The parents and the type that the CREATE TABLE at `create` names.
void add_parents(const std::vector<Token>& tokens, std::size_t create, MadeNames& made) {
  const std::size_t table = name_after(tokens, create);
  if (!is_spelt_out(tokens, table)) return;
  const auto link = [&](std::size_t word) {
    const std::size_t at = name_after(tokens, word);
    if (at < tokens.size())
      made.links.push_back({is_spelt_out(tokens, at) ? tokens[at].value : "", tokens[table].value});
    return at;
  };
  const std::size_t of = table + (is_word_among(tokens, table + 1, {"partition"}) ? 2 : 1);
  if (is_word_among(tokens, of, {"of"})) link(of);
  for (std::size_t i = table + 1;
       i + 1 < tokens.size() && !tokens[i].is_symbol(";") && !tokens[i].is_word("create"); ++i) {
    if (!tokens[i].is_word("inherits") || !tokens[i + 1].is_symbol("(")) continue;
    for (i = link(i + 1); i + 1 < tokens.size() && tokens[i + 1].is_symbol(",");) i = link(i + 1);
  }
}

/// For an ALTER TABLE or a CREATE INDEX at `command`.
void add_extended_table(const std::vector<Token>& tokens, std::size_t command, MadeNames& made) {
  const auto name_at = [&](std::size_t word) {
    const std::size_t at = name_after(tokens, word);
    return is_spelt_out(tokens, at) ? tokens[at].value : "";
  };
  const bool alters = tokens[command].is_word("alter");
  if (alters ? !is_word_among(tokens, command + 1, {"table", "foreign"})
             : !is_word_among(tokens, command + 1, {"index", "unique"}))
    return;
  if (alters) made.extended_tables.insert(name_at(command));
  for (std::size_t i = command + 1; i < tokens.size() && !tokens[i].is_symbol(";"); ++i) {
    if (tokens[i].is_word("alter") && is_word_among(tokens, i + 1, {"table"})) return;
    if (!alters && tokens[i].is_word("on")) {
      made.extended_tables.insert(name_at(i));
      return;
    }
    if (tokens[i].is_word("inherit") && !tokens[i - 1].is_word("no"))
      made.links.push_back({name_at(i), name_at(command)});
    if (tokens[i].is_word("of") && i == name_after(tokens, command) + 1)
      made.links.push_back({name_at(i), name_at(command)});
    if (tokens[i].is_word("partition") && tokens[i - 1].is_word("attach"))
      made.links.push_back({name_at(command), name_at(i)});
  }
}

}  // namespace

MadeNames names_made_by(const std::vector<Token>& tokens, bool is_plain_sql) {
  MadeNames made;
  bool is_in_alter = false;
  std::size_t altered = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (const auto reshaping = token.is_word("alter") ? reshaping_at(tokens, i) : std::nullopt)
      made.reshapings.push_back(*reshaping);
    if (token.is_word("alter") || token.is_word("create")) add_extended_table(tokens, i, made);
    if (token.is_word("create")) add_parents(tokens, i, made);
    if (token.is_word("create") && creates_computed_table(tokens, i)) made.makes_computed_table = true;
    is_in_alter = token.is_word("alter") || (is_in_alter && !token.is_symbol(";"));
    if (token.is_word("alter")) altered = name_after(tokens, i);
    if (is_in_alter && token.is_word("set") && is_word_among(tokens, i + 1, {"schema"}) &&
        is_spelt_out(tokens, altered))
      made.objects.insert(tokens[altered].value);
    if ((token.is_word("create") &&
         is_word_among(tokens, i + 1, {"extension", "cast", "operator", "collation", "text"})) ||
        (token.is_word("alter") && is_word_among(tokens, i + 1, {"extension"}) &&
         !is_word_among(tokens, i + 3, {"add", "drop"})) ||
        (token.is_word("import") && is_word_among(tokens, i + 1, {"foreign"})))
      made.makes_unnamed = true;
    const bool is_added = is_in_alter && (token.is_word("add") || token.is_word("to"));
    const bool creates = token.is_word("create") || token.is_word("into");
    if (!is_added && !creates && !token.is_word("execute")) continue;
    const std::size_t at = name_after(tokens, i);
    if (at == tokens.size() || !tokens[at].is_name()) continue;
    const std::string& name = tokens[at].value;
    if (is_added) made.columns.insert(name);
    const bool selects_into = is_plain_sql ? i > 0 && !is_word_among(tokens, i - 1, {"insert", "merge"})
                                           : is_word_among(tokens, i + 1, {"temp", "temporary"});
    const bool has_kind = token.is_word("into") ? selects_into : at > i + 1;
    if (token.is_word("to") || (creates && has_kind)) made.objects.insert(name);
    if (token.is_word("execute") && at > i + 1) made.trigger_functions.insert(name);
  }
  return made;
}

const MadeNames& names_made_by(const Routine& routine) {
  if (routine.made_names != nullptr) return *routine.made_names;
  const ScopedStringSyntax syntax(routine.has_conforming_strings());
  std::vector<Token> tokens = lex_sql_and_strings(routine.body);
  for (const std::string& command : routine.executed_commands)
    std::ranges::copy(lex_sql_and_strings(";" + command), std::back_inserter(tokens));
  MadeNames made = names_made_by(tokens, routine.language != Language::plpgsql);
  if (routine.knows_executed_commands && routine.executed_patterns.empty()) {
    // What the body computes is spelt out in the commands.
    made.makes_computed_table = false;
    std::erase_if(made.reshapings, [](const Reshaping& each) { return each.table.empty(); });
  }
  routine.made_names = std::make_shared<const MadeNames>(std::move(made));
  return *routine.made_names;
}

}  // namespace naming::pg
