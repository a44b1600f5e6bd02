#include "pg/application/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/guesser/guesser.hpp"
#include "core/guesser/suggestion.hpp"
#include "pg/application/parameter_types.hpp"

namespace naming::pg {
namespace {

void add_changed(std::string_view kind, const std::vector<std::string>& before,
                 const std::vector<std::string>& after, std::vector<ChangedResult>& changed) {
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (before[i] != after[i]) add_once(changed, {kind, before[i], after[i]});
  }
}

class StatementJudge {
 public:
  StatementJudge(const JudgedStatement& statement, const RenameContext& rename, const StatementSurvey& survey,
                 const TranslationOptions& options)
      : old_(statement.old),
        before_(statement.old.reading),
        subject_(statement.subject),
        unchanged_(statement.unchanged),
        first_line_(statement.first_line),
        rename_(rename),
        survey_(survey),
        options_(options) {}

  Judgement run() {
    if (before_.failure) return unchanged_.failure ? explain_failure() : Judgement{};
    // A look-up that finds nothing is no error, so it is told by which set of names has more to find.
    const bool is_valid = !unchanged_.failure && unchanged_.absent_names <= before_.absent_names;
    if (is_valid && unchanged_.absent_names < before_.absent_names && !before_.is_drop &&
        before_.created_table.empty() && before_.altered_table.empty() &&
        old_names_held_by(subject_.text, rename_).empty())
      return {};
    if (old_.hazard) {
      const std::string subject =
          first_line_ == 0 ? "it" : fmt::format("line {}", first_line_ + std::max(old_.hazard->line, 1) - 1);
      return unproven(fmt::format("{} {}; {}", subject, old_.hazard->reason, old_.hazard->remedy));
    }
    if (is_valid && do_the_same(before_.digest, unchanged_.digest, Compared::all_but_client_names))
      return with_results({{}, unchanged_.names()});
    if (is_valid && !options_.assumes_old)
      return unproven(
          "it is valid under both sets of names, with different meanings, so it is edited only if you say "
          "that it has the old names");
    const std::optional<Proven> renamed = guess();
    if (!renamed)
      return unproven(
          failure_of_guess_.empty()
              ? "it would mean something else under the new names, and no rewrite of it could be proven"
              : "no rewrite of it could be proven: " + failure_of_guess_);
    return with_results(*renamed);
  }

 private:
  /// A text that does the same, but for the names that its client sees.
  struct Proven {
    TextEdits edits;
    ClientNames names;
  };

  Judgement unproven(std::string reason) const {
    TextEdits suggestion =
        before_.failure ? TextEdits() : first_edits(subject_.text, old_.evidence, rename_.names());
    if (suggestion.empty()) suggestion = suggest_new_names(subject_.text, rename_);
    return {StatementVerdict::unproven, std::move(reason), std::move(suggestion)};
  }

  Judgement explain_failure() const {
    const AnalysisFailure& was = *before_.failure;
    const AnalysisFailure& is = *unchanged_.failure;
    const bool has_old_name = !old_names_held_by(subject_.text, rename_).empty();
    if (!before_.parses() && has_old_name)
      return unproven(fmt::format("it is not a whole statement: {}", was.error.what()));
    for (const AnalysisFailure* failure : {&was, &is}) {
      const std::string_view message = failure->error.what();
      if (!before_.parses()) break;
      if (const auto part = survey_.left_out_part(*failure))
        return unproven(
            fmt::format("it cannot be analysed, since \"{}\" is left out of the shadow: {}", *part, message));
      if (lacks_parameter_type(*failure))
        return unproven(
            fmt::format("it cannot be analysed without the types of its parameters: {}; cast them", message));
      if (!is_a_fault(failure->error)) return unproven(fmt::format("it cannot be analysed: {}", message));
    }
    const bool fails_alike = std::string_view(was.error.what()) == is.error.what();
    Judgement judgement = unproven(
        fails_alike ? was.error.what()
                    : fmt::format("{}; and under the new names, {}", was.error.what(), is.error.what()));
    judgement.verdict = StatementVerdict::broken;
    return judgement;
  }

  std::optional<Proven> guess() {
    Subject subject = subject_;
    std::optional<std::string> passed;
    ClientNames names;
    TextEdits edits =
        guess_edits(subject_.text, old_.evidence, rename_.names(), [&](const std::string& draft) {
          subject.text = draft;
          BodyDigest digest = digest_body(subject);
          if (do_the_same(before_.digest, digest, Compared::all_but_client_names)) {
            passed = draft;
            names = digest.statements.front().names;
          } else if (!std::exchange(has_guessed_, true) && !digest.statements.empty() &&
                     digest.statements.front().failure) {
            failure_of_guess_ = digest.statements.front().failure->error.what();
          }
          return differences(before_.digest, digest, Compared::all_but_client_names);
        });
    if (passed != with_edits(subject_.text, edits)) return std::nullopt;
    return Proven{std::move(edits), std::move(names)};
  }

  Judgement with_results(const Proven& renamed) const {
    Judgement judgement;
    std::vector<ChangedResult>& changed = judgement.changed_results;
    add_changed("key", before_.names().keys, renamed.names.keys, changed);
    add_changed("column", before_.names().columns, renamed.names.columns, changed);
    Subject subject = subject_;
    subject.text = with_edits(subject_.text, renamed.edits);
    std::optional<TextEdits> aliases = TextEdits();
    if (options_.keeps_result_names && renamed.names != before_.names()) {
      aliases = keep_result_names(subject, renamed.names, {before_.digest, old_.rows});
      if (!aliases) {
        const std::string what =
            changed.empty() ? "its result names"
                            : fmt::format("the {} \"{}\"", changed.front().kind, changed.front().old_name);
        return {StatementVerdict::unproven,
                fmt::format("no rewrite that keeps {} could be proven; spell the columns out with aliases, "
                            "or let the result names change",
                            what),
                renamed.edits};
      }
      changed.clear();
    }
    // The edits are what gets written, so they must give the very text that the checker passed.
    judgement.edits = combine_edits(subject_.text, renamed.edits, *aliases);
    if (with_edits(subject_.text, judgement.edits) != with_edits(subject.text, *aliases))
      throw Error(sqlstate::internal_error, "the edits of a statement do not give its proven text");
    for (const Oid type : old_.enums) {
      for (const auto& [old_label, new_label] : rename_.renames().new_labels().at(type))
        changed.push_back({"label", old_label, new_label});
    }
    if (!judgement.edits.empty()) judgement.verdict = StatementVerdict::rewritable;
    return judgement;
  }

  const SurveyedStatement& old_;
  const StatementReading& before_;
  const Subject& subject_;
  const StatementReading& unchanged_;
  int first_line_;
  const RenameContext& rename_;
  const StatementSurvey& survey_;
  const TranslationOptions& options_;
  bool has_guessed_ = false;
  std::string failure_of_guess_;  ///< Of the first, which is the likeliest.
};

}  // namespace

std::string_view to_string(StatementVerdict verdict) {
  constexpr std::array<std::string_view, 4> names{"unaffected", "rewritable", "unproven", "broken"};
  return names.at(static_cast<std::size_t>(verdict));
}

Judgement judge_statement(const JudgedStatement& statement, const RenameContext& rename,
                          const StatementSurvey& survey, const TranslationOptions& options) {
  return StatementJudge(statement, rename, survey, options).run();
}

}  // namespace naming::pg
