#include "pg/proof/failures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/utf8.hpp"
#include "core/engines/reserved.hpp"
#include "core/rename/left_out.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/checker/row_keys.hpp"
#include "pg/proof/data/label_scan.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/command_words.hpp"
#include "pg/proof/run_time/generated_names.hpp"
#include "pg/proof/run_time/reshaped_tables.hpp"
#include "pg/server/spi.hpp"

namespace naming::pg {
namespace {

constexpr std::string_view undefined_function = "42883";
constexpr std::string_view datatype_mismatch = "42804";
constexpr std::string_view operator_characters = "+-*/<>=~!@#%^&|`?";

/// The parts of the dotted name that starts at `first`. The last is "*" in `t.*`.
std::vector<std::string> dotted_name(const std::vector<Token>& tokens, std::size_t first) {
  std::vector<std::string> parts;
  if (first >= tokens.size() || !tokens[first].is_name()) return parts;
  for (std::size_t i = first; i < tokens.size() && (i == first || tokens[i - 1].is_symbol(".")); i += 2)
    parts.push_back(tokens[i].value);
  return parts;
}

/// The name at the position of a failure, which may be inside a string such as 'picked'::regclass.
std::vector<std::string> name_at_position(const AnalysisFailure& failure) {
  const std::vector<Token> tokens = lex_sql_and_strings(failure.text_at_position);
  if (tokens.empty()) return {};
  const bool is_called =
      tokens.size() > 1 && tokens[1].is_symbol("(") && failure.error.sqlstate() == undefined_function;
  if (tokens[0].kind == TokenKind::word && is_reserved(tokens[0].value) && !is_called) return {};
  if (tokens[0].kind != TokenKind::string) return dotted_name(tokens, 0);
  // The same SQLSTATE stands for a missing role or text search configuration, which is no type.
  const bool is_type =
      std::ranges::any_of(tokens, [](const Token& token) { return token.is_word("regtype"); });
  return failure.error.sqlstate() != sqlstate::undefined_object || is_type ? dotted_name(tokens, 1)
                                                                           : std::vector<std::string>{};
}

/// Before PostgreSQL 17, `gone.id%TYPE` is a syntax error at the percent sign.
bool fails_at_percent_sign(const AnalysisFailure& failure) {
  return failure.error.sqlstate() == sqlstate::syntax_error && failure.text_at_position.starts_with('%');
}

/// Where its strings end then depends on standard_conforming_strings.
bool may_escape_quotes(std::string_view text) { return text.find("\\'") != std::string_view::npos; }

/// In `OVER w` and `FOR UPDATE OF x`, the name must be defined by the statement itself.
bool fails_at_local_name(const AnalysisFailure& failure) {
  const std::size_t offset = failure.statement.rfind(failure.text_at_position);
  if (failure.text_at_position.empty() || offset == std::string::npos) return false;
  const std::vector<Token> before = lex_sql(std::string_view(failure.statement).substr(0, offset));
  const auto follows = [&](std::size_t distance, std::string_view word) {
    return before.size() >= distance && before[before.size() - distance].is_word(word);
  };
  return follows(1, "over") || (follows(1, "of") && (follows(2, "update") || follows(2, "share")));
}

/// Whether a table that the routine creates under a computed name, or an object of it, can get that name.
bool may_compute(const Routine& routine, const std::string& name) {
  const auto fits = [&](const std::string& pattern) {
    return fits_pattern(pattern, name) ||
           (!label_of_generated(name).empty() && fits_pattern(pattern + '_' + pattern_text, name));
  };
  return !routine.knows_executed_commands || std::ranges::any_of(routine.executed_patterns, fits);
}

/// jsonb_build_object() and its kin take a row as well as any other value, but are seldom given one. So they
/// count only if the statement `has_rows`.
bool calls_row_conversion(const std::vector<Token>& tokens, bool has_rows) {
  std::vector<std::string> called;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is_symbol("(") && tokens[i - 1].is_name()) called.push_back(tokens[i - 1].value);
    // The server reads `o.to_json` as `to_json(o)`.
    if (tokens[i - 1].is_symbol(".") && tokens[i].is_name()) called.push_back(tokens[i].value);
  }
  std::erase_if(called, [](const std::string& name) { return !is_ascii(name); });
  return std::ranges::any_of(
      query("SELECT oid FROM pg_proc WHERE proname = ANY ($1::name[]) AND ($2::boolean OR provariadic = 0)",
            {called, has_rows}),
      [](const Row& row) { return converts_rows(row.oid(0)); });
}

