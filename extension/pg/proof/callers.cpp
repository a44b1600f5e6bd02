#include "pg/proof/callers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/interrupt.hpp"
#include "core/schema/renames.hpp"
#include "pg/server/spi.hpp"

extern "C" {
#include "access/transam.h"
#include "catalog/pg_attrdef.h"
#include "catalog/pg_class.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_policy.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_rewrite.h"
#include "catalog/pg_trigger.h"
#include "parser/parsetree.h"
}

namespace naming::pg {
namespace {

// Each row is a user and what it uses. The numbers 4, 8, 16 and 32 stand for INSERT, DELETE, UPDATE and
// TRUNCATE on a table. A view stands for its own rule. A routine or rule with a stored tree is taken to write
// each table that it refers to, if it writes any.
constexpr std::string_view users_query = R"(
  WITH events (event) AS (VALUES (4::oid), (8), (16), (32)),
  stores (event) AS (VALUES (4::oid), (16)),
  uses AS (
    SELECT CASE WHEN rulename = '_RETURN' THEN 'pg_class'::regclass ELSE classid END::oid AS class,
           CASE WHEN rulename = '_RETURN' THEN ev_class ELSE objid END AS oid, refclassid, refobjid,
           coalesce(r.ev_action, p.prosqlbody)::text ~ ':resultRelation [1-9]' AS writes
      FROM pg_depend LEFT JOIN pg_rewrite r ON classid = r.tableoid AND objid = r.oid
           LEFT JOIN pg_proc p ON classid = p.tableoid AND objid = p.oid
     WHERE refobjid >= 16384 AND deptype = 'n'
       AND (refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass)
            OR refclassid = 'pg_class'::regclass
               AND classid IN ('pg_rewrite'::regclass, 'pg_proc'::regclass, 'pg_policy'::regclass)))
  SELECT class, oid, refclassid, refobjid FROM uses
  UNION SELECT class, oid, event, refobjid FROM uses, events WHERE writes AND event < 32
  UNION SELECT event, tgrelid, tableoid, oid FROM pg_trigger, events
   WHERE tgtype & event::int <> 0 AND tgfoid >= 16384
  UNION SELECT event, indrelid, 'pg_class'::regclass, indexrelid FROM pg_index, stores
   WHERE indexprs IS NOT NULL OR indpred IS NOT NULL
  UNION SELECT event, adrelid, tableoid, oid FROM pg_attrdef, stores
  UNION SELECT event, conrelid, tableoid, oid FROM pg_constraint, stores WHERE contype = 'c' AND conrelid <> 0
  UNION SELECT CASE ev_type WHEN '3' THEN 4 WHEN '4' THEN 8 ELSE 16 END::oid, ev_class, tableoid, oid
    FROM pg_rewrite WHERE ev_type <> '1'
  UNION SELECT 'pg_class'::regclass, polrelid, tableoid, oid FROM pg_policy
  UNION SELECT event, inhparent, event, inhrelid FROM pg_inherits, events)";

/// The catalog in which an object has its OID, if the object can run code.
Oid catalog_holding(const Object& object) {
  if (object.kind == Kind::routine) return ProcedureRelationId;
  if (object.kind == Kind::view || object.kind == Kind::index) return RelationRelationId;
  if (object.kind == Kind::trigger) return TriggerRelationId;
  if (object.kind == Kind::constraint) return ConstraintRelationId;
  if (object.kind == Kind::policy) return PolicyRelationId;
  return object.kind == Kind::rule ? Oid{RewriteRelationId} : InvalidOid;
}

}  // namespace

void CallObserver::add(Oid catalog_or_event, Oid oid) {
  if (oid >= FirstNormalObjectId) targets_.emplace(catalog_or_event, oid);
}

void CallObserver::add_writes(const Query& query) {
  if (query.resultRelation == 0) return;
  const Oid table = rt_fetch(query.resultRelation, query.rtable)->relid;
  const CmdType command = query.commandType;
  // What is none of the three is a MERGE, which may do each.
  if (command != CMD_UPDATE && command != CMD_DELETE) add(TRIGGER_TYPE_INSERT, table);
  if (command != CMD_INSERT && command != CMD_UPDATE) add(TRIGGER_TYPE_DELETE, table);
  if (command != CMD_DELETE && (command != CMD_INSERT || query.onConflict != nullptr))
    add(TRIGGER_TYPE_UPDATE, table);
}

