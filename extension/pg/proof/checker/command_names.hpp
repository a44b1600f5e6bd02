#pragma once

// Looks up the names of one command, as the server would when it runs the command. If a name is found, the
// object's OID or the column's number goes into the digest, and the name is blanked in the tree, so it may be
// rewritten. If it is not found, it stays in the tree. So the digests also differ if the rename gives that
// name to something, as when DROP TABLE IF EXISTS gains a target.

#include "pg/proof/checker/analysis.hpp"

namespace naming::pg {

class CommandNames {
 public:
  CommandNames(ScratchTables& scratch, Analysis& analysis, Command& command)
      : scratch_(scratch), analysis_(analysis), command_(command) {}

  /// Looks the name up without reading it.
  Oid find_relation(const RangeVar& relation) const;
  /// Returns 0 if there is no such relation. The functions below take that for a table that is not known.
  Oid read_relation(RangeVar* relation);
  void read_column(Oid table, char*& name);
  void read_columns(Oid table, const List* names);
  void read_index(Oid table, char*& name);
  /// Reads the name of a trigger or constraint.
  void read_part(Kind kind, Oid table, char*& name);
  /// Reads a name of SET CONSTRAINTS, which stands for all of that name in the first schema that has one.
  void read_constraints(RangeVar& name);
  /// Returns a field of that type, without a name.
  RowField read_type(TypeName* name);
  /// Reads an object as DROP, COMMENT and GRANT name it. Returns the relation if it is one.
  Oid read_object(ObjectType type, Node*& object);

  /// Returns whether there is such a routine. The caller then takes its name out of the tree.
  bool read_routine(ObjectType type, ObjectWithArgs& routine);
  /// Analyses a query in which no variable can stand, and takes it out of the command's tree.
  Query* read_query(Node*& query, const List* parameter_types = NIL);
  /// Likewise for an expression on the columns of `table`, whose value is stored as `type` if that is given.
  /// It sees the table under each of the `aliases`, if there are any.
  void read_expression(Oid table, Node*& expression, Oid type = InvalidOid,
                       const std::vector<const char*>& aliases = {});

  /// Likewise for an argument of a prepared statement. The parameter's type is not known, so a string may be
  /// a name, and a regclass may become one.
  void read_argument(Node*& expression);
  /// Reads the name of a relation that the command creates, perhaps from `query`. Returns the relation that
  /// stands for it.
  Oid read_created(RangeVar& name, const Shape& shape, bool if_not_exists, Query* query = nullptr);

  /// Records that a word or string of the command names no object.
  void pass_over(const char* word);

 protected:
  ScratchTables& scratch_;
  Analysis& analysis_;
  Command& command_;

 private:
  void take_name(char*& name);
  void note_absent(Kind kind, Oid holder, const char* name);
  void add_reference(Reference reference);
  Oid read_schema(char*& name);
  void read_type_if_it_exists(TypeName* name);
  void read_names_in(Oid table, const List* nodes);
};

}  // namespace naming::pg
