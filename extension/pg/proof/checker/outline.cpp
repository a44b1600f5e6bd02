// Flattens PL/pgSQL's tree of statements into a list. Every field of every PL/pgSQL statement that bears on
// what it does must reach the list, as SQL or as part of a `form`. A field that is left out here is not
// compared.

#include "pg/proof/checker/outline.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "pg/server/text.hpp"

namespace naming::pg {
namespace {

std::string word(long number) { return std::to_string(number) + ' '; }
std::string word(const char* text) {
  return text == nullptr ? "- " : std::to_string(std::string_view(text).size()) + ':' + text + ' ';
}

template <typename... Parts>
std::string form(const Parts&... parts) {
  return (word(parts) + ...);
}

class Outliner {
 public:
  explicit Outliner(const PLpgSQL_function& function)
      : function_(function), numbers_(number_variables(function)) {}

  std::vector<BodyStatement> run() {
    add(form("routine", function_.print_strict_params));
    add_statement(reinterpret_cast<PLpgSQL_stmt*>(function_.action));
    for (int dno = 0; dno < function_.ndatums; ++dno) {
      if (!opened_.contains(dno)) add_cursor_query(dno);
    }
    return std::move(statements_);
  }

 private:
  template <typename Datum>
  const Datum* datum(int dno, PLpgSQL_datum_type type) const {
    const bool is_it = dno >= 0 && function_.datums[dno]->dtype == type;
    return is_it ? reinterpret_cast<const Datum*>(function_.datums[dno]) : nullptr;
  }
  const PLpgSQL_var* scalar(int dno) const { return datum<PLpgSQL_var>(dno, PLPGSQL_DTYPE_VAR); }

  BodyStatement& add(std::string form, PLpgSQL_expr* expr = nullptr) {
    BodyStatement& statement = statements_.emplace_back();
    statement.line = line_;
    statement.form = std::move(form);
    statement.expr = expr;
    statement.follows = std::exchange(latest_, {statements_.size() - 1});
    if (expr == nullptr) return statement;
    statement.sql = from_server(expr->query);
    statement.parse_mode = expr->parseMode;
    return statement;
  }

  /// Records that `statement` names a variable, a field or a list of them.
  void name(BodyStatement& statement, int dno) const {
    if (dno < 0) return;
    if (const auto* row = datum<PLpgSQL_row>(dno, PLPGSQL_DTYPE_ROW)) {
      for (int i = 0; i < row->nfields; ++i) name(statement, row->varnos[i]);
      return;
    }
    const auto* field = datum<PLpgSQL_recfield>(dno, PLPGSQL_DTYPE_RECFIELD);
    statement.form +=
        field != nullptr ? form("field", numbers_[field->recparentno]) : form("variable", numbers_[dno]);
    statement.datums.push_back(dno);
  }

  void into(BodyStatement& statement, int dno, Fill fill) const {
    const std::size_t first = statement.datums.size();
    name(statement, dno);
    statement.target = dno;
    statement.fill = dno >= 0 ? fill : Fill::none;
    for (std::size_t i = first; i < statement.datums.size() && fill != Fill::element; ++i) {
      const PLpgSQL_var* variable = scalar(statement.datums[i]);
      statement.result_types.push_back(variable != nullptr ? variable->datatype->typoid : InvalidOid);
    }
  }
  void into(BodyStatement& statement, const PLpgSQL_variable* target) const {
    into(statement, target != nullptr ? target->dno : no_datum, Fill::row);
  }

  BodyStatement& add_execute(std::string form, PLpgSQL_expr* text, const List* arguments) {
    std::vector<std::size_t> indexes;
    for (PLpgSQL_expr* argument : elements<PLpgSQL_expr>(arguments)) {
      indexes.push_back(statements_.size());
      add("using", argument);
    }
    BodyStatement& statement = add(std::move(form), text);
    statement.is_executed = true;
    statement.arguments = std::move(indexes);
    return statement;
  }

