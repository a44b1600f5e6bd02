#include "pg/proof/rewrite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/guesser/guesser.hpp"
#include "core/rename/qualifiers.hpp"
#include "core/rename/refusal_words.hpp"
#include "core/sql/quoting.hpp"
#include "pg/proof/trigger_hints.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/namespace.h"
}

namespace naming::pg {
namespace {

/// An exception handler, or a caller, may count on the failure.
Finding comes_to_life(const Routine& routine, const std::string& place, const AnalysisFailure& failure) {
  if (!is_a_fault(failure.error))
    return unproven(
        routine, fmt::format("{} may do something else after the rename, and cannot be analysed: {}", place,
                             failure.error.what()));
  return unproven(
      routine, fmt::format("{} fails now, and would run after the rename: {}", place, failure.error.what()),
      "take it out or mend it first");
}

Findings warn_of_column_lists(const Routine& routine, const BodyEvidence& evidence,
                              const std::set<std::size_t>& unproven) {
  Findings findings;
  for (std::size_t i = 0; i < evidence.statements.size(); ++i) {
    const StatementEvidence& statement = evidence.statements[i];
    const auto has_list = [](const ExecutedText& executed) { return executed.sql.has_new_column_list; };
    if (unproven.contains(i) ||
        !(statement.sql.has_new_column_list || std::ranges::any_of(statement.executed, has_list)))
      continue;
    findings.push_back(
        {Severity::warning, FindingCode::unproven_routine, spell(*routine.object),
         fmt::format("line {} needs other names for a table's columns, and now lists them in FROM",
                     statement.line),
         "It does the same as before. The list goes by position, so change it if you drop one of those "
         "columns."});
  }
  return findings;
}

/// Whether the statement executes a constant that a rewrite may not change.
bool has_kept_text(const BodyDigest& digest, std::size_t index) {
  if (!digest.text_uses[index].is_proven) return false;
  const std::vector<bool> is_rewritable = rewritable_constants(digest.text_uses);
  return std::ranges::any_of(sources_of(digest.text_uses, {index}), [&](std::size_t source) {
    return !is_rewritable[source] && !digest.statements[source].constants.empty();
  });
}

Finding executes_trigger_data(const Routine& routine, int line, const std::string& text) {
  return unproven(
      routine,
      fmt::format("line {} executes SQL with \"{}\" from its trigger, and would fail or mean something else "
                  "after the rename",
                  line, text),
      "use a trigger's table or argument only as the whole name of an object, as with format('%I')");
}

Finding has_split_column(const Routine& routine, int line, const SplitColumn& split) {
  const auto& [one, other] = split.sides;
  if (other.old_name != one.old_name) {
    return unproven(
        routine,
        fmt::format(
            "line {} uses \"{}\" of {}, and fails for {}, where it would find \"{}\" after the rename", line,
            one.old_name, one.table, other.table, other.new_name),
        fmt::format("give {} a routine of its own", other.table));
  }
  return unproven(
      routine,
      fmt::format("line {} uses \"{}\", which will be called \"{}\" in {} and \"{}\" in {}, so no "
                  "single body can serve both",
                  line, one.old_name, one.new_name, one.table, other.new_name, other.table),
      "give the two columns the same new name");
}

Finding has_new_overload(const Routine& routine, int line, const NewOverload& overload) {
  return unproven(
      routine,
      fmt::format("line {} calls \"{}\", which will share the name \"{}\" with {}, and no rewrite "
                  "could be proven to choose the same routine",
                  line, overload.old_name, overload.new_name, overload.rival),
      "give one routine another name");
}

}  // namespace

Rewriter::Rewriter(const Routine& routine, const Examination& examination, const RenameContext& rename,
                   const SearchPaths& paths, const ProofOptions& options, const HistoryWriters& writers)
    : routine_(routine),
      examination_(examination),
      rename_(rename),
      paths_(paths),
      options_(options),
      writers_(writers) {
  for (const Baseline& baseline : examination.baselines) {
    subjects_.push_back(subject_of(routine, routine.body, paths.renamed(routine, baseline.path)));
    // An earlier body may inherit a name for which the present one has an alias.
    const KeptColumns& own = examination.evidence.own_columns;
    subjects_.back().kept_columns.insert(own.begin(), own.end());
  }
}

const Rewriter::Verdict& Rewriter::check(const std::string& body) {
  if (last_ && last_->body == body) return *last_;
  Verdict verdict{body, {}, std::nullopt};
  for (std::size_t i = 0; i < subjects_.size() && (i == 0 || verdict.different); ++i) {
    subjects_[i].text = body;
    BodyDigest digest = digest_body(subjects_[i]);
    auto different = differences(examination_.baselines[i].digest, digest);
    if (different && verdict.different) {
      // A statement that works under the first path is rewritten for that, so it cannot keep its text here.
      std::erase_if(*different, [&](std::size_t index) {
        const auto& was = examination_.baselines[i].digest.statements[index].failure;
        const auto& is = digest.statements[index].failure;
        return was && is && is_missing_name(*was) && was->error.sqlstate() == is->error.sqlstate() &&
               !examination_.baselines.front().digest.statements[index].failure;
      });
      different->merge(*verdict.different);
    }
    verdict.different = std::move(different);
    if (i == 0) verdict.digest = std::move(digest);
  }
  return last_.emplace(std::move(verdict));
}

Findings Rewriter::explain(const Verdict& verdict) const {
  if (!verdict.different) {
    const std::string error =
        verdict.digest.failure ? verdict.digest.failure->error.what() : "it would have other statements";
    return {unproven(routine_, "no body was found that compiles after the rename: " + error)};
  }
  Findings findings;
  std::set<int> reported = examination_.refused_lines;
  for (const std::size_t index : *verdict.different) {
    const int line = examination_.baselines.front().digest.statements[index].line;
    if (!reported.insert(line).second) continue;
    const std::optional<AnalysisFailure>& failure =
        examination_.baselines.front().digest.statements[index].failure;
    if (failure && !verdict.digest.statements[index].failure) {
      findings.push_back(comes_to_life(routine_, fmt::format("line {}", line), *failure));
      continue;
    }
    const std::vector<std::string> data = executed_trigger_data(examination_.baselines.front().digest, index);
    const auto at_stake = std::ranges::find_if(
        data, [&](const std::string& text) { return rename_.names().old_name_in_text(text).has_value(); });
    if (at_stake != data.end()) {
      findings.push_back(executes_trigger_data(routine_, line, *at_stake));
      continue;
    }
    if (const auto& split = examination_.evidence.statements[index].split) {
      findings.push_back(has_split_column(routine_, line, *split));
      continue;
    }
    if (has_kept_text(examination_.baselines.front().digest, index)) {
      findings.push_back(unproven(
          routine_,
          fmt::format(
              "line {} executes SQL that cannot be rewritten, since the routine has another use for its text",
              line),
          "give the SQL a variable that is only executed"));
      continue;
    }
    if (const auto& overload = examination_.evidence.statements[index].overload) {
      findings.push_back(has_new_overload(routine_, line, *overload));
      continue;
    }
    findings.push_back(unproven(routine_,
                                fmt::format("line {} would fail or mean something else after the rename, and "
                                            "no rewrite of it could be proven",
                                            line),
                                "qualify its names and replace NATURAL joins"));
  }
  return findings;
}

Rewrite Rewriter::guess() {
  if (const std::optional<Baseline>& broken = examination_.broken) {
    const Subject subject = subject_of(routine_, routine_.body, paths_.renamed(routine_, broken->path));
    if (!digest_body(subject).failure)
      return {routine_.body, {comes_to_life(routine_, "the body", *broken->digest.failure)}};
  }
  if (subjects_.empty()) return {routine_.body, {}};
  std::string body = guess_body(routine_.body, examination_.evidence, rename_.names(),
                                [this](const std::string& text) { return check(text).different; });
  // The final text is checked here, whatever the guesser did with the answers that it got.
  const Verdict& verdict = check(body);
  Findings findings = explain(verdict);
  if (!adds_no_unproven_code(verdict)) body = routine_.body;
  if (body != routine_.body)
    append(findings, warn_of_column_lists(routine_, examination_.evidence, *verdict.different));
  return {body, std::move(findings), new_failures(check(body))};
}

std::vector<std::string> Rewriter::new_failures(const Verdict& verdict) const {
  if (const auto& failure = verdict.digest.failure)
    return {fmt::format("its body stays as it is and will fail: {}", failure->error.what())};
  std::vector<std::string> failures;
  for (const std::size_t index : verdict.different.value_or(std::set<std::size_t>{})) {
    const StatementDigest& was = examination_.baselines.front().digest.statements[index];
    const std::optional<AnalysisFailure>& failure = verdict.digest.statements[index].failure;
    if (failure && is_a_fault(failure->error))
      add_once(failures,
               fmt::format("line {} stays as it is and will fail: {}", was.line, failure->error.what()));
  }
  return failures;
}

bool Rewriter::adds_no_unproven_code(const Verdict& verdict) const {
  return verdict.different && differs_only_where_unedited(examination_.baselines.front().digest,
                                                          verdict.digest, *verdict.different);
}

/// A name that `earlier` leaves to the search_path and the current body does not. Nothing is returned if only
/// roles that could have replaced the body anyway can write the history. `spares_hidden` allows
/// for the schemas that a run with stand-ins adds.
std::optional<std::string> Rewriter::loosened_name(const std::string& earlier, bool spares_hidden) const {
  const NameChanges& names = rename_.names();
  const auto is_schema = [&](const std::string& name) {
    if (name == "pg_temp" || names.is_old(name, Referent::schema)) return true;
    const char* text = to_server(name);
    return OidIsValid(guard([&] { return get_namespace_oid(text, true); }));
  };
  const auto is_built_in = [&snapshot = rename_.snapshot()](const std::string& name) {
    return snapshot.built_in_relations.contains(name) || snapshot.built_in_types.contains(name) ||
           snapshot.built_in_routines.contains(name);
  };
  const auto was_hidden = [&](const std::string& name) {
    return spares_hidden && options_.once_hidden.contains(name) && !is_built_in(name);
  };
  KnownNames known{names, is_schema, is_built_in, was_hidden};
  std::optional<std::string> name = find_loosened_name(routine_.body, earlier, known);
  if (name && routine_.is_trigger && !subjects_.empty()) {
    known.plain_strings = tested_strings(subjects_.front(), earlier);
    // These come from the present body and not from the history, as 'History' does in TG_TABLE_NAME ||
    // '_history'.
    for (const StatementEvidence& statement : examination_.evidence.statements) {
      for (const auto& [offset, value] : statement.sql.relabelled) {
        if (!known.plain_strings.contains(value)) known.plain_strings.insert(value);
      }
    }
    name = find_loosened_name(routine_.body, earlier, known);
  }
  return name && !writers_.could_all_replace(routine_) ? name : std::nullopt;
}

/// A body that the run gave its schemas works under the first path, although the earlier body may have needed
/// one of the others.
bool Rewriter::is_proven_under_fallback(const std::string& earlier) const {
  const std::vector<Baseline>& baselines = examination_.baselines;
  const auto agrees = [&](const Baseline& other) {
    const auto different = differences(baselines.front().digest, other.digest);
    return different && different->empty();
  };
  if (options_.once_hidden.empty() || baselines.empty() || !std::ranges::all_of(baselines, agrees))
    return false;
  return std::ranges::any_of(paths_.fallbacks(routine_), [&](const SearchPath& path) {
    const auto different =
        differences(examination_.baselines.front().digest,
                    digest_body(subject_of(routine_, earlier, paths_.renamed(routine_, path))));
    return different && different->empty();
  });
}

Rewrite Rewriter::restore(const std::string& earlier, bool is_accepted) {
  const Verdict& verdict = check(earlier);
  const bool is_proven =
      (verdict.different && verdict.different->empty()) || is_proven_under_fallback(earlier);
  const std::optional<std::string> loosened = loosened_name(earlier, !routine_.search_path);
  if (is_proven && !loosened) {
    // The history may lie about the schemas that the run added, and a SECURITY DEFINER routine without them
    // would lend its owner's rights to whatever its caller's search_path finds.
    const bool may_lend_rights = !options_.once_hidden.empty() && is_security_definer(routine_);
    const std::optional<std::string> name = may_lend_rights ? loosened_name(earlier, false) : std::nullopt;
    return name ? keep_schemas(*name) : Rewrite{earlier, {}};
  }

  std::string message = "its earlier body is not proven to do what the present one does";
  if (is_proven) {
    message = fmt::format("its earlier body leaves {} to the search_path, and the present one does not",
                          quote(loosened.value_or("")));
  } else if (verdict.different) {
    message =
        fmt::format("line {} of {}", verdict.digest.statements[*verdict.different->begin()].line, message);
  }
  // Each statement that the history changes is proven. The others are the present text.
  if (options_.less_checked.contains(routine_.object->oid) && adds_no_unproven_code(verdict) &&
      writers_.could_all_replace(routine_)) {
    return {earlier,
            {{Severity::warning, FindingCode::unproven_routine, spell(*routine_.object), message,
              "The run did not edit that statement, which does again what it did before the run."}}};
  }
  if (!is_accepted) return {routine_.body, {unproven(routine_, message)}};
  if (!loosened && (adds_no_unproven_code(verdict) || writers_.could_all_replace(routine_))) {
    return {earlier, {unproven(routine_, message)}};
  }
  Rewrite rewrite = guess();
  Finding& finding = rewrite.findings.emplace_back(unproven(
      routine_,
      message + ", and is not restored, since a role without its owner's rights can write the history"));
  finding.hint = "Read the earlier body in the history, and supply it with --body.";
  return rewrite;
}

Rewrite Rewriter::keep_schemas(const std::string& name) {
  Rewrite rewrite = guess();
  rewrite.findings.push_back(
      {Severity::warning, FindingCode::unproven_routine, spell(*routine_.object),
       fmt::format(
           "it keeps the schema before {}, since it is SECURITY DEFINER and a role without its owner's "
           "rights can write the history",
           quote(name)),
       "It does the same as before the run. Its earlier body is in naming.run_body."});
  return rewrite;
}

Rewrite Rewriter::supply(const std::string& body) const {
  Rewrite rewrite{body, {supplied_finding(routine_)}};
  if (routine_.language == Language::other) return rewrite;
  const SearchPath path =
      examination_.baselines.empty() ? paths_.first_choice(routine_) : examination_.baselines.front().path;
  const BodyDigest digest = digest_body(subject_of(routine_, body, paths_.renamed(routine_, path)));
  const auto add = [&](const std::string& place, const AnalysisFailure& failure, Severity severity) {
    rewrite.findings.push_back(
        {severity, FindingCode::unproven_routine, spell(*routine_.object),
         fmt::format("{}{}{}", place, refusal_words::fails_after_rename, failure.error.what()),
         "Write the body with the new names."});
  };
  if (digest.failure) add(std::string(refusal_words::supplied_body), *digest.failure, Severity::error);
  for (const StatementDigest& statement : digest.statements) {
    if (!statement.failure || !is_a_fault(statement.failure->error)) continue;
    // It may rely on a table that is made when it runs, but an old name is a slip.
    add(fmt::format("line {} of {}", statement.line, refusal_words::supplied_body), *statement.failure,
        fails_on_old_name(*statement.failure, rename_.names()) ? Severity::error : Severity::warning);
  }
  return rewrite;
}

Rewrite Rewriter::rebind() {
  Rewrite rewrite{routine_.body, {}};
  if (subjects_.empty()) return rewrite;
  const Verdict& verdict = check(routine_.body);
  const auto add = [&](const std::string& place, const AnalysisFailure& failure) {
    rewrite.findings.push_back({Severity::error, FindingCode::stand_in_in_use, spell(*routine_.object),
                                fmt::format("{} needs a view with both names, and fails without it: {}",
                                            place, failure.error.what()),
                                "Make the routine use the new name."});
  };
  if (verdict.digest.failure) add("the body", *verdict.digest.failure);
  const std::vector<StatementDigest>& before = examination_.baselines.front().digest.statements;
  for (std::size_t i = 0; i < std::min(before.size(), verdict.digest.statements.size()); ++i) {
    const std::optional<AnalysisFailure>& failure = verdict.digest.statements[i].failure;
    if (failure && !before[i].failure) add(fmt::format("line {}", before[i].line), *failure);
    if (!failure && !before[i].failure && before[i].outcomes != verdict.digest.statements[i].outcomes)
      rewrite.findings.push_back(
          unproven(routine_,
                   fmt::format("line {} has a condition on its trigger's names that would come out otherwise",
                               before[i].line)));
    // A view that gives way to its table changes the meaning of a text too, but not the text.
    if (failure || before[i].meaning == verdict.digest.statements[i].meaning) continue;
    const std::vector<std::string> was = executed_trigger_data(examination_.baselines.front().digest, i);
    const std::vector<std::string> is = executed_trigger_data(verdict.digest, i);
    if (const auto changed = std::ranges::mismatch(was, is).in1; changed != was.end())
      rewrite.findings.push_back(executes_trigger_data(routine_, before[i].line, *changed));
  }
  return rewrite;
}

Finding supplied_finding(const Routine& routine) {
  return {Severity::warning, FindingCode::unproven_routine, spell(*routine.object),
          "its new body is supplied, and not proven",
          "Test it. To undo the run, accept the routine or supply its earlier body."};
}

}  // namespace naming::pg
