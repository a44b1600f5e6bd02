#pragma once

// Once two routines of a schema share a name, a call may find the other one. It then has to say more of its
// arguments: their types, their names, or that they are an array. This needs no parse tree, so it serves the
// expressions of commands too.

#include <vector>

#include "core/guesser/evidence.hpp"
#include "core/schema/namesakes.hpp"
#include "pg/proof/checker/analysis.hpp"

namespace naming::pg {

struct OverloadSearch {
  const RenameContext& rename;
  const Namesakes& namesakes;
  bool infers_parameters = false;  ///< A `$1` gets its type from the call.
};

/// Returns the calls in `sql` that get a new overload, and adds to `text` the edits that settle them.
std::vector<NewOverload> settle_overloads(const OverloadSearch& search, const Analysis& sql,
                                          AnalysedText& text);

}  // namespace naming::pg