  /// A bound cursor's query is analysed where it is opened, since it reads the variables as they are then.
  void add_cursor_query(int dno, PLpgSQL_expr* arguments = nullptr) {
    const PLpgSQL_var* cursor = scalar(dno);
    if (cursor == nullptr || cursor->cursor_explicit_expr == nullptr) return;
    opened_.insert(dno);
    add("cursor arguments", arguments).is_rebuilt = true;
    name(statements_.back(), cursor->cursor_explicit_argrow);
    BodyStatement& query = add(form("cursor", cursor->cursor_options), cursor->cursor_explicit_expr);
    query.line = cursor->lineno;
    into(query, dno, Fill::row);
    query.result_types.clear();
  }

  /// Statements that were added since `first` and have no narrower reach dominate all up to here.
  void close(std::size_t first) {
    for (std::size_t i = first; i < statements_.size(); ++i) {
      if (statements_[i].dominates_until == 0) statements_[i].dominates_until = statements_.size();
    }
    add("end").dominates_until = statements_.size();
  }

  void add_body(const List* stmts) {
    const std::size_t first = statements_.size();
    for (PLpgSQL_stmt* stmt : elements<PLpgSQL_stmt>(stmts)) add_statement(stmt);
    close(first);
  }

  /// One branch of an IF or a CASE, after its test. Control goes on from the test, and `ends` gets the rest.
  void add_branch(const List* stmts, std::vector<std::size_t>& ends) {
    const std::size_t test = statements_.size() - 1;
    add_body(stmts);
    ends.push_back(std::exchange(latest_, {test}).front());
  }

  void add_last_branch(const List* stmts, const std::vector<std::size_t>& ends) {
    add_body(stmts);
    std::ranges::copy(ends, std::back_inserter(latest_));
  }

  void leave_scope() {
    std::ranges::copy(scopes_.back().exits, std::back_inserter(latest_));
    scopes_.pop_back();
  }

  void add(const PLpgSQL_stmt_exit& exit) {
    add(form("exit", exit.is_exit, exit.label), exit.cond);
    const auto scope = std::find_if(scopes_.rbegin(), scopes_.rend(), [&](const Scope& each) {
      if (exit.label == nullptr) return each.is_loop;
      return each.label != nullptr && std::string_view(each.label) == exit.label;
    });
    // The routine's own name is a label too.
    if (scope != scopes_.rend())
      (exit.is_exit ? scope->exits : statements_[scope->head].follows).push_back(statements_.size() - 1);
    if (exit.cond == nullptr) latest_.clear();
  }

  /// The statement that was added last is the head of the loop.
  void add_loop(const char* label, const List* stmts, bool can_end = true) {
    const std::size_t head = statements_.size() - 1;
    statements_[head].form += form(label);
    scopes_.push_back({label, true, head});
    add_body(stmts);
    statements_[head].follows.push_back(statements_.size() - 1);
    latest_.assign(can_end ? 1 : 0, head);
    leave_scope();
    statements_[head].loop_end = statements_.size() - 1;
    statements_[head].dominates_until = statements_.size();
  }

  void add_declaration(int dno) {
    const auto& variable = *reinterpret_cast<const PLpgSQL_variable*>(function_.datums[dno]);
    const auto* record = datum<PLpgSQL_rec>(dno, PLPGSQL_DTYPE_REC);
    const PLpgSQL_type* type = record != nullptr ? record->datatype : scalar(dno)->datatype;
    line_ = variable.lineno;
    BodyStatement& statement = add(form("declare", numbers_[dno], variable.isconst, variable.notnull));
    if (type != nullptr) {
      statement.form += form(type->typoid, type->atttypmod, type->collation);
      statement.declared_type = type->typoid;
      constexpr std::array<Oid, 4> text_types{TEXTOID, VARCHAROID, TEXTARRAYOID, VARCHARARRAYOID};
      if (type->atttypmod == -1 && std::ranges::count(text_types, type->typoid) > 0)
        statement.text_variable = dno;
    }
    if (variable.default_val != nullptr) into(add("default", variable.default_val), dno, Fill::value);
  }

