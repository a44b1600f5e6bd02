#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "pg/proof/checker/nodes.hpp"

namespace naming::pg {

inline constexpr int no_datum = -1;

/// What a statement puts into its target.
enum class Fill {
  none,
  row,      ///< A row of its query's result, or of its cursor's.
  value,    ///< Its expression's value.
  element,  ///< An element of its expression's value.
  type,     ///< A CASE's test value, which gives the hidden variable its type.
};

/// A body is read as a flat list of these. Each has key words, targets and at most one piece of SQL, so a
/// PL/pgSQL statement with several expressions, such as RAISE, becomes several.
struct BodyStatement {
  int line = 0;
  /// All that is not SQL, with variables as numbers. Two bodies with equal forms have the same control flow.
  std::string form;
  std::string sql;  ///< UTF-8; empty if there is none.
  RawParseMode parse_mode = RAW_PARSE_DEFAULT;
  const PLpgSQL_expr* expr = nullptr;  ///< Null in a SQL routine.
  std::size_t added_before = 0;        ///< Tokens that PL/pgSQL has put around the source's text.
  std::size_t added_after = 0;
  bool is_rebuilt = false;  ///< Its SQL is the arguments of a cursor, which PL/pgSQL writes anew.
  bool is_message = false;  ///< Its value only ends up in a RAISE or ASSERT.
  bool is_notice = false;   ///< That RAISE is no error, so no handler can read the value.
  bool is_result = false;   ///< It is a RETURN of any kind.

  bool is_executed = false;            ///< Its value is SQL to run.
  std::vector<std::size_t> arguments;  ///< The statements of that SQL's USING list.

  std::vector<int> datums;        ///< Variables and fields that it names outside its SQL.
  std::vector<Oid> result_types;  ///< What its result columns are converted to when it runs; 0 if not known.
  Oid declared_type = InvalidOid;
  std::optional<PLpgSQL_getdiag_kind> diagnostic;  ///< What GET DIAGNOSTICS puts into `datums`.
  std::vector<int> caught;                         ///< The SQLSTATEs of an exception handler.

  Fill fill = Fill::none;
  int target = no_datum;
  int cursor = no_datum;
  /// This statement dominates all later ones up to this index: control reaches them only through it.
  std::size_t dominates_until = 0;
  /// At the start of a loop, its last statement.
  std::size_t loop_end = 0;
  /// The statements from which control can come to this one. There may be too many, but never too few.
  std::vector<std::size_t> follows;
  /// The variable that it declares, if that holds any text, or any array of texts, as it is.
  int text_variable = no_datum;
  bool is_call = false;  ///< It may put anything into the variables that it passes.
  bool is_rollback = false;
  bool is_shown = false;  ///< Its value only stands for a % in a RAISE that is no error.
};

std::vector<BodyStatement> outline_of(const PLpgSQL_function& function);

/// Numbers the variables among a function's datums. Record fields and INTO lists are datums too, but a
/// rewrite can change how many there are, so they get -1 and are not counted.
std::vector<int> number_variables(const PLpgSQL_function& function);

}  // namespace naming::pg
