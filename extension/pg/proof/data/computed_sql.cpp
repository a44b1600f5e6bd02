#include "pg/proof/data/computed_sql.hpp"

#include <algorithm>
#include <span>

#include "pg/proof/checker/texts.hpp"
#include "pg/server/spi.hpp"

namespace naming::pg::flow {
namespace {

constexpr std::string_view holders_query = R"(
  WITH RECURSIVE holder (class, id) AS (
    SELECT 'pg_class'::regclass::oid, unnest($1::oid[]) UNION SELECT 'pg_type'::regclass::oid, unnest($2::oid[])
    UNION SELECT classid, objid FROM holder JOIN pg_depend ON (refclassid, refobjid) = (class, id)
    WHERE classid IN ('pg_class'::regclass, 'pg_type'::regclass) AND (deptype = 'i' OR refclassid = 'pg_type'::regclass))
  SELECT relname FROM holder JOIN pg_class c ON (c.tableoid, c.oid) = (class, id)
  UNION SELECT typname FROM holder JOIN pg_type t ON (t.tableoid, t.oid) = (class, id))";

/// An immutable function reads no catalog. One for JSON or XML may still make keys of a row's columns.
constexpr std::string_view pure_functions_query = R"(
  SELECT proname FROM pg_proc WHERE oid < 16384 AND proname !~ 'json|xml' AND pronamespace = 'pg_catalog'::regnamespace
  GROUP BY proname HAVING bool_and(provolatile = 'i'))";

/// Other built-in functions that make nothing of names. Some are also types, or usual names of columns.
constexpr std::string_view nameless_functions[] = {"age",
                                                   "clock_timestamp",
                                                   "date",
                                                   "date_part",
                                                   "date_trunc",
                                                   "extract",
                                                   "gen_random_uuid",
                                                   "generate_series",
                                                   "interval",
                                                   "length",
                                                   "name",
                                                   "now",
                                                   "numeric",
                                                   "pg_column_size",
                                                   "random",
                                                   "text",
                                                   "time",
                                                   "timestamp",
                                                   "timestamptz",
                                                   "timezone",
                                                   "to_char",
                                                   "to_date",
                                                   "to_timestamp",
                                                   "varchar"};

/// `at` may lie outside the tokens, also by wrapping around.
bool has_word_at(const std::vector<Token>& tokens, std::size_t at,
                 std::initializer_list<std::string_view> words) {
  return at < tokens.size() &&
         std::ranges::any_of(words, [&](std::string_view word) { return tokens[at].is_word(word); });
}

bool has_symbol_at(const std::vector<Token>& tokens, std::size_t at, std::string_view symbol) {
  return at < tokens.size() && tokens[at].is_symbol(symbol);
}

bool has_word_anywhere(const std::vector<Token>& tokens, std::string_view word) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.is_word(word); });
}

bool is_grant(const std::vector<Token>& tokens) { return has_word_at(tokens, 0, {"grant", "revoke"}); }

bool is_upkeep(const std::vector<Token>& tokens) {
  return has_word_at(tokens, 0, {"analyze", "cluster", "lock", "refresh", "reindex", "truncate"}) ||
         (has_word_at(tokens, 0, {"drop"}) && has_word_at(tokens, 1, {"table", "index", "view", "sequence"}));
}

/// Whether it is a CREATE, ALTER or DROP of one of these kinds of object.
bool is_command_on(const std::vector<Token>& tokens, std::initializer_list<std::string_view> kinds) {
  std::size_t kind = 1;
  while (has_word_at(tokens, kind, {"or", "replace", "unique", "unlogged", "temp", "temporary"})) ++kind;
  return has_word_at(tokens, 0, {"create", "alter", "drop"}) && has_word_at(tokens, kind, kinds);
}

bool creates_routine(const std::vector<Token>& tokens) {
  return has_word_at(tokens, 0, {"create"}) && is_command_on(tokens, {"function", "procedure"});
}

/// One statement of a kind that is understood. A NATURAL join uses columns without naming them.
bool is_known_statement(const std::vector<Token>& tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].is_symbol(";") || tokens[i].is_word("natural")) return false;
  }
  return is_upkeep(tokens) || is_grant(tokens) || creates_routine(tokens) ||
         has_word_at(tokens, 0, {"select", "insert", "update", "delete", "with"}) ||
         is_command_on(tokens, {"table", "index", "sequence", "trigger", "schema"}) ||
         (has_word_at(tokens, 0, {"drop"}) && is_command_on(tokens, {"function", "procedure"}));
}