/// With a dot, or with a function in FROM.
bool may_take_rows_apart(const std::vector<Token>& tokens) {
  const auto from = std::ranges::find_if(tokens, [](const Token& token) { return token.is_word("from"); });
  return std::ranges::any_of(tokens, [](const Token& token) { return token.is_symbol("."); }) ||
         std::any_of(from, tokens.end(), [](const Token& token) { return token.is_symbol("("); });
}

}  // namespace

bool is_a_fault(const Error& error) {
  const std::string& code = error.sqlstate();
  return (code.starts_with("42") && code != sqlstate::insufficient_privilege) || code.starts_with("22") ||
         code.starts_with("3F");
}

bool is_missing_name(const AnalysisFailure& failure) {
  const std::string& code = failure.error.sqlstate();
  return code == sqlstate::undefined_table || code == sqlstate::undefined_object ||
         code == undefined_function || fails_at_percent_sign(failure);
}

bool fails_on_old_name(const AnalysisFailure& failure, const NameChanges& names) {
  if (failure.text_at_position.empty()) return names.old_name_in_sql(failure.statement).has_value();
  return std::ranges::any_of(name_at_position(failure),
                             [&](const std::string& part) { return names.is_old(part); });
}

std::set<const AnalysisFailure*> failures_off_path(const Routine& routine, const SearchPath& path,
                                                   const BodyDigest& digest, const SearchPaths& paths) {
  const SearchPath wider = paths.with_all_operators(path);
  if (routine.search_path || wider == path || is_fully_read(digest)) return {};
  const BodyDigest other = digest_body(subject_of(routine, routine.body, wider));
  std::set<const AnalysisFailure*> mended;
  const auto compare = [&](const std::optional<AnalysisFailure>& was,
                           const std::optional<AnalysisFailure>& is) {
    if (was && (!is || is->text_at_position != was->text_at_position ||
                is->error.sqlstate() != was->error.sqlstate()))
      mended.insert(&*was);
  };
  compare(digest.failure, other.failure);
  for (std::size_t i = 0; i < std::min(digest.statements.size(), other.statements.size()); ++i)
    compare(digest.statements[i].failure, other.statements[i].failure);
  return mended;
}

std::set<const AnalysisFailure*> failures_of_fallback(const Routine& routine, const SearchPath& path,
                                                      const BodyDigest& digest, const SearchPaths& paths) {
  const SearchPath first = paths.first_choice(routine);
  if (first == path || is_fully_read(digest)) return {};
  const BodyDigest other = digest_body(subject_of(routine, routine.body, first));
  if (other.failure) return {};
  if (digest.failure) return {&*digest.failure};
  std::set<const AnalysisFailure*> failures;
  for (std::size_t i = 0; i < std::min(digest.statements.size(), other.statements.size()); ++i) {
    const std::optional<AnalysisFailure>& failure = digest.statements[i].failure;
    if (failure && !other.statements[i].failure) failures.insert(&*failure);
  }
  return failures;
}

