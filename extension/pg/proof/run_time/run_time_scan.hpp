#pragma once

#include <map>
#include <set>

#include "pg/proof/checker/references.hpp"
#include "pg/proof/run_time/creations.hpp"
#include "pg/proof/run_time/own_commands.hpp"

namespace naming::pg {

/// The code of a DO block, if it is PL/pgSQL.
std::optional<std::string> plpgsql_block(const Command& command);

/// Judges the commands and polymorphic calls of a body while it is read before the rename, and notes what the
/// body creates.
class RunTimeScan : public Observer {
 public:
  explicit RunTimeScan(HazardContext context) : context_(std::move(context)) {}

  void see_statement(const StatementContext& /*context*/) override {}
  void see_sql(const StatementContext& context, const Analysis& sql) override;
  void see_executed(const StatementContext& context, const Analysis* sql) override;
  void see_body(const Subject& subject, const Body& body) override;

  const Hazards& hazards() const { return hazards_; }
  const Creations& creations() const { return creations_; }
  /// Its DO blocks in PL/pgSQL, which are not judged here. The caller reads each as a body of its own.
  const std::vector<TextAtLine>& blocks() const { return blocks_; }
  const OwnCommands& own_commands() const { return own_commands_; }
  /// The SQLSTATEs that its exception handlers name.
  const std::set<std::string>& caught() const { return caught_; }
  /// The names of all its variables if any of them may hold a row, and else none.
  const std::set<std::string>& row_variables() const { return row_variables_; }

 private:
  /// Where a scratch table is created. Its entry in `creations_.tables` has the same position.
  struct Making {
    Oid table = InvalidOid;
    CreatedTable created;
    std::size_t statement = 0;
    std::size_t dominates_until = 0;
    std::set<Oid> called_since;
  };

  void add(int line, std::optional<Hazard> hazard);
  void scan(const StatementContext& context, const Analysis& sql, const Command& command);
  void note_created(const StatementContext& context, const CreatedTable& table, bool is_copy);
  void note_altered(const StatementContext& context, const Layout& layout);
  void note_gains(const StatementContext& context, const Command& command);
  void note_copy(const StatementContext& context, const Command& command);
  void note_constraints(int line, const Command& command);
  void note_query(const StatementContext& context, const Analysis& sql);
  std::optional<ReadTable> read_table(Oid table, const ScratchTables& scratch) const;
  void note_pattern_uses(const StatementContext& context, const Analysis& sql);
  void note_call(Oid routine);
  void note_use(const StatementContext& context, Oid table, bool is_drop);

  HazardContext context_;
  Hazards hazards_;
  Creations creations_;
  std::vector<Making> makings_;
  std::optional<std::string> unsure_types_;          ///< What the body has read that may have other types.
  std::map<std::size_t, std::size_t> last_queries_;  ///< By statement: a position in `creations_.queries`.
  std::vector<TextAtLine> blocks_;
  std::set<std::string> caught_;
  std::set<std::string> row_variables_;
  OwnCommands own_commands_;
};

/// Finds the first object that a body uses and the rename affects.
class AffectedUse : public ReferenceObserver {
 public:
  explicit AffectedUse(const HazardContext& context) : context_(context) {}

  const Object* found() const { return found_; }

 private:
  void see_reference(const StatementContext& context, const Analysis* sql,
                     const Reference& reference) override;

  const HazardContext& context_;
  const Object* found_ = nullptr;
};

}  // namespace naming::pg