/// The code of the routine that a statement creates. Nothing if it may get at a name without spelling it.
std::optional<std::vector<Token>> code_of(const std::vector<Token>& tokens) {
  std::vector<Token> code;
  bool has_known_language = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    has_known_language = has_known_language ||
                         (tokens[i].is_word("language") && has_word_at(tokens, i + 1, {"sql", "plpgsql"}));
    // Such a hole could end the string that the code is in.
    if (tokens[i].value.find_first_of({any_text, whole_name}) != std::string::npos) return std::nullopt;
    if (tokens[i].kind == TokenKind::string)
      std::ranges::move(lex_sql(tokens[i].value), std::back_inserter(code));
  }
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool reads_trigger =
        code[i].value.starts_with("tg_") && !has_word_at(code, i, {"tg_op", "tg_when", "tg_level"});
    const bool starts_block = code[i].is_word("do") && !has_word_at(code, i + 1, {"update", "nothing"});
    if (reads_trigger || starts_block ||
        has_word_at(code, i,
                    {"execute", "create", "natural", "diagnostics", "sqlerrm", "explain", "show", "copy"}))
      return std::nullopt;
  }
  return has_known_language ? std::optional(std::move(code)) : std::nullopt;
}

/// A parameter may be a row, unless it is compared, cast or used as a count.
bool may_be_row(const std::vector<Token>& tokens, std::size_t at) {
  if (tokens[at].kind != TokenKind::parameter) return false;
  return !has_symbol_at(tokens, at - 1, "=") && !has_symbol_at(tokens, at - 1, "<") &&
         !has_symbol_at(tokens, at - 1, ">") && !has_symbol_at(tokens, at + 1, "::") &&
         !has_word_at(tokens, at - 1, {"limit", "offset"}) && !has_word_at(tokens, at - 2, {"any", "all"});
}

/// Whether the names of columns that it does not spell can end up in its result, or in a table that it makes.
bool may_show_columns(const std::vector<Token>& tokens) {
  if (has_word_at(tokens, 0, {"insert", "update", "delete"})) return has_word_anywhere(tokens, "returning");
  const bool only_counts = has_word_at(tokens, 0, {"select"}) && has_word_at(tokens, 1, {"count"}) &&
                           has_symbol_at(tokens, 3, "*") && has_word_at(tokens, 5, {"from"});
  return !only_counts && !is_upkeep(tokens) && !is_grant(tokens) && !has_word_at(tokens, 0, {"drop"});
}

/// The position of the keyword that comes before a name, its schema, ONLY, and IF [NOT] EXISTS.
std::size_t keyword_before(const std::vector<Token>& tokens, std::size_t at) {
  if (has_symbol_at(tokens, at - 1, ".")) at -= 2;
  while (has_word_at(tokens, at - 1, {"only", "if", "not", "exists", "concurrently"})) --at;
  return at - 1;
}

/// Whether only a relation's name can follow the keyword. FROM also comes in extract() and IS DISTINCT FROM.
bool introduces_relation(const std::vector<Token>& tokens, std::size_t keyword) {
  if (keyword == 0) return has_word_at(tokens, 0, {"update"}) || is_upkeep(tokens);
  if (is_grant(tokens)) return has_word_at(tokens, keyword, {"on", "table", "sequence"});
  // These are reserved, or stand where no column can.
  if (has_word_at(tokens, keyword, {"table", "into", "join"})) return true;
  if (has_word_at(tokens, keyword, {"index", "view", "sequence"}))
    return keyword <= 2 && has_word_at(tokens, 0, {"create", "alter", "drop", "refresh", "reindex"});
  if (has_word_at(tokens, keyword, {"partition"}))
    return has_word_at(tokens, keyword - 1, {"attach", "detach"});
  if (has_word_at(tokens, keyword, {"of"})) return has_word_at(tokens, keyword - 1, {"partition"});
  if (!has_word_at(tokens, keyword, {"from"}) || has_word_at(tokens, keyword - 1, {"distinct"})) return false;
  int depth = 0;
  for (std::size_t i = 0; i < keyword; ++i)
    depth += int{tokens[i].is_symbol("(")} - int{tokens[i].is_symbol(")")};
  return depth == 0;
}

