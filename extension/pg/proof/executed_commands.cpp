#include "pg/proof/executed_commands.hpp"

#include <algorithm>

#include "core/base/interrupt.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/checker/checker.hpp"
#include "pg/proof/checker/sandbox.hpp"

extern "C" {
#include "access/xlog.h"
}

namespace naming::pg {
namespace {

class ExecutedCommands : public Observer {
 public:
  void see_statement(const StatementContext& /*context*/) override {}
  void see_sql(const StatementContext& /*context*/, const Analysis& sql) override {
    // The code of a DO block is not read here.
    for (const Command& command : sql.commands) has_all = has_all && !IsA(command.tree, DoStmt);
  }
  void see_executed(const StatementContext& context, const Analysis* sql) override {
    if (sql == nullptr) has_all = false;
    if (sql == nullptr || sql->commands.empty()) return;
    see_sql(context, *sql);
    texts.insert(sql->text);
    for (std::string& pattern : context.executed->table_patterns()) patterns.insert(std::move(pattern));
  }

  std::set<std::string> texts;
  std::set<std::string> patterns;
  bool has_all = true;
};

bool may_execute_ddl(const Routine& routine) {
  const std::vector<Token> tokens = lex_sql_and_strings(routine.body);
  const auto has = [&](std::string_view word) {
    return std::ranges::any_of(tokens, [&](const Token& token) { return token.is_word(word); });
  };
  return routine.language == Language::plpgsql && has("execute") && (has("create") || has("alter"));
}

}  // namespace

void find_executed_commands(std::vector<Routine>& routines, const SearchPaths& paths) {
  if (guard(RecoveryInProgress)) return;  // A standby cannot make scratch tables.
  for (Routine& routine : routines) {
    check_interrupt();
    const ScopedStringSyntax syntax(routine.has_conforming_strings());
    if (!may_execute_ddl(routine)) continue;
    for (const SearchPath& path : paths.candidates(routine)) {
      ExecutedCommands commands;
      in_scratch_memory([&] {
        const BodyDigest digest = digest_body(subject_of(routine, routine.body, path), {&commands});
        if (commands.has_all && !commands.texts.empty() && is_fully_read(digest))
          routine.knows_executed_commands = true;
      });
      routine.executed_commands.merge(commands.texts);
      routine.executed_patterns.merge(commands.patterns);
    }
  }
}

}  // namespace naming::pg
