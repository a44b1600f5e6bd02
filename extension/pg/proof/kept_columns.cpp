#include "pg/proof/kept_columns.hpp"

#include <algorithm>

#include "core/base/interrupt.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/checker/sandbox.hpp"
#include "pg/proof/hints.hpp"

namespace naming::pg {
namespace {

bool may_make_table_from_query(const Routine& routine) {
  if (routine.language == Language::other) return false;
  const std::vector<Token> tokens = lex_sql_and_strings(routine.body);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool selects_into = i > 0 && tokens[i].is_word("into") && !tokens[i - 1].is_word("insert");
    // In PL/pgSQL, SELECT INTO fills variables.
    if (tokens[i].is_word("create") || (selects_into && routine.language == Language::sql)) return true;
  }
  return false;
}

}  // namespace

bool keep_more_columns(std::vector<Routine>& routines, const RenameContext& rename,
                       const SearchPaths& paths) {
  if (!rename.names().has(Referent::column) && !rename.names().has(Referent::routine) &&
      !rename.names().has(Referent::type))
    return false;
  bool has_added = false;
  for (Routine& routine : routines) {
    check_interrupt();
    const ScopedStringSyntax syntax(routine.has_conforming_strings());
    if (!may_make_table_from_query(routine)) continue;
    const std::vector<SearchPath> all = paths.candidates(routine);
    bool is_read = false;
    for (std::size_t i = 0; i < all.size() && !is_read; ++i) {
      in_scratch_memory([&] {
        Hints hints(rename, routine);
        is_read = is_fully_read(digest_body(subject_of(routine, routine.body, all[i]), {&hints}));
        for (const auto& column : hints.take().colliding_columns)
          has_added = routine.kept_columns.insert(column).second || has_added;
      });
    }
  }
  return has_added;
}

}  // namespace naming::pg
