#pragma once

// Where the names and expressions are in the clauses that define a table, and what CREATE TABLE and ALTER
// TABLE do to the layout of a scratch table.

#include <vector>

#include "pg/proof/checker/command_names.hpp"

namespace naming::pg {

class TableClauses : public CommandNames {
 public:
  using CommandNames::CommandNames;

  void read_create_table(const CreateStmt& create);
  void read_alter_table(const AlterTableStmt& alter);
  void read_rename(RenameStmt& renaming);
  void read_clauses(Oid table, const List* clauses);

 private:
  void read_clause(Oid table, Node* clause);
  void read_subcommand(Oid table, AlterTableCmd& subcommand);
  void add_column(Oid table, const ColumnDef& column, bool if_not_exists);
  void note_sequence(Oid table, const ColumnDef& column);
  void add_key(Oid table, const char* name, bool is_primary, const std::vector<const char*>& columns);
  void note_key(Oid table, const Constraint& constraint, const std::vector<const char*>& columns);
  void copy_primary_key(Oid source, Oid table);
  void read_constraint(Oid table, Constraint& constraint, Oid column_type = InvalidOid);
};

}  // namespace naming::pg
