#pragma once

// Expressions that find an object by a name in a string. If the string is a constant, the checker evaluates
// the expression and compares the OID, so that the name in the string can be rewritten and proven.

#include <optional>
#include <vector>

#include "core/schema/snapshot.hpp"
#include "pg/proof/checker/nodes.hpp"

namespace naming::pg {

/// What a type such as regclass identifies; nothing for any other type.
std::optional<OidClass> class_named_by(Oid type);

/// Whether the server may have looked names up to read a constant of this type: a regconfig, an array of
/// regclass, a row with such a field, or a range that a user has defined over one of these.
bool may_hold_names(Oid type);

/// An expression that finds an object by its name when it runs: a cast from text to regclass or the like,
/// to_regclass and its kin, or pg_get_serial_sequence.
struct Lookup {
  OidClass oid_class = OidClass::relation;
  std::vector<Node*> names;
  bool is_constant = false;
  bool returns_name = false;
};

std::optional<Lookup> as_lookup(Node* node);

/// What a constant look-up finds now, or 0. It fails as the expression would, at its position in
/// `server_text`.
Oid look_up(Node* node, const Lookup& lookup, const char* server_text);

/// The OID that `name` stands for as a value of `type`, such as regclass.
Oid look_up(Oid type, const char* name);

/// PL/pgSQL, and a SQL function's result, convert values outside any tree. This puts the conversions between
/// names and OIDs into the query, where the rest of the proof sees them.
void add_result_conversions(Query& query, const std::vector<Oid>& result_types);

}  // namespace naming::pg