bool starts_roles(const Token& token) { return token.is_word("to") || token.is_word("from"); }

/// Whether only a role can stand there, or the key word before the roles.
bool is_role_at(const std::vector<Token>& tokens, std::size_t at) {
  return is_grant(tokens) && std::ranges::any_of(std::span(tokens).first(at + 1), starts_roles);
}

/// The position of what a GRANT or REVOKE is on, if only key words come before that; otherwise 0.
std::size_t after_privileges(const std::vector<Token>& tokens) {
  std::size_t at = 1;
  while (has_symbol_at(tokens, at, ",") ||
         has_word_at(tokens, at,
                     {"all", "privileges", "usage", "create", "select", "insert", "update", "delete",
                      "truncate", "references", "trigger", "execute"}))
    ++at;
  if (!is_grant(tokens) || !has_word_at(tokens, at, {"on"}) || at + 2 >= tokens.size()) return 0;
  const bool is_on_schema =
      has_word_at(tokens, at + 1, {"schema"}) && tokens[at + 2].is_name() && !starts_roles(tokens[at + 2]);
  return at + (is_on_schema ? 2 : 1);
}

bool is_schema_at(const std::vector<Token>& tokens, std::size_t at) {
  const std::size_t keyword = keyword_before(tokens, at);
  return has_word_at(tokens, keyword, {"schema"}) && !has_symbol_at(tokens, at - 1, ".") &&
         !has_symbol_at(tokens, at + 1, ".") &&
         (is_grant(tokens) || (keyword == 1 && is_command_on(tokens, {"schema"})));
}

/// Whether the statement does the same to a table whatever that is called. A stand-in can block a DROP.
bool suits_any_table(const std::vector<Token>& tokens) {
  if (has_word_at(tokens, 0, {"alter"})) {
    std::size_t action = 2;
    while (has_word_at(tokens, action, {"if", "exists", "only"})) ++action;
    action += has_symbol_at(tokens, action + 1, ".") ? 3 : 1;
    return has_word_at(tokens, action, {"enable", "disable", "force", "owner", "restart"}) &&
           std::ranges::none_of(tokens, [](const Token& token) { return token.is_symbol(","); });
  }
  return !may_show_columns(tokens) && !has_word_at(tokens, 0, {"drop", "insert", "update"});
}

bool fits_any(const std::string& name, const std::set<std::string>& names) {
  if (!has_hole(name)) return names.contains(name);
  return std::ranges::any_of(names, [&](const std::string& each) { return fits(name, each); });
}

/// "$user" on a path stands for the schema with the name of a role.
bool is_role(const std::string& name) {
  return !query("SELECT FROM pg_roles WHERE rolname = $1", {name}).empty();
}

/// Whether a schema that gets this name may thereby come onto a search path.
bool may_join_a_path(const std::string& name, const SchemaSnapshot& snapshot) {
  const auto has_it = [&](const std::vector<std::string>& path) {
    return std::ranges::count(path, name) > 0;
  };
  return name == "public" || is_role(name) || has_it(snapshot.default_search_path) ||
         std::ranges::any_of(snapshot.search_path_settings, has_it, &SearchPathSetting::schemas);
}

}  // namespace

void ComputedSql::survey() {
  is_surveyed_ = true;
  const SchemaSnapshot& snapshot = rename_.snapshot();
  routines_.insert(snapshot.built_in_routines.begin(), snapshot.built_in_routines.end());
  for (const std::string_view name : nameless_functions) routines_.erase(std::string(name));
  for (const Row& row : query(pure_functions_query)) routines_.erase(row.text(0));
  std::set<const Object*> holders;
  for (const Object& object : snapshot.objects()) {
    if (object.kind == Kind::routine) routines_.insert(object.name);
    if (!rename_.renames().is_renamed(object)) continue;
    if (object.kind == Kind::schema) {
      renames_schema_ = true;
      changes_paths_ = changes_paths_ || object.name == "public" || is_role(object.name) ||
                       may_join_a_path(rename_.renames().name_of(object), snapshot);
    }
    const bool is_value = object.kind == Kind::enum_value;
    if (is_value || object.kind == Kind::column) holders.insert(object.parent);
    changes_labels_ = changes_labels_ || is_value;
  }
  std::vector<std::string> relations;
  std::vector<std::string> types;
  for (const Object* holder : holders) {
    // A composite type has an OID in both catalogs.
    if (holder->is_relation()) relations.push_back(std::to_string(holder->oid));
    if (holder->kind == Kind::type) types.push_back(std::to_string(holder->oid));
  }
  for (const Row& row : query(holders_query, {relations, types})) rows_.insert(row.text(0));
}

