#include "pg/proof/dead_statements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/sql/lexer.hpp"

namespace naming::pg {
namespace {

/// What the analyser says of a name that is gone, or that stands for something else or for two things.
constexpr std::array errors_of_old_names{"42P01", "42703", "42883", "42704", "3F000",
                                         "42702", "42725", "42809", "42804"};

std::string class_of_error(const std::string& sqlstate) { return sqlstate.substr(0, 2) + "000"; }

/// OTHERS is not a real SQLSTATE, and its number depends on the server's version.
bool catches_all_errors(const std::set<std::string>& caught) {
  return caught.contains(unpack_sql_state(0)) || caught.contains(unpack_sql_state(-1));
}

bool names_error(const std::set<std::string>& caught, const std::string& sqlstate) {
  const auto is_named = [&](const std::string& code) {
    return caught.contains(code) || caught.contains(class_of_error(code));
  };
  return is_named(sqlstate) || std::ranges::any_of(errors_of_old_names, is_named);
}

bool reads_error(const Routine& routine) {
  const ScopedStringSyntax syntax(routine.has_conforming_strings());
  return std::ranges::any_of(lex_sql(routine.body), [](const Token& token) {
    return token.is_name() &&
           (token.value == "sqlstate" || token.value == "sqlerrm" || token.value == "stacked");
  });
}

}  // namespace

bool may_catch(const std::set<std::string>& caught, const std::string& sqlstate) {
  return catches_all_errors(caught) || names_error(caught, sqlstate);
}

void refuse_errors_that_callers_catch(const SchemaSnapshot& snapshot, const std::vector<Routine>& routines,
                                      std::vector<Examination>& examinations) {
  if (std::ranges::all_of(examinations, [](const Examination& each) { return each.dead.empty(); })) return;
  struct Catcher {
    const Object* routine;
    const std::set<std::string>* caught;
    bool tells_any_apart;  ///< WHEN OTHERS does the same for each error, unless it looks at it.
  };
  std::map<Oid, Catcher> catchers;
  for (std::size_t i = 0; i < routines.size(); ++i) {
    const std::set<std::string>& caught = examinations[i].caught;
    if (caught.empty()) continue;
    catchers[routines[i].object->oid] = {routines[i].object, &caught,
                                         catches_all_errors(caught) && reads_error(routines[i])};
  }
  if (catchers.empty()) return;
  Callers callers(snapshot);
  for (std::size_t i = 0; i < routines.size(); ++i)
    callers.add_body(*routines[i].object, examinations[i].calls);

  for (std::size_t i = 0; i < routines.size(); ++i) {
    if (examinations[i].dead.empty()) continue;
    const std::set<Oid> reaching = callers.routines_reaching({routines[i].object});
    for (const DeadStatement& dead : examinations[i].dead) {
      const auto found = std::ranges::find_if(reaching, [&](Oid caller) {
        const auto catcher = catchers.find(caller);
        return catcher != catchers.end() &&
               (catcher->second.tells_any_apart || names_error(*catcher->second.caught, dead.sqlstate));
      });
      if (found == reaching.end()) continue;
      examinations[i].findings.push_back(
          unproven(routines[i], fmt::format("{}, and {} handles that error", dead.description,
                                            spell(*catchers.at(*found).routine))));
    }
  }
}

}  // namespace naming::pg
