#pragma once

// A body is analysed without running its DDL, so a statement that fails here may work when it is reached.
// This tells which failures the DDL of the same routine could mend.

#include <map>
#include <set>
#include <string>

#include "pg/proof/checker/checker.hpp"
#include "pg/proof/run_time/hazard.hpp"

namespace naming::pg {

class OwnCommands {
 public:
  void see_body(const Body& body);
  void see(const Command& command, const ScratchTables& scratch, const HazardContext& context);
  void see_computed_sql() { has_ddl_ = may_do_anything_ = true; }
  /// A statement has read a table that may have other columns than it was analysed with.
  void see_unsettled_table() { has_ddl_ = reshapes_own_table_ = true; }

  /// The failures in `body` that may not happen when it runs.
  std::set<const AnalysisFailure*> mendable(const BodyDigest& body) const;

 private:
  void see_alter(const AlterTableStmt& alter, const Command& command, const ScratchTables& scratch);

  bool has_ddl_ = false;
  bool may_do_anything_ = false;
  bool reshapes_stored_table_ = false;
  bool reshapes_own_table_ = false;
  /// The statements that may get a row, or the type of a value, from a record.
  std::set<std::size_t> record_readers_;
  /// The analysis knows the columns of such a table, and nothing else. Also what an ALTER may add to one.
  std::set<std::string> created_;
  /// Tables whose columns it may not know, and the words of each ALTER of a table that is not temporary.
  std::set<std::string> altered_;
  std::map<std::string, Oid> tables_;
  std::set<Oid> temporary_tables_;
};

}  // namespace naming::pg