  void add(const PLpgSQL_stmt_block& block) {
    const std::size_t first = statements_.size();
    add(form("block", block.label));
    for (int i = 0; i < block.n_initvars; ++i) add_declaration(block.initvarnos[i]);
    scopes_.push_back({block.label, false, first});
    add_body(block.body);
    const std::vector<std::size_t> body_end = latest_;
    std::vector<std::size_t> ends;
    // An error can come after any statement of the block.
    latest_.clear();
    for (std::size_t i = first; i < statements_.size() && block.exceptions != nullptr; ++i)
      latest_.push_back(i);
    const List* handlers = block.exceptions != nullptr ? block.exceptions->exc_list : NIL;
    for (const PLpgSQL_exception* handler : elements<PLpgSQL_exception>(handlers)) {
      line_ = handler->lineno;
      BodyStatement& statement = add("exception");
      for (auto* when = handler->conditions; when != nullptr; when = when->next) {
        statement.form += form(when->sqlerrstate);
        statement.caught.push_back(when->sqlerrstate);
      }
      add_branch(handler->action, ends);
    }
    latest_ = body_end;
    std::ranges::copy(ends, std::back_inserter(latest_));
    leave_scope();
    close(first);
  }

  void add(const PLpgSQL_stmt_if& stmt) {
    add("if", stmt.cond);
    std::vector<std::size_t> ends;
    add_branch(stmt.then_body, ends);
    for (const PLpgSQL_if_elsif* branch : elements<PLpgSQL_if_elsif>(stmt.elsif_list)) {
      line_ = branch->lineno;
      add("elsif", branch->cond);
      add_branch(branch->stmts, ends);
    }
    add_last_branch(stmt.else_body, ends);
  }

  void add(const PLpgSQL_stmt_case& stmt) {
    add(form("case", stmt.have_else), stmt.t_expr);
    if (stmt.t_expr != nullptr) into(statements_.back(), stmt.t_varno, Fill::type);
    std::vector<std::size_t> ends;
    for (const PLpgSQL_case_when* branch : elements<PLpgSQL_case_when>(stmt.case_when_list)) {
      line_ = branch->lineno;
      BodyStatement& statement = add("when", branch->expr);
      statement.added_before = stmt.t_expr != nullptr ? 3 : 0;  // "variable" IN (
      statement.added_after = stmt.t_expr != nullptr ? 1 : 0;
      add_branch(branch->stmts, ends);
    }
    if (!stmt.have_else) latest_.clear();
    add_last_branch(stmt.else_stmts, ends);
  }

  void add(const PLpgSQL_stmt_fori& loop) {
    add("from", loop.lower);
    add("to", loop.upper);
    add("by", loop.step);
    name(add(form("for", loop.reverse)), loop.var->dno);
    add_loop(loop.label, loop.body);
  }

  void add(const PLpgSQL_stmt_forc& loop) {
    add_cursor_query(loop.curvar, loop.argquery);
    add_fetch("for cursor", loop.curvar, loop.var);
    add_loop(loop.label, loop.body);
  }

  void add_fetch(std::string form, int cursor, const PLpgSQL_variable* target) {
    BodyStatement& statement = add(std::move(form));
    name(statement, cursor);
    statement.cursor = cursor;
    into(statement, target);
  }

  void add(const PLpgSQL_stmt_open& open) {
    if (open.query == nullptr && open.dynquery == nullptr)
      return add_cursor_query(open.curvar, open.argquery);
    const std::string keywords = form("open", open.cursor_options);
    BodyStatement& statement = open.query != nullptr
                                   ? add(keywords, open.query)
                                   : add_execute(keywords + "execute", open.dynquery, open.params);
    into(statement, open.curvar, Fill::row);
    statement.result_types.clear();
  }