FailureTriage::FailureTriage(const RenameContext& rename, const Namesakes& namesakes,
                             const SearchPaths& paths, const std::vector<Routine>& routines)
    : rename_(rename), namesakes_(namesakes), paths_(paths), label_holders_(names_of_label_holders(rename)) {
  std::vector<TableLink> links;
  for (const Routine& routine : routines) {
    const MadeNames& made = names_made_by(routine);
    for (const std::string& name : made.objects) object_makers_.emplace(name, &routine);
    for (const std::string& name : made.objects) extenders_.emplace(name, &routine);
    for (const std::string& name : made.extended_tables) extenders_.emplace(name, &routine);
    std::ranges::copy(made.links, std::back_inserter(links));
    for (const std::string& name : made.columns) column_makers_.emplace(name, &routine);
    for (const std::string& name : made.trigger_functions) trigger_makers_.emplace(name, &routine);
    if (made.makes_computed_table) table_computers_.emplace("", &routine);
    if (made.makes_unnamed) installers_.emplace("", &routine);
    for (const Reshaping& each : made.reshapings) {
      reshapers_.emplace(each.table, &routine);
      if (each.has_computed_column) column_computers_.emplace(each.table, &routine);
    }
  }
  for (Makers* makers : {&reshapers_, &column_computers_, &extenders_}) add_heirs(*makers, links);
  for (const Row& row :
       query("SELECT * FROM jsonb_to_recordset(nullif(current_setting($1, true), '')::jsonb) "
             "AS (name text, schema text, part_of text) ORDER BY part_of",
             {left_out_setting}))
    left_out_.emplace(row.text(0), LeftOut{row.text(1), row.text(2)});
}

void FailureTriage::add_heirs(Makers& makers, const std::vector<TableLink>& links) {
  std::vector<std::string> names;
  for (const auto& [name, routine] : makers) names.push_back(name);
  Makers more;
  for (const TableLink& heir : find_heirs(names, links)) {
    for (auto [maker, end] = makers.equal_range(heir.parent); maker != end; ++maker)
      more.emplace(heir.child, maker->second);
  }
  makers.merge(more);
}

/// A routine, even the statement's own, for which the server may make up that name: `stage_id_seq` if it
/// creates `stage`.
const Routine* FailureTriage::find_generator(const std::string& name) const {
  if (label_of_generated(name).empty()) return nullptr;
  for (const auto& [table, maker] : extenders_) {
    if (may_be_generated_for(name, table)) return maker;
  }
  return nullptr;
}

/// A name that means something now, or that the statement defines, and that the rename gives to another
/// object.
std::optional<std::string> FailureTriage::find_capture(const std::vector<Token>& tokens,
                                                       const std::multiset<std::string>& made) const {
  const NameChanges& names = rename_.names();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& name = tokens[i].value;
    if (!tokens[i].is_name() || !names.is_new(name)) continue;
    const auto exists = [&](Referent kind) {
      const auto is_of_kind = [&](const Object* object) { return referent_of(*object) == kind; };
      return made.contains(name) || std::ranges::any_of(namesakes_.now(name), is_of_kind);
    };
    const auto is_taken = [&](Referent kind) { return names.is_new(name, kind) && exists(kind); };
    const bool is_called = i + 1 < tokens.size() && tokens[i + 1].is_symbol("(");
    const bool is_field = i > 0 && tokens[i - 1].is_symbol(".") && !is_called;
    const bool meets_built_in = is_called && names.is_new(name, Referent::routine) &&
                                rename_.snapshot().built_in_routines.contains(name);
    const bool hides_function = is_field && names.is_new(name, Referent::column) && exists(Referent::routine);
    // `o.total` is a call if the table lacks that column when the statement runs.
    const bool may_become_call = is_field && names.is_new(name, Referent::routine);
    if (may_become_call || is_taken(Referent::relation) || is_taken(Referent::type) ||
        is_taken(Referent::routine) || meets_built_in || hides_function)
      return fmt::format("has \"{}\", which the rename gives to another object", name);
  }
  return std::nullopt;
}

