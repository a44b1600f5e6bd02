#include "pg/proof/run_time/own_commands.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/engines/reserved.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "tcop/utility.h"
}

namespace naming::pg {
namespace {

/// These change nothing that the analyser looks at, but for the name of a new index.
constexpr std::array commands_without_effect{T_IndexStmt,          T_CommentStmt,  T_GrantStmt,
                                             T_RefreshMatViewStmt, T_AlterSeqStmt, T_ReindexStmt,
                                             T_ClusterStmt};
constexpr std::array reshaping_subcommands{AT_AddColumn, AT_DropColumn, AT_AlterColumnType};

}  // namespace

void OwnCommands::see_body(const Body& body) {
  const std::vector<BodyStatement>& statements = body.statements();
  std::set<int> typed;  // The hidden variable of a CASE has the type of its value.
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const auto is_typed = [&](int variable) { return typed.contains(variable); };
    if (body.records_in(i).empty() && std::ranges::none_of(body.variables_in(i), is_typed)) continue;
    record_readers_.insert(i);
    if (statements[i].fill == Fill::type) typed.insert(statements[i].target);
  }
  // An EXECUTE gets its values from the expressions of its USING list.
  for (std::size_t i = 0; i < statements.size() && !record_readers_.empty(); ++i) {
    if (statements[i].is_executed) record_readers_.insert(i);
  }
}

void OwnCommands::see(const Command& command, const ScratchTables& scratch, const HazardContext& context) {
  Node* tree = command.tree;
  const bool is_ddl =
      IsA(tree, DoStmt) || command.created || guard([&] { return GetCommandLogLevel(tree); }) == LOGSTMT_DDL;
  if (!is_ddl) return;
  has_ddl_ = true;
  for (const AbsentName& absent : command.absent_names) created_.insert(absent.name);
  if (std::ranges::count(commands_without_effect, nodeTag(tree)) > 0) return;

  const auto is_scratch = [&](const Reference& reference) { return scratch.contains(reference.oid); };
  if (const std::optional<CreatedTable>& table = command.created) {
    const auto is_hidden = [](const Object* other) { return !other->is_part(); };
    created_.insert(table->name);
    if (table->is_temporary) temporary_tables_.insert(table->oid);
    // The statement may then meet a table with other columns than those that it was analysed with.
    if (table->if_not_exists || tables_.emplace(table->name, table->oid).first->second != table->oid)
      altered_.insert(table->name);
    may_do_anything_ = may_do_anything_ || !scratch.contains(table->oid) ||
                       std::ranges::any_of(context.namesakes.now(table->name), is_hidden);
  } else if (const auto* drop = NAMING_NODE_AS(DropStmt, tree)) {
    const bool drops_tables = drop->removeType == OBJECT_TABLE || drop->removeType == OBJECT_VIEW;
    may_do_anything_ =
        may_do_anything_ || !drops_tables || !std::ranges::all_of(command.references, is_scratch);
  } else if (const auto* alter = NAMING_NODE_AS(AlterTableStmt, tree)) {
    see_alter(*alter, command, scratch);
  } else {
    may_do_anything_ = true;
  }
}

void OwnCommands::see_alter(const AlterTableStmt& alter, const Command& command,
                            const ScratchTables& scratch) {
  const Oid table = relation_at(alter.relation, command);
  const bool is_own = OidIsValid(table) && scratch.contains(table);
  // Any routine may have made a stored table the child of a permanent one, but never of a temporary one.
  const bool is_apart = is_own && temporary_tables_.contains(table);
  bool only_reshapes = true;
  for (const auto* part : elements<AlterTableCmd>(alter.cmds)) {
    if (std::ranges::count(reshaping_subcommands, part->subtype) == 0) {
      only_reshapes = false;
      continue;
    }
    if (is_own) reshapes_own_table_ = true;
    if (!is_apart) (OidIsValid(table) ? reshapes_stored_table_ : may_do_anything_) = true;
  }
  altered_.insert(from_server(alter.relation->relname));
  if (is_apart && only_reshapes) return;
  std::set<std::string>& words = is_apart ? created_ : altered_;
  for (const Token& token : lex_sql(from_server(command.text))) {
    if (token.is_name() && !(token.kind == TokenKind::word && is_reserved(token.value)))
      words.insert(token.value);
  }
}

std::set<const AnalysisFailure*> OwnCommands::mendable(const BodyDigest& body) const {
  if (!has_ddl_) return {};
  if (body.failure) return {&*body.failure};
  bool may_do_anything = may_do_anything_;
  // By the text at the error, which a statement that reads a record shares with the one that fills it.
  std::map<std::string_view, bool> is_mendable;
  for (std::size_t i = 0; i < body.statements.size(); ++i) {
    if (!body.statements[i].failure) continue;
    const AnalysisFailure& failure = *body.statements[i].failure;
    // Through inheritance or a row type, the columns of one table are also those of others. A column that is
    // missing from any of them has its name in the command that adds it.
    const bool lacks_column = failure.error.sqlstate() == sqlstate::undefined_column;
    // A record or a new table may have its columns from one that the routine has made and then altered.
    bool is_reached =
        (reshapes_stored_table_ && !lacks_column) || (reshapes_own_table_ && record_readers_.contains(i));
    for (const Token& token : lex_sql_and_strings(failure.statement)) {
      may_do_anything = may_do_anything || token.is_word("create") || token.is_word("alter");
      const auto reaches = [&](const std::string& name) {
        return altered_.contains(name) || (!lacks_column && created_.contains(name)) ||
               (reshapes_own_table_ && tables_.contains(name));
      };
      // The array type of `basket` is `_basket`.
      is_reached = is_reached || reaches(token.value) ||
                   (token.value.starts_with('_') && reaches(token.value.substr(1)));
    }
    if (!failure.text_at_position.empty() &&
        failure.statement.find(failure.text_at_position) != std::string::npos)
      is_mendable[failure.text_at_position] |= is_reached;
  }
  std::set<const AnalysisFailure*> failures;
  for (const StatementDigest& statement : body.statements) {
    if (!statement.failure) continue;
    const auto cause = is_mendable.find(statement.failure->text_at_position);
    if (may_do_anything || cause == is_mendable.end() || cause->second) failures.insert(&*statement.failure);
  }
  return failures;
}

}  // namespace naming::pg