  void add(const PLpgSQL_stmt_raise& raise) {
    add(form("raise", raise.elog_level, raise.condname, raise.message));
    const auto mark = [&](BodyStatement& part) {
      part.is_message = true;
      part.is_notice = raise.elog_level < ERROR;
    };
    for (PLpgSQL_expr* value : elements<PLpgSQL_expr>(raise.params)) {
      mark(add("value", value));
      statements_.back().is_shown = raise.elog_level < ERROR;
    }
    for (const PLpgSQL_raise_option* option : elements<PLpgSQL_raise_option>(raise.options))
      mark(add(form("option", option->opt_type), option->expr));
    if (raise.elog_level >= ERROR) latest_.clear();
  }

  void add(const PLpgSQL_stmt_getdiag& stmt) {
    for (const PLpgSQL_diag_item* diagnostic : elements<PLpgSQL_diag_item>(stmt.diag_items)) {
      BodyStatement& statement = add(form("diagnostics", stmt.is_stacked, diagnostic->kind));
      name(statement, diagnostic->target);
      statement.diagnostic = diagnostic->kind;
    }
  }

  void add_return(const char* keywords, PLpgSQL_expr* value, int dno) {
    BodyStatement& statement = add(keywords, value);
    name(statement, dno);
    statement.result_types = {function_.fn_rettype};
    statement.is_result = true;
  }

  void add_statement(PLpgSQL_stmt* stmt);

  /// A block or loop that EXIT can leave.
  struct Scope {
    const char* label;
    bool is_loop;
    std::size_t head;
    std::vector<std::size_t> exits;
  };

