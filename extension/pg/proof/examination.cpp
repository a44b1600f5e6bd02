#include "pg/proof/examination.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/utf8.hpp"
#include "core/rename/refusal_words.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/checker/references.hpp"
#include "pg/proof/data/body_reader.hpp"
#include "pg/proof/data/body_scan.hpp"
#include "pg/proof/data/label_scan.hpp"
#include "pg/proof/data/other_languages.hpp"
#include "pg/proof/data/server_names.hpp"
#include "pg/proof/dead_statements.hpp"
#include "pg/proof/hints.hpp"
#include "pg/proof/run_time/command_words.hpp"
#include "pg/proof/trigger_arguments.hpp"
#include "pg/proof/trigger_hints.hpp"

extern "C" {
#include "access/xlog.h"
}

namespace naming::pg {
namespace {

std::size_t count_missing_names(const BodyDigest& digest) {
  if (digest.failure) return is_missing_name(*digest.failure) ? SIZE_MAX : 0;
  return std::ranges::count_if(digest.statements, [](const StatementDigest& statement) {
    return statement.failure && is_missing_name(*statement.failure);
  });
}

/// The analyser looks for a statement's tables first, so it got further if it misses something else.
std::pair<std::size_t, std::ptrdiff_t> what_is_missing(const BodyDigest& digest) {
  return {count_missing_names(digest), std::ranges::count_if(digest.statements, [](const auto& statement) {
            return statement.failure && statement.failure->error.sqlstate() == sqlstate::undefined_table;
          })};
}

/// The values in a statement that cannot be analysed are not followed.
bool may_hide_arguments(const BodyDigest& digest, const Routine& routine) {
  return routine.is_trigger && !is_fully_read(digest) &&
         ascii_lower(routine.body).find("tg_argv") != std::string::npos;
}

void report_hazard(const Routine& routine, const Hazard& hazard, Examination& examination) {
  examination.findings.push_back(
      unproven(routine, fmt::format("line {} {}", hazard.line, hazard.reason), hazard.remedy));
  examination.refused_lines.insert(hazard.line);
}

/// A statement may work all the same, if the table that it lacks can be one whose name a routine computes.
void refuse_uses_of_computed_tables(const std::vector<Routine>& routines,
                                    std::vector<Examination>& examinations) {
  std::map<std::pair<std::string, bool>, const Object*> makers;  // by pattern, and whether a column changes
  for (std::size_t i = 0; i < routines.size(); ++i) {
    for (const NewTable& table : examinations[i].creations.tables) {
      if (!table.pattern.empty()) makers.try_emplace({table.pattern, table.changes()}, routines[i].object);
    }
  }
  for (std::size_t i = 0; i < routines.size() && !makers.empty(); ++i) {
    for (const UnreadStatement& statement : examinations[i].unread) {
      const std::vector<Token> tokens = lex_sql_and_strings(statement.sql);
      const auto maker = std::ranges::find_if(makers, [&](const auto& each) {
        const auto fits = [&](const Token& token) {
          return token.is_name() && fits_pattern(each.first.first, token.value);
        };
        return (each.first.second || statement.is_affected) && std::ranges::any_of(tokens, fits);
      });
      if (maker == makers.end()) continue;
      examinations[i].findings.push_back(
          unproven(routines[i], fmt::format("{} cannot be analysed, and may use a table that {} creates",
                                            statement.place, spell(*maker->second))));
    }
  }
}

}  // namespace

/// One reading of a body under one search_path, and what the observers found in it.
struct Examiner::Attempt {
  Baseline baseline;
  ImpactCheck impact;
  Hints hints;
  BodyScan scan;
  flow::BodyReader values;
  RunTimeScan run_time;
  CallObserver calls;
  LabelScan labels;
  TriggerHints triggers;
};

Finding unproven(const Routine& routine, const std::string& message, const std::string& remedy) {
  const std::string ways_past =
      fmt::format("{} with --body, or accept it with --accept unproven_routine", refusal_words::supply_body);
  return {Severity::error, FindingCode::unproven_routine, spell(*routine.object), message,
          remedy.empty() ? fmt::format("Either {}.", ways_past)
                         : fmt::format("Either {}, {}.", remedy, ways_past)};
}

void refuse_use(const Routine& routine, const NameAsDataAtLine& found, Examination& examination) {
  if (found.use.is_computed_sql && !examination.computed_sql_refusal)
    examination.computed_sql_refusal = examination.findings.size();
  report_hazard(routine, {found.use.reason, found.use.remedy, found.line}, examination);
}

Examiner::Examiner(const RenameContext& rename, const SearchPaths& paths,
                   const std::vector<Routine>& routines, flow::ValueFlow& values)
    : rename_(rename),
      namesakes_(rename.snapshot(), rename.renames()),
      paths_(paths),
      failures_(rename, namesakes_, paths, routines),
      values_(values) {}

std::unique_ptr<Examiner::Attempt> Examiner::read(const Routine& routine, const SearchPath& path) const {
  const auto is_old_or_new = [&names = rename_.names()](const std::string& name) {
    return names.is_old(name) || names.is_new(name);
  };
  auto attempt =
      std::make_unique<Attempt>(Attempt{{path, {}},
                                        ImpactCheck(rename_.snapshot(), rename_.renames(), is_old_or_new),
                                        Hints(rename_, routine, &namesakes_),
                                        BodyScan(rename_, routine),
                                        flow::BodyReader(values_, routine),
                                        RunTimeScan({rename_, namesakes_, path}),
                                        {},
                                        LabelScan(rename_),
                                        TriggerHints(rename_, routine)});
  attempt->baseline.digest =
      digest_body(subject_of(routine, routine.body, path),
                  {&attempt->impact, &attempt->hints, &attempt->scan, &attempt->values, &attempt->run_time,
                   &attempt->calls, &attempt->labels, &attempt->triggers});
  return attempt;
}

std::unique_ptr<Examiner::Attempt> Examiner::read_under_best_path(const Routine& routine) const {
  std::unique_ptr<Attempt> best = read(routine, paths_.first_choice(routine));
  if (count_missing_names(best->baseline.digest) == 0) return best;
  for (const SearchPath& path : paths_.fallbacks(routine)) {
    std::unique_ptr<Attempt> other = read(routine, path);
    if (what_is_missing(other->baseline.digest) < what_is_missing(best->baseline.digest))
      best = std::move(other);
    if (count_missing_names(best->baseline.digest) == 0) break;
  }
  return best;
}

Examination Examiner::examine(const Routine& routine, bool must_read) const {
  const NameChanges& names = rename_.names();
  const ScopedStringSyntax syntax(routine.has_conforming_strings());
  Examination examination;
  if (routine.language == Language::other) {
    const bool is_sealed = values_.sealed.contains(routine.object->oid);
    if (const auto old_name = is_sealed ? std::nullopt : names.old_name_in_text(routine.body)) {
      examination.findings.push_back(
          unproven(routine, fmt::format("line {} has \"{}\", and a body in {} cannot be analysed",
                                        old_name->line, old_name->name, routine.language_name)));
    } else if (const auto data = is_sealed ? std::nullopt : flow::changing_trigger_data(routine, rename_)) {
      examination.findings.push_back(
          unproven(routine, fmt::format("its trigger gives it {}, and a body in {} cannot be analysed", *data,
                                        routine.language_name)));
    } else if (const auto table = is_sealed ? std::nullopt : table_read_whole(routine, rename_)) {
      examination.findings.push_back(unproven(
          routine,
          fmt::format("it may read \"{}\", whose columns are renamed, and a body in {} cannot be analysed",
                      *table, routine.language_name)));
    } else if (const auto reason = why_labels_may_reach(routine, rename_, failures_.label_holders())) {
      examination.findings.push_back(unproven(
          routine,
          fmt::format("it {}, and a body in {} cannot be analysed", *reason, routine.language_name)));
    }
    if (!is_sealed) append(examination.findings, refuse_trigger_arguments(routine, rename_));
    return examination;
  }
  examination.may_change = names.is_mentioned_in(routine.body);
  // A standby can plan, but cannot make the DO blocks and scratch tables that a verdict may need.
  if (!must_read && guard(RecoveryInProgress)) return examination;

  Attempt attempt = std::move(*read_under_best_path(routine));
  attempt.values.finish();
  examination.calls = attempt.calls.take();
  examination.caught = attempt.run_time.caught();
  examination.table_patterns = attempt.scan.unqualified_patterns();
  // A statement that cannot be analysed may put anything into the text that is executed.
  const bool is_whole = is_fully_read(attempt.baseline.digest);
  for (const auto& [line, use] : attempt.scan.take()) {
    if (use.is_computed_sql && is_whole) {
      examination.computed_sql.push_back({line, use});
    } else {
      refuse_use(routine, {line, use}, examination);
    }
  }
  if (may_hide_arguments(attempt.baseline.digest, routine))
    append(examination.findings, refuse_trigger_arguments(routine, rename_));
  for (const Hazard& hazard : attempt.triggers.hazards()) {
    report_hazard(routine, hazard, examination);
    examination.findings.back().changes_only_results = true;
  }
  for (const auto& [line, use] : attempt.labels.errors())
    report_hazard(routine, {use.reason, use.remedy, line}, examination);
  append(examination.findings, attempt.labels.warnings(routine));
  examination.creations = attempt.run_time.creations();
  for (const Hazard& hazard : attempt.run_time.hazards()) report_hazard(routine, hazard, examination);
  for (const auto& [line, code] : attempt.run_time.blocks()) {
    if (const auto hazard =
            examine_block(routine, attempt.baseline.path, {line, code}, 1, examination.creations))
      report_hazard(routine, {hazard->reason, hazard->remedy, line}, examination);
  }
  for (const NewTable& table : examination.creations.tables) {
    if (table.changes()) values_.program.made_tables.insert(table.name_or_pattern());
  }
  append(examination.findings, warn_of_new_tables(*routine.object, examination.creations));
  const std::vector<SearchPath> callers_paths = paths_.of_callers(routine);
  const bool gains_schema =
      paths_.gains_schema(attempt.baseline.path) ||
      std::ranges::any_of(callers_paths, [&](const SearchPath& path) { return paths_.gains_schema(path); });
  const bool is_affected = gains_schema || attempt.impact.is_affected(attempt.baseline.digest);
  examination.may_change = (is_affected && examination.may_change) || gains_schema ||
                           (!examination.creations.tables.empty() && names.has(Referent::column));
  report_failures(routine, attempt, examination);
  if (attempt.baseline.digest.failure && examination.may_change) examination.broken = attempt.baseline;
  if ((!is_affected && !must_read) || attempt.baseline.digest.failure) return examination;

  examination.evidence = attempt.hints.take();
  attempt.triggers.add_to(examination.evidence);
  const std::vector<StatementDigest>& digests = attempt.baseline.digest.statements;
  for (std::size_t i = 0; i < digests.size(); ++i) {
    if (!digests[i].failure) continue;
    StatementEvidence& statement = examination.evidence.statements[i];
    statement.frozen = true;
    statement.names.clear();
  }
  examination.baselines.push_back(std::move(attempt.baseline));

  for (const SearchPath& path : callers_paths) add_callers_baseline(routine, path, examination.baselines);

  // Where each tenant has a schema with the same tables, a routine is meant for its own schema's too.
  const Baseline& first = examination.baselines.front();
  const SearchPath own = paths_.with_own_schema(routine);
  if (own.empty() || own == first.path) return examination;
  BodyDigest digest = digest_body(subject_of(routine, routine.body, own));
  const auto different = differences(first.digest, digest);
  if (!digest.failure && different && !different->empty())
    examination.baselines.push_back({own, std::move(digest)});
  return examination;
}

/// A path under which more names are missing is not one that the routine works with.
void Examiner::add_callers_baseline(const Routine& routine, const SearchPath& path,
                                    std::vector<Baseline>& baselines) const {
  if (path == baselines.front().path) return;
  BodyDigest digest = digest_body(subject_of(routine, routine.body, path));
  if (!digest.failure && count_missing_names(digest) <= count_missing_names(baselines.front().digest))
    baselines.push_back({path, std::move(digest)});
}

/// The code of a DO block is never rewritten, so the rename must not affect it at all.
std::optional<Hazard> Examiner::examine_block(const Routine& routine, const SearchPath& path,
                                              const TextAtLine& inline_block, int depth,
                                              Creations& creations) const {
  const auto& [line, code] = inline_block;
  constexpr int deepest = 3;
  const HazardContext context{rename_, namesakes_, path};
  if (std::optional<Hazard> hazard = find_name_in_block(code, context)) return hazard;
  if (depth > deepest) return Hazard{"has DO blocks that are nested too deeply to read", "take them out"};

  Routine block = routine;
  block.body = code;
  block.language = Language::plpgsql;
  block.is_trigger = false;
  block.triggers.clear();
  Subject subject = subject_of(block, code, path);
  subject.routine = InvalidOid;
  // A block is not rewritten, so its statements on those tables are judged as any that cannot be analysed.
  subject.shared_tables.clear();
  BodyScan scan(rename_, block);
  RunTimeScan run_time(context);
  AffectedUse use(context);
  flow::BodyReader values(values_, block, line);
  LabelScan labels(rename_);
  const BodyDigest digest = digest_body(subject, {&scan, &run_time, &use, &values, &labels});
  values.finish();
  for (const NewTable& table : run_time.creations().tables) creations.tables.emplace_back(table).line = line;
  for (const GainedColumn& gain : run_time.creations().gained_columns)
    creations.gained_columns.emplace_back(gain).line = line;
  creations.constraints.insert(run_time.creations().constraints.begin(),
                               run_time.creations().constraints.end());
  std::ranges::copy(run_time.creations().generators, std::back_inserter(creations.generators));
  std::ranges::copy(run_time.creations().moved_parts, std::back_inserter(creations.moved_parts));

  const auto in_block = [](const std::string& reason, const std::string& remedy) {
    return Hazard{"has a DO block that " + reason, remedy};
  };
  const std::string remedy = "move its code into a routine";
  if (use.found() != nullptr)
    return in_block(fmt::format("uses {}, which changes", spell(*use.found())), remedy);
  if (const auto found = scan.take(); !found.empty())
    return in_block(found[0].use.reason, found[0].use.remedy);
  if (const auto& found = labels.errors(); !found.empty())
    return in_block(found[0].use.reason, found[0].use.remedy);
  if (const Hazards& found = run_time.hazards(); !found.empty())
    return in_block(found[0].reason, found[0].remedy);
  std::vector<std::optional<AnalysisFailure>> failures{digest.failure};
  for (const StatementDigest& statement : digest.statements) failures.push_back(statement.failure);
  for (const TextAtLine& command : run_time.creations().commands_on_unknown_tables)
    creations.commands_on_unknown_tables.push_back({line, command.text});
  for (const std::optional<AnalysisFailure>& failure : failures) {
    if (!failure) continue;
    creations.commands_on_unknown_tables.push_back({line, failure->statement});
    std::optional<std::string> effect =
        failures_.why_it_is_affected(failure->statement, run_time.row_variables());
    if (!effect) effect = scan.why_its_record_is_affected(*failure);
    if (effect)
      return in_block(fmt::format("{}, but cannot be analysed: {}", *effect, failure->error.what()), remedy);
  }
  for (const TextAtLine& inner : run_time.blocks()) {
    if (auto hazard = examine_block(routine, path, {line, inner.text}, depth + 1, creations)) return hazard;
  }
  return std::nullopt;
}

void Examiner::compare(const std::vector<Routine>& routines, std::vector<Examination>& examinations,
                       bool keeps_old_names) const {
  refuse_errors_that_callers_catch(rename_.snapshot(), routines, examinations);
  refuse_uses_of_computed_tables(routines, examinations);
  std::vector<Creator> creators;
  for (std::size_t i = 0; i < routines.size(); ++i) {
    const std::vector<Baseline>& baselines = examinations[i].baselines;
    creators.push_back({routines[i].object, routines[i].body, &examinations[i].creations,
                        baselines.empty() ? nullptr : &baselines.front().digest});
  }
  const std::vector<Hazards> hazards = find_shared_creations(creators, {rename_, namesakes_, {}});
  for (std::size_t i = 0; i < routines.size(); ++i) {
    for (const Hazard& hazard : hazards[i]) report_hazard(routines[i], hazard, examinations[i]);
    if (!keeps_old_names) continue;
    for (const Hazard& hazard : find_blocked_removals(examinations[i].creations.removals, rename_))
      report_hazard(routines[i], hazard, examinations[i]);
  }
}

/// A statement that cannot be analysed stays as it is. That is a refusal if it may work now and not after.
void Examiner::report_failures(const Routine& routine, const Attempt& attempt,
                               Examination& examination) const {
  if (const auto doubt = failures_.why_it_may_be_misread(routine, attempt.baseline.path))
    examination.findings.push_back(unproven(routine, "the body " + *doubt));
  const std::set<const AnalysisFailure*> mendable =
      attempt.run_time.own_commands().mendable(attempt.baseline.digest);
  const std::set<const AnalysisFailure*> off_path =
      failures_off_path(routine, attempt.baseline.path, attempt.baseline.digest, paths_);
  const std::set<const AnalysisFailure*> of_fallback =
      failures_of_fallback(routine, attempt.baseline.path, attempt.baseline.digest, paths_);
  bool has_warned = !examination.may_change;
  const auto report = [&](const std::string& place, const AnalysisFailure& failure) {
    std::optional<std::string> effect =
        failures_.why_it_is_affected(failure.statement, attempt.run_time.row_variables());
    if (!effect) effect = attempt.scan.why_its_record_is_affected(failure);
    if (!effect) effect = failures_.why_its_argument_is_affected(routine, failure.statement);
    const bool can_run = !routine.is_trigger || !routine.triggers.empty();
    const bool is_caught = can_run && may_catch(attempt.run_time.caught(), failure.error.sqlstate());
    const FailedStatement failed{routine, attempt.baseline.path, mendable.contains(&failure), is_caught,
                                 failure};
    if (const Object* target = effect ? nullptr : failures_.find_new_target(failed)) {
      return examination.findings.push_back(unproven(
          routine,
          fmt::format("{} fails now, and may find {} after the rename, under another search_path: {}", place,
                      spell(*target), failure.error.what()),
          "take it out or mend it first"));
    }
    std::optional<std::string> excuse = failures_.why_it_may_work(failed);
    if (!excuse && off_path.contains(&failure))
      excuse = fmt::format("{}, unless under a search_path that is set nowhere", failure.error.what());
    if (!excuse && of_fallback.contains(&failure))
      excuse = fmt::format("{} under the search_path that its other statements need", failure.error.what());
    // More often the table is just gone, so where nothing is at stake this stays a warning.
    if (!excuse && effect) excuse = failures_.why_it_may_be_temporary(failed);
    if (!excuse || !effect) examination.unread.push_back({place, failure.statement, effect.has_value()});
    if (excuse && effect) {
      examination.findings.push_back(
          unproven(routine, fmt::format("{} {}, but cannot be analysed: {}", place, *effect, *excuse)));
    } else if (!excuse && (effect || !has_warned)) {
      has_warned = true;
      if (effect) {
        examination.dead.push_back(
            {failure.error.sqlstate(),
             fmt::format("{} {}, but cannot be analysed: {}", place, *effect, failure.error.what())});
      }
      examination.findings.push_back(
          {Severity::warning, FindingCode::unproven_routine, spell(*routine.object),
           fmt::format("{} is broken already, and is left as it is: {}", place, failure.error.what()),
           "Mend or drop the routine. If it does work for the application, test it after the rename."});
    }
  };
  const BodyDigest& digest = attempt.baseline.digest;
  if (digest.failure) return report("the body", *digest.failure);
  for (const StatementDigest& statement : digest.statements) {
    if (statement.failure) report(fmt::format("line {}", statement.line), *statement.failure);
  }
}

}  // namespace naming::pg
