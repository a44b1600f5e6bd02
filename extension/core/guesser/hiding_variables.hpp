#pragma once

// A block, a loop or a cursor can declare a variable with the name of a parameter. The analyser tells the two
// apart in SQL. This does so in PL/pgSQL's own syntax, as in a declaration or after INTO.

#include <set>
#include <string>
#include <vector>

#include "core/sql/lexer.hpp"

namespace naming {

/// For each token of a body: whether it is the name of a variable that hides a parameter. `is_sql` marks the
/// tokens to pass over.
std::vector<bool> find_hiding_variables(const std::vector<Token>& tokens, const std::vector<bool>& is_sql,
                                        const std::set<std::string>& parameters);

}  // namespace naming