/// Another routine that may make, as it runs, what the statement lacks.
std::optional<std::string> FailureTriage::find_maker(const FailedStatement& failed) const {
  const auto find = [&](const Makers& makers, const std::string& name) -> const Routine* {
    for (auto [maker, end] = makers.equal_range(name); maker != end; ++maker) {
      if (maker->second != &failed.routine) return maker->second;
    }
    return nullptr;
  };
  const auto created_by = [](const std::string& name, const Routine& maker) {
    return fmt::format("\"{}\" is created by {}", name, spell(*maker.object));
  };
  const auto generated_by = [](const std::string& name, const Routine& maker) {
    return fmt::format("the server may give the name \"{}\" to something that {} creates", name,
                       spell(*maker.object));
  };
  if (const Routine* maker = find(trigger_makers_, failed.routine.object->name))
    return fmt::format("{} creates a trigger that calls it", spell(*maker->object));
  const bool lacks_column = failed.failure.error.sqlstate() == sqlstate::undefined_column;
  const std::vector<std::string> name = missing_name(failed);
  for (const std::string& part : name) {
    if (const Routine* maker = find(lacks_column ? column_makers_ : object_makers_, part))
      return created_by(part, *maker);
  }
  if (const Routine* maker = lacks_column || name.empty() ? nullptr : find_generator(name.back()))
    return generated_by(name.back(), *maker);
  // A column that a command spells out was looked for above. Any other error may come from a column's type.
  const bool lacks_overload =
      failed.failure.error.sqlstate() == undefined_function && !name.empty() &&
      (!namesakes_.now(name.back()).empty() || rename_.snapshot().built_in_routines.contains(name.back()));
  const bool may_lack_shape = !is_missing_name(failed.failure) || name.empty() || lacks_overload;
  std::vector<Token> tokens = lex_sql_and_strings(failed.failure.statement);
  // The error for a field that a record lacks points at no column, and another statement names its table.
  if (lacks_column && name.empty()) {
    for (const Token& token : tokens) {
      if (const Routine* maker = find(column_makers_, token.value)) return created_by(token.value, *maker);
    }
    tokens = lex_sql_and_strings(failed.routine.body);
  }
  tokens.push_back({.kind = TokenKind::word});  // For a table whose name is computed.
  for (const Token& token : may_lack_shape ? tokens : std::vector<Token>{}) {
    const Routine* maker =
        token.is_name() ? find(lacks_column ? column_computers_ : reshapers_, token.value) : nullptr;
    if (maker != nullptr)
      return fmt::format("{}, unless {} changes the table's columns", failed.failure.error.what(),
                         spell(*maker->object));
  }
  // A table that is built again may then have other columns, and a constraint's name has no position.
  const bool lacks_constraint = name.empty() && failed.failure.error.sqlstate() == sqlstate::undefined_object;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool is_key_word = token.kind == TokenKind::word && is_reserved(token.value) &&
                             (i == 0 || !tokens[i - 1].is_symbol("."));
    const bool is_called = i + 1 < tokens.size() && tokens[i + 1].is_symbol("(");
    // A function may be called like some key words, such as LEFT.
    if (!token.is_name() ||
        (is_key_word && !(is_called && rename_.snapshot().built_in_routines.contains(token.value))))
      continue;
    // The table that stands for another routine's has its columns and nothing else.
    const auto is_it = [&](const auto& table) { return table->name == token.value; };
    const bool is_shared = std::ranges::any_of(failed.routine.shared_tables, is_it);
    const Routine* maker = may_lack_shape || is_shared ? find(object_makers_, token.value) : nullptr;
    if (maker == nullptr && lacks_constraint) maker = find(column_makers_, token.value);
    if (maker != nullptr) return created_by(token.value, *maker);
    if (const Routine* generator = lacks_constraint ? find_generator(token.value) : nullptr)
      return generated_by(token.value, *generator);
  }
  const bool lacks_table = failed.failure.error.sqlstate() == sqlstate::undefined_table && name.size() > 1;
  const Routine* maker = lacks_column ? nullptr : find(installers_, "");
  for (const auto& [none, computer] : lacks_table ? table_computers_ : Makers()) {
    if (maker == nullptr && may_compute(*computer, name.back())) maker = computer;
  }
  if (maker != nullptr)
    return fmt::format("{}, unless {} creates what it lacks", failed.failure.error.what(),
                       spell(*maker->object));
  return std::nullopt;
}