/// Whether the statement can use a table or row in which a column is renamed.
bool ComputedSql::may_use_changed_rows(const std::vector<Token>& tokens) const {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (may_be_row(tokens, i) || (tokens[i].is_name() && fits_any(tokens[i].value, rows_))) return true;
    std::string name = tokens[i].value;
    std::ranges::replace_if(
        name,
        [](char c) {
          return has_hole({&c, 1});
        },
        pattern_text);
    const auto may_be_it = [&](const std::string& table) { return may_share_name(name, table); };
    if (tokens[i].is_name() && std::ranges::any_of(made_tables_, may_be_it)) return true;
  }
  return false;
}

bool ComputedSql::name_may_reach(const std::vector<Token>& tokens, std::size_t at, const Exposure& exposure) {
  const std::string& name = tokens[at].value;
  const SchemaSnapshot& snapshot = rename_.snapshot();
  // Without quotes, an unknown text may be any SQL.
  if (tokens[at].kind == TokenKind::word && name.find(any_text) != std::string::npos) return true;
  const bool may_change = exposure.has_changing_name && name.find(whole_name) != std::string::npos;
  if (!exposure.is_code && !may_change &&
      (is_role_at(tokens, at) || (is_schema_at(tokens, at) && !names_.has_moves() && !renames_schema_)))
    return false;
  // This function needs no brackets.
  if (renames_schema_ && tokens[at].is_word("current_schema")) return true;
  if (snapshot.built_in_relations.contains(name) || name == "information_schema" ||
      (name.starts_with("reg") && snapshot.built_in_types.contains(name)))
    return true;

  const std::size_t keyword = keyword_before(tokens, at);
  const bool is_relation = !exposure.is_code && introduces_relation(tokens, keyword);
  const bool is_source = !is_relation || has_word_at(tokens, keyword, {"from", "join"});
  // t.f is a call too, if t has no such column.
  const bool may_be_call = (is_source && has_symbol_at(tokens, at + 1, "(")) ||
                           (!is_relation && has_symbol_at(tokens, at - 1, "."));
  const bool is_defined = has_word_at(tokens, keyword, {"function", "procedure"}) && !exposure.is_code &&
                          is_command_on(tokens, {"function", "procedure"});
  if (may_be_call && !is_defined && fits_any(name, routines_)) return true;
  // json_array and its kin belong to the grammar, so the catalog has no such functions.
  if (is_source && name.starts_with("json_") && has_symbol_at(tokens, at + 1, "(")) return true;

  // A name that the server supplies is the new one after the rename.
  if (name.find(whole_name) != std::string::npos) {
    if (name.size() == 1 && is_relation && exposure.has_only_tables && suits_any_table(tokens) &&
        (!changes_labels_ || is_upkeep(tokens)))
      return false;
    if (exposure.has_changing_name) return true;
  }

  constexpr Kinds no_relations = only(Referent::column) | only(Referent::routine) | only(Referent::trigger);
  for (const Change* change : names_.of(is_relation ? all_kinds & ~no_relations : all_kinds)) {
    // A column's new name means something new only where its table is in reach.
    const bool may_be_new = change->kind != Referent::column || exposure.uses_changed_rows;
    if (fits(name, change->before) || (may_be_new && fits(name, change->after))) return true;
  }
  const bool is_new = is_relation && has_word_at(tokens, 0, {"create"}) && keyword <= 2;
  if (is_new || !(exposure.shows_columns || (changes_labels_ && !is_upkeep(tokens)))) return false;
  const auto may_be_it = [&](const std::string& relation) { return fits(name, relation); };
  return fits_any(name, rows_) ||
         (has_hole(name) && std::ranges::any_of(snapshot.built_in_relations, may_be_it));
}

