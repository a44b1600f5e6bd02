#include "pg/rename/rename_plan.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "core/convention/convention.hpp"
#include "core/mapping/reading/run_reader.hpp"
#include "core/mapping/reading/settings_reader.hpp"
#include "core/rename/captures.hpp"
#include "core/rename/choice/choose_names.hpp"
#include "core/rename/choice/tool_objects.hpp"
#include "core/rename/citus_limits.hpp"
#include "core/rename/hazards.hpp"
#include "core/rename/run_record.hpp"
#include "core/rename/tables_aside.hpp"
#include "pg/history/run_store.hpp"
#include "pg/proof/trigger_arguments.hpp"
#include "pg/rename/check_order.hpp"
#include "pg/rename/citus_run.hpp"
#include "pg/rename/label_hazards.hpp"
#include "pg/rename/last_sweep.hpp"
#include "pg/rename/local_target.hpp"
#include "pg/rename/one_off.hpp"
#include "pg/rename/server_hazards.hpp"
#include "pg/rename/stored_convention.hpp"
#include "pg/server/spi.hpp"
#include "pg/server/text.hpp"
#include "pg/snapshot/read_snapshot.hpp"

namespace naming::pg {
namespace {

void plan_for_event_triggers(RenamePlan& plan) {
  Steps stand_ins = plan.dropped_stand_ins.steps;
  stand_ins.insert(stand_ins.end(), plan.new_stand_ins.steps.begin(), plan.new_stand_ins.steps.end());
  plan.event_triggers = plan_event_trigger_pause(plan.snapshot, plan.renames, plan.statements,
                                                 plan.stored.like_its_steps(), stand_ins, plan.arguments);
  append(plan.findings, plan.event_triggers.findings);
}

/// Clients go on using the name of a table that is set aside. An extension that has it in a row meets the
/// view.
Findings sweep(const RenamePlan& plan) {
  Findings findings = sweep_for_old_names(plan.snapshot, plan.renames, plan.arguments.proof);
  if (plan.aside.empty()) return findings;
  const auto is_stored = [](const Finding& finding) { return finding.code == FindingCode::stored_name; };
  Findings lasting =
      sweep_for_old_names(plan.snapshot, with_own_names(plan.renames, plan.aside), plan.arguments.proof);
  std::erase_if(findings, std::not_fn(is_stored));
  std::erase_if(lasting, is_stored);
  append(findings, std::move(lasting));
  return findings;
}

/// Whether nothing will be left in the schema once the tables have moved back.
bool will_be_empty(const RenamePlan& plan, const Object& schema) {
  const std::vector<Row> members = query(
      "SELECT classid = 'pg_class'::regclass, objid FROM pg_depend "
      "WHERE refclassid = 'pg_namespace'::regclass AND refobjid = $1::oid AND deptype = 'n'",
      {schema.oid});
  return std::all_of(members.begin(), members.end(), [&](const Row& member) {
    const Object* relation =
        member.boolean(0) ? plan.snapshot.find(OidClass::relation, member.oid(1)) : nullptr;
    // A relation that the snapshot lacks is a shard, which goes with its table.
    if (relation == nullptr) return member.boolean(0) && plan.snapshot.citus;
    return plan.renames.is_moved(*relation);
  });
}

void plan_forward(RenamePlan& plan) {
  const SchemaSnapshot& snapshot = plan.snapshot;
  append(plan.findings, find_changes_to_tables_aside(plan.renames, tables_aside_in(plan.history)));
  const bool has_side_schemas = plan.arguments.keep_old_names;
  if (plan.run.both_names) {
    plan.aside = set_tables_aside(snapshot, plan.renames, database_charset());
    plan.arguments.keep_old_names = true;
  }
  add_statements(plan, nullptr);
  plan.stored = StoredProof(snapshot, plan.renames, nullptr, plan.arguments.keep_old_names, plan.statements);
  append(plan.findings, check_stand_ins(snapshot, plan.renames, plan.stored.steps()));
  if (plan.renames.empty()) return;
  plan.arguments.proof.keeps_old_names = plan.arguments.keep_old_names;
  if (plan.arguments.keep_old_names && plan.renames.new_labels().empty())
    plan.new_stand_ins =
        plan_stand_ins(snapshot, plan.renames, plan.stored.new_defaults(), plan.aside, has_side_schemas);
  append(plan.findings, find_shadowed_names(snapshot, plan.renames));
  append(plan.findings, warn_of_captures(snapshot, plan.renames));
  append(plan.findings, warn_of_frameworks(snapshot, with_own_names(plan.renames, plan.aside)));
  append(plan.findings, find_reordered_checks(snapshot, plan.renames));
}

/// Undo also takes back what the run did besides renaming: its bodies, stand-ins and new schemas.
void plan_reversal(RenamePlan& plan) {
  const PastRun& run = plan.history.front();
  plan.arguments.proof.earlier = load_earlier_bodies(plan.snapshot, plan.undone_run);
  // Whatever the run did to a vendor's routine is taken back like the rest.
  for (const Object& object : plan.snapshot.objects()) {
    if (object.kind == Kind::routine && object.fixed == Fixed::vendor &&
        (plan.renames.changes(object) || plan.arguments.proof.earlier.contains(object.oid)))
      plan.snapshot.edit(object).fixed = Fixed::no;
  }
  plan.way_back = WayBack(plan.snapshot, std::span(plan.history).first(1));
  for (const Object& object : plan.snapshot.objects()) {
    if (plan.way_back.had_fewer_checks() && object.kind == Kind::routine &&
        plan.way_back.is_settled(spell(object)))
      plan.arguments.proof.less_checked.insert(object.oid);
  }
  if (had_stand_ins(plan.undone_run))
    plan.arguments.proof.once_hidden = names_once_hidden(plan.snapshot, plan.renames);
  if (!run.aside.empty()) {
    plan.arguments.proof.meeting_views = find_routines_meeting(
        plan.snapshot, views_with_both_names(stand_ins_of(plan.snapshot, plan.undone_run), run.aside), {},
        plan.arguments.proof.caller_search_path, plan.findings);
  }
  plan.dropped_stand_ins = plan_stand_in_removal(plan.undone_run);
  add_statements(plan, &run);
  plan.stored = StoredProof(plan.snapshot, plan.renames, &run, false, plan.statements);
  for (const Object* schema : run.created_schemas) {
    if (!schema->owned || !will_be_empty(plan, *schema)) continue;
    plan.statements.steps.push_back(
        {"schema", spell(*schema), schema->name, "", "DROP SCHEMA " + plan.renames.spell(*schema)});
  }
}

/// Adds a step for each routine that has none yet.
void add_body_steps(const std::vector<const Object*>& routines, Steps& steps) {
  std::set<std::string> listed;
  for (const Step& step : steps) listed.insert(step.object);
  for (const Object* routine : routines) {
    if (!listed.contains(spell(*routine))) steps.push_back({.kind = "body", .object = spell(*routine)});
  }
}

}  // namespace

void add_statements(RenamePlan& plan, const PastRun* undone) {
  ProofOptions& proof = plan.arguments.proof;
  proof.new_arguments = propose_trigger_arguments(plan.snapshot, plan.renames, undone, proof);
  plan.statements = plan_statements(plan.snapshot, plan.renames, undone, proof.new_arguments);
}

void check_plan(RenamePlan& plan) {
  const SchemaSnapshot& snapshot = plan.snapshot;
  const Renames& renames = plan.renames;
  Findings& findings = plan.findings;
  append(findings, plan.statements.findings);
  append(findings, plan.dropped_stand_ins.findings);
  append(findings, plan.new_stand_ins.findings);
  if (!renames.empty()) {
    plan.locks = find_locks(snapshot, renames, plan.statements);
    for (const StandInStatements* stand_ins : {&plan.dropped_stand_ins, &plan.new_stand_ins}) {
      plan.locks.others += stand_ins->locks.size() + stand_ins->other_locks;
    }
    append(findings, check_lock_count(snapshot, plan.locks.total()));
    append(findings, find_missing_rights(snapshot, renames, plan.statements));
    append(findings, find_replicated_tables(snapshot, renames));
    append(findings, find_citus_obstacles(snapshot, renames, plan.statements.altered));
    append(findings, check_shard_locks(snapshot, plan.locks.exclusive, plan.locks.indexes));
    for (const Steps* steps : {&plan.stored.steps(), &std::as_const(plan).statements.steps})
      append(findings, warn_of_unsent_steps(snapshot, *steps));
    append(findings, ask_citus_nodes(plan.statements.steps));
    append(findings, sweep(plan));
    append(findings, warn_of_clients(snapshot, renames));
    append(findings, find_label_hazards(snapshot, renames, plan.arguments.keep_old_names));
    plan_for_event_triggers(plan);
  }
  apply_acceptances(plan.arguments.acceptances, findings);
}

RenamePlan plan_renames(ChosenRenames chosen, const RunArguments& arguments) {
  RenamePlan plan{std::move(chosen)};
  if (plan.undone_run == 0) {
    plan.arguments = resolve_arguments(arguments, plan.snapshot, Renames());
    plan_forward(plan);
  } else {
    plan.arguments = resolve_arguments(arguments, plan.snapshot, plan.renames);
    plan_reversal(plan);
  }
  check_plan(plan);
  return plan;
}

RenamePlan plan_by_settings(const std::string& settings_json, const RunArguments& arguments) {
  ChosenRenames chosen;
  auto [settings, run] = parse_run_document(settings_json, chosen.findings);
  chosen.run = std::move(run);
  const bool one_off = !chosen.run.renames.empty();
  if (settings && !one_off && !has_errors(chosen.findings)) {
    chosen.convention = part_to_store(settings_json);
    if (chosen.run.store) append(chosen.findings, warn_of_replacing(*chosen.convention));
  }
  if (!settings && !one_off) settings = parse_local_settings(stored_local_settings(), chosen.findings);
  if (has_errors(chosen.findings)) return {std::move(chosen)};

  chosen.snapshot = read_snapshot();
  chosen.history = trace_back(chosen.snapshot, load_runs());
  NameChoice choice =
      one_off ? choose_one_off(chosen, settings, arguments.search_path)
              : choose_names(chosen.snapshot, settings.value(), chosen.history, database_charset());
  // What is left of the list is not what was asked for.
  if (one_off && lacks_a_rename(choice.findings))
    return {{.findings = std::move(choice.findings), .run = std::move(chosen.run)}};
  if (!one_off && chosen.history.empty()) {
    append(choice.findings,
           compare_plan_with_lint(chosen.snapshot, settings.value(), choice.renames, database_charset()));
  }
  chosen.renames = std::move(choice.renames);
  chosen.origins = std::move(choice.origins);
  append(chosen.findings, std::move(choice.findings));
  return plan_renames(std::move(chosen), arguments);
}

std::optional<RenamePlan> plan_undo(const RunArguments& arguments) {
  const std::vector<RecordedRun> runs = load_runs();
  if (runs.empty()) return std::nullopt;

  ChosenRenames chosen{.snapshot = read_snapshot(), .undone_run = runs.front().id};
  chosen.history = trace_back(chosen.snapshot, runs);
  const PastRun& run = chosen.history.front();
  chosen.renames = run.before;
  chosen.findings =
      find_undo_conflicts(chosen.snapshot, run, stand_ins_of(chosen.snapshot, chosen.undone_run));
  // A table may have been distributed since the run.
  append(chosen.findings, keep_names_for_citus(chosen.snapshot, chosen.renames));
  append(chosen.findings, warn_of_replaced(chosen.undone_run));
  return plan_renames(std::move(chosen), arguments);
}

PlanReview review(const RenamePlan& plan) {
  PlanReview review{plan.event_triggers.off, plan.findings};
  const auto add = [&](const Steps& steps) {
    review.steps.insert(review.steps.end(), steps.begin(), steps.end());
  };
  add(plan.dropped_stand_ins.steps);
  add(plan.stored.steps());
  add(plan.statements.steps);
  if (!plan.renames.empty()) {
    RoutineForecast forecast =
        forecast_routines(plan.snapshot, plan.renames, plan.arguments.proof, plan.arguments.acceptances);
    append(forecast.findings, plan.stored.forecast());
    apply_acceptances(plan.arguments.acceptances, forecast.findings);
    add_body_steps(plan.new_stand_ins.changing_routines, forecast.steps);
    add(forecast.steps);
    append(review.findings, std::move(forecast.findings));
  }
  add(plan.new_stand_ins.steps);
  add(plan.event_triggers.on);
  plan.way_back.excuse(review.findings);
  sort_findings(review.findings);
  return review;
}

}  // namespace naming::pg