/// The schema or extension that has what the statement lacks, on the real server. Where the error points at
/// no name, as for an operator, anything in the statement may be what it lacks.
std::optional<std::string> FailureTriage::find_left_out(const FailedStatement& failed) const {
  const AnalysisFailure& failure = failed.failure;
  const std::string& state = failure.error.sqlstate();
  if (state == datatype_mismatch) {
    // The stub of a type cannot do all that the type can, such as take a subscript.
    for (const Token& word : lex_sql(failure.error.what())) {
      if (const auto type = left_out_.find(word.value); type != left_out_.end()) return type->second.part_of;
    }
  }
  if (left_out_.empty() || !(is_missing_name(failure) || state == sqlstate::undefined_schema))
    return std::nullopt;
  if (const std::vector<std::string> name = missing_name(failed); !name.empty()) {
    for (auto [entry, end] = left_out_.equal_range(name.back()); entry != end; ++entry) {
      if (name.size() == 1 || name[name.size() - 2] == entry->second.schema) return entry->second.part_of;
    }
    // The position of a missing schema, collation or operator class may be that of another name.
    if (state == sqlstate::undefined_table || state == undefined_function) return std::nullopt;
  }
  std::set<std::string> words;
  for (const Token& token : lex_sql_and_strings(failure.statement)) words.insert(token.value);
  // The lexer splits an operator into its characters.
  const std::string_view text = failure.text_at_position;
  const std::string_view symbol = text.substr(0, text.find_first_not_of(operator_characters));
  for (const auto& [name, object] : left_out_) {
    const bool is_operator = name.find_first_not_of(operator_characters) == std::string::npos;
    if (is_operator ? symbol.starts_with(name) : words.contains(name)) return object.part_of;
    if (state == sqlstate::undefined_schema && words.contains(object.schema)) return object.part_of;
  }
  return std::nullopt;
}

std::optional<std::string> FailureTriage::why_it_may_be_misread(const Routine& routine,
                                                                const SearchPath& path) const {
  if (left_out_.empty()) return std::nullopt;
  const ScopedStringSyntax syntax(routine.has_conforming_strings());
  const std::vector<Token> tokens = lex_sql_and_strings(routine.body);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& name = tokens[i].value;
    if (!tokens[i].is_name() || (i > 0 && tokens[i - 1].is_symbol("."))) continue;
    for (auto [entry, end] = left_out_.equal_range(name); entry != end; ++entry) {
      const auto place = std::ranges::find(path, entry->second.schema);
      const auto is_hidden = [&](const Object* object) {
        return object->schema != nullptr && !object->is_part() && namesakes_.is_affected(*object) &&
               std::ranges::find(path, object->schema->name) > place &&
               std::ranges::count(path, object->schema->name) > 0;
      };
      if (std::ranges::any_of(namesakes_.now(name), is_hidden))
        return fmt::format(
            "has \"{}\", which may mean an object of \"{}\", but that is left out of the shadow", name,
            entry->second.part_of);
    }
  }
  return std::nullopt;
}

std::optional<std::string> FailureTriage::why_it_is_affected(
    const std::string& statement, const std::set<std::string>& row_variables) const {
  const NameChanges& names = rename_.names();
  const std::string text = without_key_words(statement, names);
  if (const auto old_name = names.old_name_in_sql(text)) return fmt::format("has \"{}\"", old_name->name);
  if (const auto old_name = may_escape_quotes(text) ? names.old_name_in_text(text) : std::nullopt)
    return fmt::format("has \"{}\"", old_name->name);
  if (auto reason = why_labels_may_reach(text, rename_, label_holders_)) return reason;
  const std::vector<Token> tokens = lex_sql_and_strings(text);
  const bool has_rows = std::ranges::any_of(tokens, [&](const Token& token) {
    return names.has_renamed_columns(token.value) || row_variables.contains(token.value) ||
           object_makers_.contains(token.value);
  });
  if (names.has(Referent::column) && calls_row_conversion(lex_sql_and_strings(statement), has_rows)) {
    return "may convert a row with renamed columns";
  }
  for (const Token& token : tokens) {
    if (!token.is_name() || !names.has_renamed_columns(token.value)) continue;
    if (names.is_mentioned_in(text))
      return fmt::format("reads \"{}\", whose new column names may clash with its own", token.value);
    if (!names_made_by(lex_sql_and_strings(statement)).objects.empty())
      return fmt::format("creates something from \"{}\", whose columns are renamed", token.value);
  }
  return find_capture(tokens, names_made_by(lex_sql_and_strings(statement)).objects);
}