/// Whether the piece is the name of a table from the server, spelt so that SQL finds that table again.
bool ComputedSql::finds_table(const Piece& piece) {
  const auto is_of_table = [](const Change& change) {
    return change.kind == Referent::relation || change.kind == Referent::schema;
  };
  // The name of an index is also that of its constraint.
  constexpr Kinds tables = only(Referent::relation) | only(Referent::schema);
  const Source& source = *piece.source;
  const bool names_tables =
      source.is_identity ||
      (source.kinds != 0
           ? (source.kinds & tables) != 0 && (source.kinds & ~tables & ~only(Referent::constraint)) == 0
           : source.wording == Wording::spelt || !source.changes.empty());
  if (outline({{piece}})[0] != whole_name || !names_tables) return false;
  // A name that is not spelt with its schema no longer finds a table that moves.
  return source.wording == Wording::spelt ||
         (std::ranges::all_of(source.changes, is_of_table) && !names_.has_moves());
}

bool ComputedSql::may_reach(const Text& text) {
  const auto is_unclear = [&](const Piece& piece) {
    // An outline does not show how quoting escapes these.
    const bool is_escaped =
        piece.quotes == Piece::Quotes::string && piece.text.find_first_of("'\\") != std::string::npos;
    return is_escaped || piece.is_cut || piece.is_buried || !piece.label.empty() ||
           piece.kind == Piece::Kind::object || (names_.changes(piece) && !finds_table(piece));
  };
  if (text.is_loose || std::ranges::any_of(text.pieces, is_unclear)) return true;
  const std::string sql = outline(text);
  // A hole could end a comment that it is in.
  if (std::ranges::any_of(comments_in(sql), has_hole) || std::ranges::count(sql, '"') % 2 != 0) return true;
  const std::vector<Token> tokens = lex_sql(sql);
  if (!is_known_statement(tokens)) return true;
  // A privilege or a role may be called like something that is renamed.
  const auto roles = is_grant(tokens) ? std::ranges::find_if(tokens, starts_roles) : tokens.end();
  const std::size_t first = after_privileges(tokens);
  const std::size_t begin = first != 0 ? tokens[first].begin : 0;
  const std::size_t end = roles != tokens.end() ? roles->begin : sql.size();
  const Piece objects{.kind = Piece::Kind::constant, .text = sql.substr(begin, end - begin)};
  if (text.has(Piece::Kind::constant) && names_.held_by(Text{{objects}})) return true;
  const std::optional<std::vector<Token>> code =
      creates_routine(tokens) ? code_of(tokens) : std::vector<Token>{};
  if (!code) return true;
  const bool uses_changed_rows = may_use_changed_rows(tokens) || may_use_changed_rows(*code);
  const bool has_changing_name =
      std::ranges::any_of(text.pieces, [&](const Piece& piece) { return names_.changes(piece); });
  const bool has_only_tables = std::ranges::all_of(
      text.pieces, [&](const Piece& piece) { return piece.kind != Piece::Kind::name || finds_table(piece); });
  return may_reach(tokens, {may_show_columns(tokens), uses_changed_rows, has_changing_name, has_only_tables,
                            false}) ||
         may_reach(*code, {true, uses_changed_rows, has_changing_name, has_only_tables, true});
}

bool ComputedSql::may_reach(const std::vector<Token>& tokens, const Exposure& exposure) {
  for (std::size_t i = exposure.is_code ? 0 : after_privileges(tokens); i < tokens.size(); ++i) {
    // In quotes, a name from the server is data, or a part of another name.
    if (tokens[i].kind != TokenKind::word && exposure.has_changing_name &&
        tokens[i].value.find(whole_name) != std::string::npos)
      return true;
    if (tokens[i].is_name() && name_may_reach(tokens, i, exposure)) return true;
    if (tokens[i].kind == TokenKind::parameter && changes_labels_) return true;
    if (exposure.shows_columns && may_be_row(tokens, i)) return true;
  }
  return false;
}

bool ComputedSql::may_reach(const std::vector<const Value*>& inputs) {
  if (!is_surveyed_) survey();
  if (inputs.front()->empty() || changes_paths_) return true;
  const auto bears_name = [&](const Piece& piece) {
    return piece.kind == Piece::Kind::object || names_.changes(piece);
  };
  for (std::size_t i = 1; i < inputs.size(); ++i) {
    for (const Text& value : *inputs[i]) {
      if (std::ranges::any_of(value.pieces, bears_name) || names_.held_by(value)) return true;
    }
  }
  return std::ranges::any_of(*inputs.front(), [&](const Text& text) { return may_reach(text); });
}

}  // namespace naming::pg::flow
