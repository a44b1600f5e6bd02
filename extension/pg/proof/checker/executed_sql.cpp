#include "pg/proof/checker/executed_sql.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "core/base/unicode.hpp"
#include "core/base/utf8.hpp"
#include "pg/proof/checker/fitting_tables.hpp"
#include "pg/proof/checker/lookups.hpp"
#include "pg/proof/checker/tokens.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "parser/parser.h"
}

namespace naming::pg {
namespace {

using Hole = TextPiece::Kind;
using Pieces = std::vector<TextPiece>;

/// Stands for a name while the text is parsed.
constexpr std::string_view name_marker = "pg_naming computed name";

bool is_word_byte(char c) {
  return is_ascii_alnum(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

bool is_number_hole(const TextPiece& piece) {
  return piece.kind == Hole::integer || piece.kind == Hole::decimal || piece.kind == Hole::digits;
}

/// Finds the holes that take some of the constants around them: '…' makes a literal of a date, '… days' a
/// span of a number, and scan_… a name of it. Later checks make sure that the parser agrees.
class HoleWidener {
 public:
  explicit HoleWidener(const Pieces& pieces) : rest_(pieces.begin(), pieces.end()) {}

  std::optional<Pieces> run() {
    while (!rest_.empty()) {
      TextPiece piece = std::move(rest_.front());
      rest_.pop_front();
      if ((is_number_hole(piece) || piece.kind == Hole::plain) && take_quotes('\''))
        piece.kind = Hole::literal;
      if (piece.kind == Hole::integer || piece.kind == Hole::decimal) widen_to_span(piece);
      if (is_number_hole(piece) && (is_word_byte(before()) || is_word_byte(after())) && !widen_to_name(piece))
        return std::nullopt;
      if (piece.kind == Hole::digits || piece.kind == Hole::plain || piece.kind == Hole::unknown ||
          (is_number_hole(piece) && after() == '.'))
        return std::nullopt;
      done_.push_back(std::move(piece));
    }
    return std::move(done_);
  }

 private:
  static bool is_open(const TextPiece& piece) { return piece.kind == Hole::constant && !piece.is_quoted; }
  char before() const { return !done_.empty() && is_open(done_.back()) ? done_.back().text.back() : ' '; }
  char after() const { return !rest_.empty() && is_open(rest_.front()) ? rest_.front().text.front() : ' '; }

  char take_before() {
    const char taken = before();
    done_.back().text.pop_back();
    if (done_.back().text.empty()) done_.pop_back();
    return taken;
  }

  char take_after() {
    const char taken = after();
    rest_.front().text.erase(0, 1);
    if (rest_.front().written) ++rest_.front().written->offset;
    if (rest_.front().text.empty()) rest_.pop_front();
    return taken;
  }

  bool take_quotes(char quote) {
    if (before() != quote || after() != quote) return false;
    take_before();
    take_after();
    return true;
  }

  void widen_to_span(TextPiece& piece) {
    if (before() != '\'' || rest_.empty() || !is_open(rest_.front())) return;
    const std::string& next = rest_.front().text;
    const auto end = std::ranges::find_if(next, [](char c) { return !is_ascii_letter(c) && c != ' '; });
    if (end == next.end() || *end != '\'') return;
    while (after() != '\'') piece.text += take_after();
    take_quotes('\'');
    piece.kind = Hole::span;
  }

  bool widen_to_name(TextPiece& piece) {
    std::string pattern(1, pattern_number);
    while (is_word_byte(before())) pattern.insert(0, 1, take_before());
    while (is_word_byte(after()) || (!rest_.empty() && is_number_hole(rest_.front()))) {
      if (is_word_byte(after())) {
        pattern += take_after();
      } else {
        pattern += pattern_number;
        rest_.pop_front();
      }
    }
    const char first = pattern.front();
    if (first == pattern_number || first == '$' || (first >= '0' && first <= '9')) return false;
    piece.kind = Hole::name;
    piece.text = take_quotes('"') ? pattern : ascii_lower(pattern);
    return true;
  }

  std::deque<TextPiece> rest_;
  Pieces done_;
};

struct Samples {
  std::string_view literal = "NULL";
  std::string_view decimal = "0";
  std::vector<std::string> names;  ///< One for each name; the marker is used if there are none.
};

ExecutedSql with_samples(const Pieces& pieces, const Samples& samples) {
  ExecutedSql sql;
  std::size_t names = 0;
  for (const TextPiece& piece : pieces) {
    const std::size_t begin = sql.text.size();
    if (piece.kind == Hole::name) {
      sql.text += '"';
      for (const char c : samples.names.empty() ? name_marker : samples.names[names++])
        sql.text.append(c == '"' ? 2 : 1, c);
      sql.text += '"';
      sql.meaning += " name " + piece.text + '\0';
    } else if (piece.kind == Hole::span) {
      sql.text += "'0" + piece.text + '\'';
      // The sample has the same value with any unit.
      sql.meaning += " unit " + piece.text + '\0';
    } else {
      sql.text += piece.kind == Hole::constant  ? piece.text
                  : piece.kind == Hole::literal ? samples.literal
                  : piece.kind == Hole::decimal ? samples.decimal
                                                : "0";
    }
    if (piece.kind != Hole::constant) {
      sql.meaning += " hole " + std::to_string(static_cast<int>(piece.kind)) + ' ' +
                     std::to_string(piece.value.statement) + ' ' + std::to_string(piece.value.node);
    }
    sql.parts.push_back({piece, begin, sql.text.size()});
  }
  return sql;
}

struct ParsedText {
  std::vector<Node*> statements;
  std::optional<AnalysisFailure> failure;
};

ParsedText parse_text(const std::string& text) {
  ParsedText parsed;
  const char* stored = to_server(text);
  parsed.failure = try_to_analyse(text, [&] {
    for (const RawStmt* raw : elements<RawStmt>(guard([&] { return raw_parser(stored, RAW_PARSE_DEFAULT); })))
      parsed.statements.push_back(raw->stmt);
  });
  return parsed;
}

/// Whether the scanner takes the text, and each hole for a token of its own: none is in a string or a
/// comment.
bool has_holes_as_tokens(const ExecutedSql& sql) {
  std::set<std::size_t> starts;
  const char* stored = to_server(sql.text);
  const auto scan = [&] {
    for (const ScannedToken& token : scan_tokens(stored)) starts.insert(token.offset);
  };
  if (try_to_analyse(sql.text, scan)) return false;
  return std::ranges::all_of(sql.parts, [&](const ExecutedSql::Part& part) {
    if (part.piece.kind == Hole::constant) return true;
    // Next to a word, a name that needs no quotes would run into it.
    const bool is_apart =
        (part.begin == 0 || !is_word_byte(sql.text[part.begin - 1])) && !is_word_byte(sql.text[part.end]);
    return is_apart && starts.contains(std::string_view(to_server(sql.text.substr(0, part.begin))).size());
  });
}

/// A syntax error before the first hole is one for every value. Backslashes depend on the caller's settings.
bool is_garbled(const ExecutedSql& sql, const AnalysisFailure& failure) {
  const std::size_t position = sql.text.size() - failure.text_at_position.size();
  const auto comes_before = [&](const ExecutedSql::Part& part) {
    return part.piece.kind != Hole::constant && part.begin <= position;
  };
  return failure.error.sqlstate() == sqlstate::syntax_error && sql.text.find('\\') == std::string::npos &&
         std::ranges::none_of(sql.parts, comes_before) && has_holes_as_tokens(sql);
}

bool is_never_renamed(ObjectType type) {
  return type == OBJECT_ROLE || type == OBJECT_DATABASE || type == OBJECT_TABLESPACE ||
         type == OBJECT_LANGUAGE;
}

/// Whether it is one of the server's settings that hold no name, and do not change how a text is read.
bool is_nameless_setting(const VariableSetStmt& set) {
  const std::string name = ascii_lower(set.name != nullptr ? set.name : "");
  constexpr std::array others{"role",
                              "session_authorization",
                              "timezone",
                              "application_name",
                              "session_replication_role",
                              "synchronous_commit"};
  return name.ends_with("_timeout") || name.ends_with("_mem") || std::ranges::count(others, name) > 0;
}

/// Such as app.user_id. Its value is stored, as with set_config().
bool is_custom_setting(const VariableSetStmt& set) {
  const std::string name = ascii_lower(set.name != nullptr ? set.name : "");
  return name.find('.') != std::string::npos && !name.starts_with("plpgsql.") &&
         !name.starts_with(name_marker);
}

bool is_nameless_command(Node* node) {
  if (const auto* comment = NAMING_NODE_AS(CommentStmt, node)) return is_never_renamed(comment->objtype);
  if (const auto* grant = NAMING_NODE_AS(GrantStmt, node)) return is_never_renamed(grant->objtype);
  if (const auto* renaming = NAMING_NODE_AS(RenameStmt, node)) return is_never_renamed(renaming->renameType);
  if (const auto* set = NAMING_NODE_AS(VariableSetStmt, node))
    return is_nameless_setting(*set) || is_custom_setting(*set);
  if (const auto* alter = NAMING_NODE_AS(AlterRoleSetStmt, node)) return is_nameless_setting(*alter->setstmt);
  if (const auto* alter = NAMING_NODE_AS(AlterDatabaseSetStmt, node))
    return is_nameless_setting(*alter->setstmt);
  constexpr std::array commands{T_CreateRoleStmt, T_AlterRoleStmt, T_DropRoleStmt,
                                T_GrantRoleStmt,  T_DropOwnedStmt, T_ReassignOwnedStmt,
                                T_NotifyStmt,     T_ListenStmt,    T_UnlistenStmt};
  return std::ranges::count(commands, nodeTag(node)) > 0;
}

bool has_only_nameless_commands(const Pieces& pieces) {
  // The grammar takes only a string for a password or a comment.
  const ExecutedSql sql = with_samples(pieces, {.literal = "''"});
  const ParsedText parsed = parse_text(sql.text);
  return !parsed.failure && std::ranges::all_of(parsed.statements, is_nameless_command) &&
         has_holes_as_tokens(sql);
}

/// NULL is one of the values of a literal. So a text that spells it out, as coalesce(quote_literal(x),
/// 'NULL') does, is the same command as with a literal there, or a syntax error.
Pieces with_null_as_literal(Pieces pieces) {
  for (TextPiece& piece : pieces) {
    if (piece.kind == Hole::constant && ascii_lower(piece.text) == "null") piece.kind = Hole::literal;
  }
  return pieces;
}

std::optional<ExecutedSql> as_nameless(const Pieces& pieces) {
  const Pieces general = with_null_as_literal(pieces);
  if (!has_only_nameless_commands(pieces) && (general == pieces || !has_only_nameless_commands(general)))
    return std::nullopt;
  ExecutedSql sql = with_samples(pieces, {.literal = "''"});
  sql.kind = ExecutedSql::Kind::nameless;
  sql.meaning += " nameless " + sql.text;
  return sql;
}

/// The clause that makes a table a partition, or detaches it. Null if the statement has none.
const PartitionCmd* partition_clause(Node* statement) {
  const auto* alter = NAMING_NODE_AS(AlterTableStmt, statement);
  if (alter == nullptr || list_length(alter->cmds) != 1) return nullptr;
  Node* clause = linitial_node(AlterTableCmd, alter->cmds)->def;
  return NAMING_NODE_AS(PartitionCmd, clause);
}

/// The table that a command creates with the columns of others, or the partition that it attaches or
/// detaches. The command does the same whatever that is called.
const RangeVar* table_at_hand(Node* statement) {
  if (const auto* create = NAMING_NODE_AS(CreateStmt, statement)) {
    const auto is_column = [](Node* element) { return IsA(element, ColumnDef); };
    const bool copies_columns =
        create->ofTypename == nullptr && std::ranges::none_of(elements<Node>(create->tableElts), is_column);
    return create->partbound != nullptr || copies_columns ? create->relation : nullptr;
  }
  const PartitionCmd* clause = partition_clause(statement);
  return clause != nullptr ? clause->name : nullptr;
}

/// For each name of the text, the names to try. Nothing unless each is that of a table.
std::optional<std::vector<std::vector<std::string>>> names_to_try(ExecutedSql& sql, Node* statement) {
  const std::vector<std::string> patterns = sql.table_patterns();
  const auto is_marker = [](const RangeVar* table) {
    return table != nullptr && table->relname == name_marker;
  };
  const bool is_query = is_raw_query(statement);
  const auto tables = is_query ? std::ranges::count_if(tables_in(statement), is_marker)
                               : std::ptrdiff_t{is_marker(table_at_hand(statement))};
  if (tables != std::ssize(patterns) || !has_holes_as_tokens(sql)) return std::nullopt;
  const std::set<std::string> aliases = aliases_in(statement);
  std::vector<std::vector<std::string>> names;
  for (const std::string& pattern : patterns) {
    const auto is_hole = [](char c) { return c == pattern_text || c == pattern_number; };
    const auto fits_it = [&](const std::string& alias) { return fits_pattern(pattern, alias); };
    if (std::ranges::all_of(pattern, is_hole) || std::ranges::any_of(aliases, fits_it)) return std::nullopt;
    FittingTables fitting = tables_that_fit(pattern);
    sql.meaning += fitting.listing;
    std::string sample = pattern;
    std::ranges::replace_if(sample, is_hole, '0');
    names.push_back(is_query ? std::move(fitting.names) : std::vector{sample});
    // Nothing is known of a table that does not exist yet.
    if (names.back().empty()) return std::nullopt;
  }
  return names;
}

bool add_executed(const SqlText& text, bool has_others, std::vector<ExecutedSql>& all) {
  if (text.null == SqlText::Null::always) {
    all.push_back({.kind = ExecutedSql::Kind::null, .meaning = " null"});
    return true;
  }
  const std::optional<Pieces> pieces = HoleWidener(text.pieces).run();
  if (!pieces) return false;
  if (std::optional<ExecutedSql> nameless = text.is_constant() ? std::nullopt : as_nameless(*pieces)) {
    all.push_back(std::move(*nameless));
    return true;
  }
  ExecutedSql marked = with_samples(*pieces, {});
  const bool has_names = std::ranges::count(*pieces, Hole::name, &TextPiece::kind) > 0;
  const ParsedText parsed = has_others || has_names ? parse_text(marked.text) : ParsedText{};
  if (parsed.failure) {
    all.push_back({.kind = ExecutedSql::Kind::garbled, .meaning = " garbled"});
    return is_garbled(marked, *parsed.failure);
  }
  std::vector<Samples> samples(1);
  // The type of a number depends on how it is spelt.
  if (std::ranges::count(*pieces, Hole::decimal, &TextPiece::kind) > 0) samples.push_back({.decimal = "0.0"});
  if (has_names) {
    const auto names =
        parsed.statements.size() == 1 ? names_to_try(marked, parsed.statements[0]) : std::nullopt;
    if (!names) return false;
    for (const std::vector<std::string>& choices : *names) {
      if (samples.size() * choices.size() > most_sql_texts) return false;
      for (const Samples& earlier : std::exchange(samples, {})) {
        for (const std::string& name : choices) samples.emplace_back(earlier).names.push_back(name);
      }
    }
  }
  for (const Samples& each : samples) all.emplace_back(with_samples(*pieces, each)).meaning = marked.meaning;
  return true;
}

bool holds_names(Oid type) {
  const Oid element = innermost_type(type);
  return element == NAMEOID || class_named_by(element);
}

/// Whether an identifier follows. If format() or concat() gets NULL for a number, it leaves the number out,
/// and what was its alias is then a column.
bool is_before_alias(const std::vector<ScannedToken>& tokens, int location) {
  const auto next = std::ranges::upper_bound(tokens, location, {}, &ScannedToken::offset);
  return next != tokens.end() && next->kind == ScannedToken::Kind::identifier;
}

std::vector<Node*> bounds_in(const Analysis& sql) {
  std::vector<Node*> bounds;
  for (const Command& command : sql.commands) {
    const auto* create = NAMING_NODE_AS(CreateStmt, command.tree);
    const PartitionCmd* clause = partition_clause(command.tree);
    const PartitionBoundSpec* bound = create != nullptr   ? create->partbound
                                      : clause != nullptr ? clause->bound
                                                          : nullptr;
    if (bound == nullptr) continue;
    for (const List* values : {bound->listdatums, bound->lowerdatums, bound->upperdatums})
      std::ranges::copy(elements<Node>(values), std::back_inserter(bounds));
  }
  return bounds;
}

}  // namespace

std::vector<std::string> ExecutedSql::table_patterns() const {
  std::vector<std::string> patterns;
  for (const Part& part : parts) {
    if (part.piece.kind == Hole::name && kind == Kind::analysed) patterns.push_back(part.piece.text);
  }
  return patterns;
}

std::set<int> ExecutedSql::numbers_of_unsure_type() const {
  std::set<int> locations;
  for (const Part& part : parts) {
    const bool is_cast = std::string_view(text).substr(part.end).starts_with("::");
    if (is_number_hole(part.piece) && !part.piece.is_int && !is_cast && part.location >= 0)
      locations.insert(part.location);
  }
  return locations;
}

std::optional<std::vector<ExecutedSql>> executed_sql(const SqlTexts& texts) {
  std::vector<ExecutedSql> all;
  for (const SqlText& text : texts) {
    if (!add_executed(text, texts.size() > 1, all) || all.size() > most_sql_texts) return std::nullopt;
  }
  const bool is_always_null =
      !all.empty() && std::ranges::count(all, ExecutedSql::Kind::null, &ExecutedSql::kind) == std::ssize(all);
  return is_always_null || std::ranges::any_of(all, &ExecutedSql::runs) ? std::optional(std::move(all))
                                                                        : std::nullopt;
}

std::string place_values(ExecutedSql& executed, const Analysis& sql, bool allows_bounds) {
  const std::vector<Node*> bounds = allows_bounds ? bounds_in(sql) : std::vector<Node*>{};
  const bool has_numbers = std::ranges::any_of(executed.parts, is_number_hole, &ExecutedSql::Part::piece);
  const std::vector<ScannedToken> tokens =
      has_numbers ? scan_tokens(to_server(executed.text)) : std::vector<ScannedToken>{};
  std::string text;
  for (ExecutedSql::Part& part : executed.parts) {
    if (part.piece.kind == Hole::constant || part.piece.kind == Hole::name) continue;
    const int location =
        static_cast<int>(std::string_view(to_server(executed.text.substr(0, part.begin))).size());
    const auto found = std::ranges::find_if(sql.nodes, [&](const LocatedNode* located) {
      const auto* value = NAMING_NODE_AS(Const, located->node);
      return value != nullptr && value->location == location && !holds_names(value->consttype) &&
             (part.piece.kind != Hole::span || value->consttype == INTERVALOID);
    });
    const auto bound = std::ranges::find_if(bounds, [&](Node* node) {
      return IsA(node, A_Const) && castNode(A_Const, node)->location == location;
    });
    if (found != sql.nodes.end() && !(is_number_hole(part.piece) && is_before_alias(tokens, location))) {
      part.location = location;
      text += " value " + std::to_string(found - sql.nodes.begin());
    } else if (bound != bounds.end()) {
      text += " bound " + std::to_string(bound - bounds.begin());
    } else {
      throw Error(sqlstate::feature_not_supported, "a spliced value may be a name");
    }
  }
  return text;
}

}  // namespace naming::pg