/// A polymorphic argument may be a row with renamed columns, or one that has a column's new name already.
std::optional<std::string> FailureTriage::why_its_argument_is_affected(const Routine& routine,
                                                                       const std::string& statement) const {
  const NameChanges& names = rename_.names();
  if (!names.has(Referent::column) || !OidIsValid(sample_types_for(routine.object->oid).front()))
    return std::nullopt;
  const std::vector<Token> tokens = lex_sql_and_strings(without_key_words(statement, names));
  if (!may_take_rows_apart(tokens) && statement.find("$field$") == std::string::npos) return std::nullopt;
  for (const Token& token : tokens) {
    if (names.is_new(token.value, Referent::column))
      return fmt::format("has \"{}\", which may be a field and is also a column's new name", token.value);
    if (token.is_word("natural")) return "has a NATURAL join, which may compare an argument's columns";
  }
  if (may_copy_several_tables(tokens)) return "creates a table that may get an argument's columns";
  return std::nullopt;
}

std::optional<std::string> FailureTriage::why_it_may_work(const FailedStatement& failed) const {
  const std::string message = failed.failure.error.what();
  if (!is_a_fault(failed.failure.error)) return message;
  if (const std::optional<std::string> part = find_left_out(failed))
    return fmt::format("{}, since \"{}\" is left out of the shadow", message, *part);
  if (OidIsValid(sample_types_for(failed.routine.object->oid).front()))
    return "its polymorphic arguments have no type until it is called";
  if (failed.own_commands_may_mend) {
    // Where no routine is seen to create a missing table, the doubt is where it comes from.
    const std::vector<std::string> table = missing_name(failed);
    const bool has_no_maker = failed.failure.error.sqlstate() == sqlstate::undefined_table &&
                              !table.empty() && !object_makers_.contains(table.back());
    if (auto doubt = has_no_maker ? why_it_may_be_temporary(failed) : std::nullopt) return doubt;
    return message + ", unless the routine's own commands change that";
  }
  if (failed.failure.error.sqlstate() == sqlstate::syntax_error &&
      may_escape_quotes(failed.failure.statement))
    return message + ", unless its caller turns standard_conforming_strings off";
  if (failed.is_caught) return message + ", and the routine handles that error";
  if (std::optional<std::string> maker = find_maker(failed)) return maker;
  if (const Object* column = find_column_off_path(failed))
    return fmt::format("it finds {} only under a search_path that is set nowhere", spell(*column));
  if (!is_missing_name(failed.failure)) return std::nullopt;
  if (paths_.has_closed_schema(failed.path)) return message + " in the schemas that you may use";

  const std::vector<std::string> name = missing_name(failed);
  if (name.empty()) return std::nullopt;
  const Object* elsewhere =
      name.size() == 1 && !failed.routine.search_path ? find_named(name.back(), failed.path, false) : nullptr;
  if (elsewhere == nullptr) return std::nullopt;
  return fmt::format("it finds {} only under a search_path that is set nowhere", spell(*elsewhere));
}