  const PLpgSQL_function& function_;
  std::vector<Scope> scopes_;
  std::vector<std::size_t> latest_;  ///< The statements from which control comes to the next one.
  std::vector<int> numbers_;
  std::vector<BodyStatement> statements_;
  std::set<int> opened_;
  int line_ = 0;
};

template <typename Statement>
const Statement& as(const PLpgSQL_stmt* stmt) {
  return *reinterpret_cast<const Statement*>(stmt);
}

void Outliner::add_statement(PLpgSQL_stmt* stmt) {
  check_recursion();
  line_ = stmt->lineno;
  switch (stmt->cmd_type) {
    case PLPGSQL_STMT_BLOCK:
      return add(as<PLpgSQL_stmt_block>(stmt));
    case PLPGSQL_STMT_IF:
      return add(as<PLpgSQL_stmt_if>(stmt));
    case PLPGSQL_STMT_CASE:
      return add(as<PLpgSQL_stmt_case>(stmt));
    case PLPGSQL_STMT_FORI:
      return add(as<PLpgSQL_stmt_fori>(stmt));
    case PLPGSQL_STMT_FORC:
      return add(as<PLpgSQL_stmt_forc>(stmt));
    case PLPGSQL_STMT_OPEN:
      return add(as<PLpgSQL_stmt_open>(stmt));
    case PLPGSQL_STMT_RAISE:
      return add(as<PLpgSQL_stmt_raise>(stmt));
    case PLPGSQL_STMT_GETDIAG:
      return add(as<PLpgSQL_stmt_getdiag>(stmt));
    case PLPGSQL_STMT_ASSIGN: {
      const auto& assign = as<PLpgSQL_stmt_assign>(stmt);
      return into(add("assign", assign.expr), assign.varno, Fill::value);
    }
    case PLPGSQL_STMT_LOOP: {
      const auto& loop = as<PLpgSQL_stmt_loop>(stmt);
      add("loop");
      return add_loop(loop.label, loop.body, false);
    }
    case PLPGSQL_STMT_WHILE: {
      const auto& loop = as<PLpgSQL_stmt_while>(stmt);
      add("while", loop.cond);
      return add_loop(loop.label, loop.body);
    }
    case PLPGSQL_STMT_FORS: {
      const auto& loop = as<PLpgSQL_stmt_fors>(stmt);
      into(add("for query", loop.query), loop.var);
      return add_loop(loop.label, loop.body);
    }
    case PLPGSQL_STMT_DYNFORS: {
      const auto& loop = as<PLpgSQL_stmt_dynfors>(stmt);
      into(add_execute("for execute", loop.query, loop.params), loop.var);
      return add_loop(loop.label, loop.body);
    }
    case PLPGSQL_STMT_FOREACH_A: {
      const auto& loop = as<PLpgSQL_stmt_foreach_a>(stmt);
      into(add(form("foreach", loop.slice), loop.expr), loop.varno, Fill::element);
      return add_loop(loop.label, loop.body);
    }
    case PLPGSQL_STMT_EXIT:
      return add(as<PLpgSQL_stmt_exit>(stmt));
    case PLPGSQL_STMT_RETURN: {
      const auto& result = as<PLpgSQL_stmt_return>(stmt);
      add_return("return", result.expr, result.retvarno);
      return latest_.clear();
    }
    case PLPGSQL_STMT_RETURN_NEXT: {
      const auto& result = as<PLpgSQL_stmt_return_next>(stmt);
      return add_return("return next", result.expr, result.retvarno);
    }
    case PLPGSQL_STMT_RETURN_QUERY: {
      const auto& result = as<PLpgSQL_stmt_return_query>(stmt);
      result.query != nullptr ? add("return query", result.query)
                              : add_execute("return execute", result.dynquery, result.params);
      statements_.back().is_result = true;
      return;
    }
    case PLPGSQL_STMT_ASSERT:
      add("assert", as<PLpgSQL_stmt_assert>(stmt).cond);
      add("message", as<PLpgSQL_stmt_assert>(stmt).message).is_message = true;
      return;
    case PLPGSQL_STMT_EXECSQL: {
      const auto& sql = as<PLpgSQL_stmt_execsql>(stmt);
      return into(add(form("sql", sql.into, sql.strict), sql.sqlstmt), sql.target);
    }
    case PLPGSQL_STMT_DYNEXECUTE: {
      const auto& sql = as<PLpgSQL_stmt_dynexecute>(stmt);
      return into(add_execute(form("execute", sql.into, sql.strict), sql.query, sql.params), sql.target);
    }
    case PLPGSQL_STMT_FETCH: {
      const auto& fetch = as<PLpgSQL_stmt_fetch>(stmt);
      add("count", fetch.expr);
      return add_fetch(form("fetch", fetch.direction, fetch.how_many, fetch.is_move), fetch.curvar,
                       fetch.target);
    }
    case PLPGSQL_STMT_CLOSE:
      return name(add("close"), as<PLpgSQL_stmt_close>(stmt).curvar);
    case PLPGSQL_STMT_PERFORM:
      add("perform", as<PLpgSQL_stmt_perform>(stmt).expr).added_before = 1;  // SELECT
      return;
    case PLPGSQL_STMT_CALL:
      add("call", as<PLpgSQL_stmt_call>(stmt).expr).is_call = true;
      return;
    case PLPGSQL_STMT_COMMIT:
      add(form("commit", as<PLpgSQL_stmt_commit>(stmt).chain));
      return;
    case PLPGSQL_STMT_ROLLBACK:
      add(form("rollback", as<PLpgSQL_stmt_rollback>(stmt).chain)).is_rollback = true;
      return;
  }
  throw Error(sqlstate::feature_not_supported,
              "pg_naming does not know a kind of PL/pgSQL statement of this server");
}

}  // namespace

std::vector<BodyStatement> outline_of(const PLpgSQL_function& function) { return Outliner(function).run(); }

std::vector<int> number_variables(const PLpgSQL_function& function) {
  std::vector<int> numbers;
  int next = 0;
  for (int dno = 0; dno < function.ndatums; ++dno) {
    const PLpgSQL_datum_type type = function.datums[dno]->dtype;
    numbers.push_back(type == PLPGSQL_DTYPE_RECFIELD || type == PLPGSQL_DTYPE_ROW ? -1 : next++);
  }
  return numbers;
}

}  // namespace naming::pg
