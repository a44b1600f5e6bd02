#include "pg/application/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "core/sql/lexer.hpp"
#include "pg/proof/checker/lookups.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/run_time_scan.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/namespace.h"
#include "parser/parser.h"
}

namespace naming::pg {
namespace {

bool has_failed(const StatementDigest& statement) { return statement.failure.has_value(); }

/// Whether the command fails for want of `name`, and does not define it or do without it.
bool needs(const Command& command, const AbsentName& name) {
  const auto is_its_table = [&](const RangeVar* table) {
    return name.kind == Kind::table && !OidIsValid(relation_at(table, command));
  };
  switch (nodeTag(command.tree)) {
    case T_LockStmt:
    case T_TruncateStmt:
    case T_CopyStmt:
    case T_VacuumStmt:
    case T_RefreshMatViewStmt:
    case T_ReindexStmt:
    case T_ClusterStmt:
    case T_GrantStmt:
    case T_CommentStmt:
      return true;
    case T_DropStmt:
      return !castNode(DropStmt, command.tree)->missing_ok;
    case T_AlterSeqStmt:
      return !castNode(AlterSeqStmt, command.tree)->missing_ok;
    case T_AlterTableStmt:
      return is_its_table(castNode(AlterTableStmt, command.tree)->relation) &&
             !castNode(AlterTableStmt, command.tree)->missing_ok;
    case T_IndexStmt:
      return is_its_table(castNode(IndexStmt, command.tree)->relation) || name.kind == Kind::column;
    default:
      return false;
  }
}

/// The checker leaves the whole of these commands unread if it does not find their table.
std::optional<std::string> missing_table(const Command& command) {
  const RangeVar* table = nullptr;
  if (const auto* trigger = NAMING_NODE_AS(CreateTrigStmt, command.tree)) table = trigger->relation;
  const auto* renaming = NAMING_NODE_AS(RenameStmt, command.tree);
  if (renaming != nullptr && renaming->renameType == OBJECT_COLUMN && !renaming->missing_ok)
    table = renaming->relation;
  if (table == nullptr || !command.references.empty() ||
      OidIsValid(guard([&] { return RangeVarGetRelid(table, NoLock, true); })))
    return std::nullopt;
  return from_server(table->relname);
}

/// A command on columns does not fail without its table if it has IF EXISTS, or if there is no pg_temp yet.
bool does_without_its_table(const Command& command) {
  const RangeVar* table = nullptr;
  if (const auto* alter = NAMING_NODE_AS(AlterTableStmt, command.tree)) table = alter->relation;
  if (const auto* index = NAMING_NODE_AS(IndexStmt, command.tree)) table = index->relation;
  if (const auto* copy = NAMING_NODE_AS(CopyStmt, command.tree)) table = copy->relation;
  const auto* renaming = NAMING_NODE_AS(RenameStmt, command.tree);
  if (renaming != nullptr && renaming->renameType == OBJECT_COLUMN) table = renaming->relation;
  return table != nullptr && !OidIsValid(relation_at(table, command)) &&
         !OidIsValid(guard([&] { return RangeVarGetRelid(table, NoLock, true); }));
}

/// Those that the checker can analyse have a star in their place.
int count_unread_arguments(const Command& command) {
  const auto* execute = NAMING_NODE_AS(ExecuteStmt, command.tree);
  return static_cast<int>(std::ranges::count_if(elements<Node>(execute != nullptr ? execute->params : NIL),
                                                [](const Node* each) { return !IsA(each, A_Star); }));
}

void note_own_tables(const Command& command, const ScratchTables& scratch, StatementReading& reading) {
  if (command.created) {
    reading.created_table = command.created->name;
    reading.keeps_existing_table = command.created->if_not_exists;
  }
  if (command.layout != nullptr) {
    if (!command.created) reading.altered_table = scratch.name_of(command.layout->table);
    reading.sequences = scratch.sequences_of(command.layout->table);
  }
  const auto* trigger = NAMING_NODE_AS(CreateTrigStmt, command.tree);
  const Oid table = trigger != nullptr ? relation_at(trigger->relation, command) : InvalidOid;
  if (scratch.contains(table)) reading.triggered_table = scratch.name_of(table);
}

void note_absent_names(const Analysis& sql, StatementReading& reading) {
  for (const Command& command : sql.commands) {
    reading.is_drop = IsA(command.tree, DropStmt);
    reading.misses_table = does_without_its_table(command);
    reading.absent_names += count_unread_arguments(command);
    if (const auto table = missing_table(command)) {
      reading.failure = {
          Error(sqlstate::undefined_table, fmt::format("relation \"{}\" does not exist", *table)), "",
          sql.text};
    }
    for (const AbsentName& name : command.absent_names) {
      ++reading.absent_names;
      if (reading.failure || !needs(command, name)) continue;
      const bool is_table = name.kind == Kind::table;
      reading.failure = {Error(is_table ? sqlstate::undefined_table : sqlstate::undefined_object,
                               fmt::format("{} \"{}\" does not exist",
                                           is_table ? "relation" : to_string(name.kind), name.name)),
                         "", sql.text};
    }
  }
  for (const LocatedNode* located : sql.nodes) {
    const std::optional<Lookup> lookup = as_lookup(located->node);
    if (lookup && lookup->is_constant && !OidIsValid(look_up(located->node, *lookup, sql.server_text)))
      ++reading.absent_names;
  }
}

/// The offsets at which the server's parser ends the statements of a text, in its encoding. Only it knows the
/// semicolons inside CREATE RULE and BEGIN ATOMIC.
std::vector<std::size_t> ends_of_statements(const std::string& text, const SettingValues& settings) {
  std::vector<std::size_t> ends;
  in_sandbox("pg_catalog", settings, [&] {
    try_to_analyse(text, [&] {
      const std::string_view source = to_server(text);
      std::size_t counted = 0;
      for (const RawStmt* raw :
           elements<RawStmt>(guard([&] { return raw_parser(source.data(), RAW_PARSE_DEFAULT); }))) {
        if (raw->stmt_len == 0) break;
        const std::size_t end = raw->stmt_location + raw->stmt_len;
        ends.push_back((ends.empty() ? 0 : ends.back()) +
                       from_server(source.substr(counted, end - counted)).size());
        counted = end;
      }
    });
  });
  return ends;
}

/// The protocol counts parameters in 16 bits, and the analyser makes room for the highest number.
void check_parameter(const Token& token) {
  const std::string_view digits = std::string_view(token.value).substr(1);
  constexpr std::string_view highest = "65535";
  const bool is_too_high =
      digits.size() != highest.size() ? digits.size() > highest.size() : digits > highest;
  if (is_too_high)
    throw Error(sqlstate::program_limit_exceeded, fmt::format("it has a parameter beyond ${}", highest));
}

}  // namespace

StatementReading read_statement(const Subject& subject, std::vector<Observer*> observers) {
  StatementReading reading;
  std::optional<std::string> block;
  AnalysisVisitor absent([&](const StatementContext& context, const Analysis& sql) {
    for (const Command& command : sql.commands) note_own_tables(command, context.scratch, reading);
    note_absent_names(sql, reading);
    reading.set_paths = paths_set_by(sql);
    if (!sql.commands.empty()) block = plpgsql_block(sql.commands.front());
  });
  observers.push_back(&absent);
  reading.digest = digest_body(subject, observers);
  if (reading.digest.failure) {
    reading.failure = reading.digest.failure;
  } else if (reading.digest.statements.size() != 1) {
    reading.digest.statements.clear();
    reading.failure = {Error(sqlstate::syntax_error, "it is not a statement")};
  } else if (reading.digest.statements.front().failure) {
    reading.failure = reading.digest.statements.front().failure;
  }
  if (!block) return reading;
  // A statement of a DO block that fails may never be reached.
  const BodyDigest code = digest_body({.text = *block,
                                       .search_path = subject.search_path,
                                       .settings = subject.settings,
                                       .is_plpgsql = true,
                                       .preamble = subject.preamble});
  reading.absent_names =
      code.failure ? INT_MAX : static_cast<int>(std::ranges::count_if(code.statements, has_failed));
  return reading;
}

bool do_the_same(const BodyDigest& before, const BodyDigest& after, Compared compared) {
  const auto different = differences(before, after, compared);
  return different && different->empty() && std::ranges::none_of(after.statements, has_failed);
}

std::vector<TextRange> split_statements(const std::string& text, const SettingValues& settings) {
  std::vector<Token> tokens = lex_sql(text);
  const auto is_semicolon = [](const Token& token) { return token.is_symbol(";"); };
  while (!tokens.empty() && is_semicolon(tokens.back())) tokens.pop_back();
  std::vector<std::size_t> ends;
  if (std::ranges::any_of(tokens, is_semicolon)) ends = ends_of_statements(text, settings);
  ends.push_back(text.size());

  std::vector<TextRange> ranges;
  auto end = ends.begin();
  bool is_open = false;
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::parameter) check_parameter(token);
    for (; token.begin >= *end; ++end) is_open = false;
    if (!is_open && is_semicolon(token)) continue;
    if (!std::exchange(is_open, true)) ranges.push_back({token.begin});
    ranges.back().end = token.end;
  }
  if (ranges.empty()) ranges.push_back({0, text.size()});
  return ranges;
}

}  // namespace naming::pg
