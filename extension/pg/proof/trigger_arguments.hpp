#pragma once

// The arguments of the triggers of PL/pgSQL functions. One that is used only as a name gets the new name, and
// any other stays. That choice is a guess: the checker and the search for names as data judge its result.

#include <vector>

#include "core/rename/run_record.hpp"
#include "core/schema/name_changes.hpp"
#include "pg/proof/proof.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg {

/// It reads only the functions to which a trigger passes an old name. `undone` is null unless a run is
/// being undone; an argument which that run changed then goes back, even if its use cannot be seen now.
NewArguments propose_trigger_arguments(const SchemaSnapshot& snapshot, const Renames& renames,
                                       const PastRun* undone, const ProofOptions& options);

/// Fills in what each routine's triggers pass it before and after the rename, and whether it may get others.
void describe_triggers(std::vector<Routine>& routines, const RenameContext& rename,
                       const NewArguments& new_arguments);

/// For a routine in which the uses of the arguments cannot be followed.
Findings refuse_trigger_arguments(const Routine& routine, const RenameContext& rename);

}  // namespace naming::pg