void CallObserver::see_sql(const StatementContext& /*context*/, const Analysis& sql) {
  for (const LocatedNode* located : sql.nodes) {
    Node* node = located->node;
    if (const auto* query = NAMING_NODE_AS(Query, node)) add_writes(*query);
    if (const auto* entry = NAMING_NODE_AS(RangeTblEntry, node)) add(RelationRelationId, entry->relid);
    if (const auto* call = NAMING_NODE_AS(FuncExpr, node)) add(ProcedureRelationId, call->funcid);
    if (const auto* call = NAMING_NODE_AS(OpExpr, node)) add(ProcedureRelationId, call->opfuncid);
    if (const auto* call = NAMING_NODE_AS(Aggref, node)) add(ProcedureRelationId, call->aggfnoid);
    if (const auto* call = NAMING_NODE_AS(WindowFunc, node)) add(ProcedureRelationId, call->winfnoid);
  }
  for (const Command& command : sql.commands) {
    for (const Reference& table : command.references) {
      if (IsA(command.tree, TruncateStmt)) add(TRIGGER_TYPE_TRUNCATE, table.oid);
      if (IsA(command.tree, RefreshMatViewStmt)) add(RelationRelationId, table.oid);
    }
  }
}

void CallObserver::see_executed(const StatementContext& context, const Analysis* sql) {
  if (sql != nullptr) see_sql(context, *sql);
}

std::vector<CallTarget> targets_spelt_in(const std::vector<Token>& tokens, const Namesakes& namesakes) {
  std::set<CallTarget> targets;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    // A routine's own name also qualifies its parameters, and `o.total` can be a call.
    const bool may_be_call =
        (i + 1 < tokens.size() && tokens[i + 1].is_symbol("(")) || (i > 0 && tokens[i - 1].is_symbol("."));
    for (const Object* object : tokens[i].is_name() ? namesakes.now(tokens[i].value) : Namesakes::Objects()) {
      if (object->kind == Kind::routine && may_be_call) targets.emplace(ProcedureRelationId, object->oid);
      if (!object->is_table_or_view()) continue;
      for (const Oid use : {RelationRelationId, TRIGGER_TYPE_INSERT, TRIGGER_TYPE_DELETE, TRIGGER_TYPE_UPDATE,
                            TRIGGER_TYPE_TRUNCATE})
        targets.emplace(use, object->oid);
    }
  }
  return {targets.begin(), targets.end()};
}

Callers::Callers(const SchemaSnapshot& snapshot) {
  for_each_row(users_query, {}, [&](const Row& row) {
    users_.emplace(CallTarget{row.oid(2), row.oid(3)}, CallTarget{row.oid(0), row.oid(1)});
  });
  for (const Object& object : snapshot.objects()) {
    if (object.fixed == Fixed::stand_in) continue;
    // A partition's copy of a trigger goes by its parent's.
    if (OidIsValid(catalog_holding(object)) && !(object.kind == Kind::trigger && object.renamed_by_leader))
      objects_[{catalog_holding(object), object.oid}] = &object;
  }
  for (const Row& row : query("SELECT oid, adrelid, adnum FROM pg_attrdef")) {
    if (const Object* column = snapshot.find_column(row.oid(1), static_cast<int>(row.integer(2))))
      objects_[{AttrDefaultRelationId, row.oid(0)}] = column;
  }
  for (const Row& row : query("SELECT tableoid, oid, quote_ident(evtname) FROM pg_event_trigger"))
    event_triggers_[{row.oid(0), row.oid(1)}] = "event trigger " + row.text(2);
}

void Callers::add_body(const Object& routine, const std::vector<CallTarget>& targets) {
  for (const CallTarget& target : targets)
    users_.emplace(target, CallTarget{ProcedureRelationId, routine.oid});
}

std::set<CallTarget> Callers::users_of(const std::vector<const Object*>& objects) const {
  std::vector<CallTarget> waiting;
  for (const Object* object : objects) waiting.emplace_back(catalog_holding(*object), object->oid);
  std::set<CallTarget> users;
  while (!waiting.empty()) {
    check_interrupt();
    auto [use, end] = users_.equal_range(waiting.back());
    for (waiting.pop_back(); use != end; ++use) {
      if (users.insert(use->second).second) waiting.push_back(use->second);
    }
  }
  return users;
}

std::set<Oid> Callers::routines_reaching(const std::vector<const Object*>& objects) const {
  std::set<Oid> routines;
  for (const auto& [catalog, oid] : users_of(objects)) {
    if (catalog == ProcedureRelationId) routines.insert(oid);
  }
  return routines;
}

std::vector<std::string> Callers::reaching(const Object& object) const {
  std::vector<std::string> names;
  std::set<CallTarget> users = users_of({&object});
  users.erase({catalog_holding(object), object.oid});
  for (const CallTarget& user : users) {
    if (const auto named = objects_.find(user); named != objects_.end())
      names.push_back(fmt::format("{} {}", to_string(named->second->kind), spell(*named->second)));
    if (event_triggers_.contains(user)) names.push_back(event_triggers_.at(user));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace naming::pg
