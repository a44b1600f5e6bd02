#pragma once

// What can cause a routine to run: the routines that call it, the triggers, indexes, views and other stored
// expressions that use it, and in turn whatever calls, reads or writes those. A text body's calls come from
// its analysed trees, and all others from pg_depend. A call in computed SQL is not seen.

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/schema/namesakes.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/checker/observer.hpp"

namespace naming::pg {

/// Something that runs code. It is an object, given by its catalog's OID and its own, or one kind of write to
/// a table, given by that event's bit in pg_trigger.tgtype and the table's OID.
using CallTarget = std::pair<Oid, Oid>;

/// Notes the routines that a body calls, the relations that it reads and the tables that it writes.
class CallObserver : public Observer {
 public:
  void see_statement(const StatementContext& /*context*/) override {}
  void see_sql(const StatementContext& context, const Analysis& sql) override;
  void see_executed(const StatementContext& context, const Analysis* sql) override;

  std::vector<CallTarget> take() const { return {targets_.begin(), targets_.end()}; }

 private:
  void add(Oid catalog_or_event, Oid oid);
  void add_writes(const Query& query);

  std::set<CallTarget> targets_;
};

/// For a body that has not been analysed: all that its names may stand for, with any kind of write.
std::vector<CallTarget> targets_spelt_in(const std::vector<Token>& tokens, const Namesakes& namesakes);

class Callers {
 public:
  /// Reads the catalogs. The snapshot gives the names, and must outlive this object.
  explicit Callers(const SchemaSnapshot& snapshot);

  void add_body(const Object& routine, const std::vector<CallTarget>& targets);

  /// All that reach a routine or a view, sorted, as in `trigger public.orders.audit`.
  std::vector<std::string> reaching(const Object& object) const;
  /// The routines that reach any of these. One of these is among them if it reaches itself or another.
  std::set<Oid> routines_reaching(const std::vector<const Object*>& objects) const;

 private:
  std::set<CallTarget> users_of(const std::vector<const Object*>& objects) const;

  std::multimap<CallTarget, CallTarget> users_;  ///< By what they use.
  std::map<CallTarget, std::string> event_triggers_;
  std::map<CallTarget, const Object*> objects_;  ///< Those that are worth naming.
};

}  // namespace naming::pg