std::optional<std::string> FailureTriage::why_it_may_be_temporary(const FailedStatement& failed) const {
  const Error& error = failed.failure.error;
  const std::vector<std::string> name = missing_name(failed);
  if (name.size() > 1 && name[name.size() - 2] == "pg_temp")
    return fmt::format("{}, but the application may create it in pg_temp", error.what());
  if (name.empty() && is_missing_name(failed.failure)) {
    // The name is in a string that is not read here, as in '{picked}'::regclass[].
    const std::vector<Token> tokens = lex_sql(failed.failure.text_at_position);
    if (!tokens.empty() && tokens.front().kind == TokenKind::string)
      return fmt::format("{}, but the application may create it", error.what());
  }
  const bool misses_table_or_type = error.sqlstate() == sqlstate::undefined_table ||
                                    error.sqlstate() == sqlstate::undefined_object ||
                                    fails_at_percent_sign(failed.failure);
  if (!misses_table_or_type || name.size() != 1 || fails_at_local_name(failed.failure)) return std::nullopt;
  return fmt::format("\"{}\" does not exist, but may be a temporary table that the application creates",
                     name.front());
}

const Object* FailureTriage::find_new_target(const FailedStatement& failed) const {
  const std::vector<std::string> name = missing_name(failed);
  if (name.size() != 1 || failed.failure.error.sqlstate() != sqlstate::undefined_table) return nullptr;
  const Renames& renames = rename_.renames();
  for (const Object* object : namesakes_.afterwards(name.front())) {
    if (!object->is_relation() || !renames.is_touched(*object)) continue;
    const Object& schema = *renames.schema_of(*object);
    // Under its own path, the checker finds that the statement comes to life.
    if (std::ranges::count(failed.path, schema.name) == 0 &&
        paths_.fallback_schemas_afterwards(failed.routine).contains(renames.name_of(schema)))
      return object;
  }
  return nullptr;
}

/// The errors of %TYPE and %ROWTYPE have no position at the table. So for them this is the first table,
/// before either, that is not on the path.
std::vector<std::string> FailureTriage::missing_name(const FailedStatement& failed) const {
  if (!failed.failure.text_at_position.empty() && !fails_at_percent_sign(failed.failure))
    return name_at_position(failed.failure);
  const std::vector<Token> tokens = lex_sql(failed.failure.statement);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    std::vector<std::string> name =
        tokens[i - 1].is_symbol(".") ? std::vector<std::string>{} : dotted_name(tokens, i);
    const std::size_t word = i + 2 * name.size();
    if (name.empty() || word >= tokens.size() || !tokens[word - 1].is_symbol("%")) continue;
    if (tokens[word].is_word("type")) name.pop_back();
    if (name.empty() || !(tokens[word].is_word("type") || tokens[word].is_word("rowtype"))) continue;
    const SearchPath path = name.size() > 1 ? SearchPath{name[name.size() - 2]} : failed.path;
    // The snapshot leaves this schema out, so its views would look missing.
    if (path == SearchPath{"information_schema"}) continue;
    if (find_named(name.back(), path, true) == nullptr &&
        !rename_.snapshot().built_in_relations.contains(name.back()))
      return name;
  }
  return {};
}

/// The column that the statement lacks, if another schema has it in a table with the name of the statement's.
const Object* FailureTriage::find_column_off_path(const FailedStatement& failed) const {
  const std::vector<std::string> name = missing_name(failed);
  if (failed.routine.search_path || name.empty() ||
      failed.failure.error.sqlstate() != sqlstate::undefined_column)
    return nullptr;
  const std::vector<Token> tokens = lex_sql_and_strings(failed.failure.statement);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (!tokens[i].is_name() || tokens[i - 1].is_symbol(".")) continue;
    for (const Object* table : namesakes_.now(tokens[i].value)) {
      if (!table->is_table_or_view() || std::ranges::count(failed.path, table->schema->name) > 0) continue;
      for (const Object* column : table->columns) {
        if (column != nullptr && column->name == name.back()) return column;
      }
    }
  }
  return nullptr;
}

/// An object of that name whose schema is on `path`, or is not.
const Object* FailureTriage::find_named(const std::string& name, const SearchPath& path,
                                        bool is_on_path) const {
  for (const Object* object : namesakes_.now(name)) {
    if (object->schema == nullptr || object->is_part()) continue;
    if ((std::ranges::count(path, object->schema->name) > 0) == is_on_path) return object;
  }
  return nullptr;
}

}  // namespace naming::pg
