#include "pg/application/translation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/interrupt.hpp"
#include "core/guesser/suggestion.hpp"
#include "core/sql/quoting.hpp"

namespace naming::pg {
namespace {

/// Each statement is read under each path that one of them sets.
constexpr std::size_t most_set_paths = 8;

bool lacks_table(const StatementReading& reading) {
  if (!reading.failure) return reading.misses_table;
  // There is no schema pg_temp until the session has created something in it.
  const auto state = reading.failure->error.sqlstate();
  return state == sqlstate::undefined_table || state == sqlstate::undefined_schema;
}

bool conforms(const SettingValues& settings) {
  return Routine{.inherited_settings = settings}.has_conforming_strings();
}

}  // namespace

Translation::Translation(const std::vector<std::string>& texts, SettingValues settings,
                         TranslationOptions options)
    : texts_(texts), settings_(std::move(settings)), options_(options), by_string_(texts.size()) {
  split();
}

TrialSteps Translation::steps() {
  return {[this](const RenameContext& rename, const SearchPath& path) { survey(rename, path); },
          [this](const SearchPath& path) { translate(path); },
          [this](const SearchPath& path) { judge_old_clients(path); }};
}

void Translation::split() {
  const ScopedStringSyntax syntax(conforms(settings_));
  for (std::size_t string = 0; string < texts_.size(); ++string) {
    check_interrupt();
    const std::string& text = texts_[string];
    if (text.size() > most_bytes_to_translate) {
      refusals_[string] =
          fmt::format("it has {} bytes, and the limit is {}", text.size(), most_bytes_to_translate);
      continue;
    }
    try {
      int line = text.find('\n') != std::string::npos ? 1 : 0;
      const char* counted = text.data();
      for (const auto& [begin, end] : split_statements(text, settings_)) {
        line += static_cast<int>(std::count(counted, text.data() + begin, '\n'));
        counted = text.data() + begin;
        by_string_[string].push_back(statements_.size());
        statements_.push_back({string, begin, line, text.substr(begin, end - begin)});
      }
    } catch (const Error& error) {
      refusals_[string] = error.what();
    }
  }
}

Subject Translation::subject_after(const Positions& positions, const Statement& statement,
                                   const SearchPath& path, bool has_new_names) const {
  std::vector<std::string> preamble;
  for (const std::size_t position : positions) {
    const Statement& creator = statements_[position];
    if (!has_new_names) preamble.push_back(creator.text);
    if (has_new_names && creator.judgement.is_proven())
      preamble.push_back(with_edits(creator.text, creator.judgement.edits));
  }
  return survey_->subject_for(statement.text, path, std::move(preamble));
}

void Translation::examine_after(Positions preamble, Statement& statement, const SearchPath& path) {
  statement.preamble = std::move(preamble);
  in_scratch_memory(
      [&] { statement.old = survey_->examine(subject_after(statement.preamble, statement, path, false)); });
  statement.types = statement.old.assumed_types;
}

/// Another string may be another session's, so its tables count only where nothing else has the name.
void Translation::examine(std::size_t position, const SearchPath& path, Creators& creators) {
  Statement& statement = statements_[position];
  if (!lacks_table(statement.old.reading))
    examine_after(creators_needed_by(statement, creators, false), statement, path);
  if (lacks_table(statement.old.reading)) {
    Positions wider = creators_needed_by(statement, creators, true);
    if (wider != statement.preamble) examine_after(std::move(wider), statement, path);
  }
  note_creator(position, statement.old.reading, creators);
}

void Translation::collect_set_paths(const SearchPath& callers) {
  set_paths_.clear();
  for (Statement& statement : statements_) {
    for (const SetPath& path : statement.old.reading.set_paths) {
      if (path && *path != callers && set_paths_.size() < most_set_paths) add_once(set_paths_, *path);
      if (rename_->renames().empty()) continue;
      if (path && with_new_schemas(*path, *rename_) != *path) {
        statement.old.hazard =
            StatementHazard{{"sets a search_path with a schema that is renamed", "edit it by hand"}};
      } else if (!path || (*path != callers && std::ranges::count(set_paths_, *path) == 0)) {
        statement.old.hazard = StatementHazard{{"sets a search_path under which the statements were not read",
                                                "translate them under each path that it can set"}};
      }
    }
  }
}

std::optional<BodyDigest> Translation::read_under(const SearchPath& path, const Positions& preamble,
                                                  const Statement& statement, bool has_new_names,
                                                  std::string text) const {
  if (!statement.old.reading.parses()) return std::nullopt;
  Subject subject = subject_after(preamble, statement,
                                  has_new_names ? with_new_schemas(path, *rename_) : path, has_new_names);
  subject.text = std::move(text);
  subject.parameter_types = statement.old.assumed_types;
  StatementReading reading = read_statement(subject);
  return reading.failure ? std::nullopt : std::optional(std::move(reading.digest));
}

/// Nothing shows which statements run after one that sets a path, so each must be right wherever it was
/// valid.
void Translation::judge_under_set_paths(Statement& statement) const {
  Judgement& judgement = statement.judgement;
  const bool is_broken = judgement.verdict == StatementVerdict::broken;
  if (judgement.verdict == StatementVerdict::unproven) return;
  const std::string text = is_broken ? statement.text : with_edits(statement.text, judgement.edits);
  for (std::size_t i = 0; i < set_paths_.size(); ++i) {
    const std::optional<BodyDigest>& before = statement.under_set_paths[i];
    if (!before && !is_broken) continue;
    const std::optional<BodyDigest> after =
        read_under(set_paths_[i], statement.preamble, statement, true, text);
    if (is_broken && after && (!before || rename_->renames().empty())) {
      judgement = {};
      statement.depends_on_path = true;
      continue;
    }
    if (!before) continue;
    // The changes of result names are listed only for what it finds under the caller's path.
    const bool are_changes_listed =
        !options_.keeps_result_names && do_the_same(statement.old.reading.digest, *before, Compared::all);
    if (!is_broken && after &&
        do_the_same(*before, *after, are_changes_listed ? Compared::all_but_client_names : Compared::all))
      continue;
    judgement.verdict = StatementVerdict::unproven;
    judgement.reason = fmt::format(
        "a statement sets search_path to {}, where its names find other objects; translate it under that "
        "path",
        quote_literal(as_setting(set_paths_[i])));
    statement.depends_on_path = true;
    return;
  }
}

void Translation::survey(const RenameContext& rename, const SearchPath& path) {
  const ScopedStringSyntax syntax(conforms(settings_));
  rename_ = &rename;
  survey_ = std::make_unique<StatementSurvey>(rename, path, settings_, options_.keeps_result_names);
  Creators creators;
  std::vector<SurveyedStatement*> surveyed;
  for (std::size_t i = 0; i < statements_.size(); ++i) {
    surveyed.push_back(&(statements_[i].old = {}));
    statements_[i].doubt.clear();
    statements_[i].origin.reset();
    examine(i, path, creators);
  }
  // In a program's source, the statement that creates a table may come after those that use it.
  for (std::size_t i = 0; i < statements_.size(); ++i) {
    if (lacks_table(statements_[i].old.reading)) examine(i, path, creators);
  }
  survey_other_turns(path);
  survey_->follow_names(surveyed);
  collect_set_paths(path);
  for (Statement& statement : statements_) {
    statement.under_set_paths.clear();
    for (const SearchPath& other : set_paths_) {
      in_scratch_memory([&] {
        statement.under_set_paths.push_back(
            read_under(other, statement.preamble, statement, false, statement.text));
      });
    }
  }

  const OldClient client(as_setting(path));
  old_readings_.clear();
  for (std::size_t string = 0; string < texts_.size(); ++string)
    old_readings_.push_back(read_as_client(client, string));
}

bool Translation::judge(std::size_t position, const SearchPath& path, Creators& creators) {
  Statement& statement = statements_[position];
  const StatementReading& before = statement.old.reading;
  Subject subject = subject_after(statement.preamble, statement, path, true);
  subject.parameter_types = statement.old.assumed_types;
  StatementReading unchanged = rename_->renames().empty() || !before.parses() ? before
                               : before.failure                               ? read_with_any_types(subject)
                                                                              : read_statement(subject);
  // It may have the new names already, as may the statement that creates its table.
  Positions wider =
      before.failure && lacks_table(unchanged) ? creators_needed_by(statement, creators, true) : Positions();
  if (!wider.empty()) {
    statement.preamble = std::move(wider);
    subject = subject_after(statement.preamble, statement, path, true);
    unchanged = read_with_any_types(subject);
  }
  statement.types = subject.parameter_types;
  note_creator(position, before.failure ? unchanged : before, creators);
  statement.judgement = judge_statement({statement.old, subject, unchanged, statement.first_line}, *rename_,
                                        *survey_, options_);
  statement.depends_on_path = false;
  judge_under_set_paths(statement);
  return !(before.failure && lacks_table(unchanged));
}

void Translation::translate(const SearchPath& path) {
  const ScopedStringSyntax syntax(conforms(settings_));
  Creators creators;
  Positions waiting;
  for (std::size_t i = 0; i < statements_.size(); ++i) {
    const Positions& preamble = statements_[i].preamble;
    in_scratch_memory([&] {
      if ((!preamble.empty() && preamble.back() > i) || (!judge(i, path, creators))) waiting.push_back(i);
    });
  }
  for (const std::size_t i : waiting) {
    if (!creators.empty() || !statements_[i].preamble.empty())
      in_scratch_memory([&] { judge(i, path, creators); });
  }
  judge_preambles(path);
  results_.clear();
  for (std::size_t string = 0; string < texts_.size(); ++string) results_.push_back(result_for(string));
}

TranslatedString Translation::result_for(std::size_t string) const {
  if (const auto refusal = refusals_.find(string); refusal != refusals_.end())
    return {{StatementVerdict::unproven, refusal->second}};
  TranslatedString result;
  for (const std::size_t position : by_string_[string]) {
    const Statement& statement = statements_[position];
    const Judgement& judgement = statement.judgement;
    result.parses = result.parses && statement.old.reading.parses();
    if (judgement.verdict > result.verdict) {
      result.verdict = judgement.verdict;
      result.reason = judgement.reason;
    }
    for (const TextEdit& edit : judgement.edits)
      result.edits.push_back({statement.offset + edit.begin, statement.offset + edit.end, edit.text});
    for (const ChangedResult& changed : judgement.changed_results) add_once(result.changed_results, changed);
  }
  if (result.is_proven()) return result;
  result.changed_results.clear();
  result.old_names = old_names_held_by(texts_[string], *rename_);
  return result;
}

/// The tables that other strings create come first, or the string would fail for lack of them.
ClientReading Translation::read_as_client(const OldClient& client, std::size_t string) const {
  const Positions& own = by_string_[string];
  if (own.empty() || !statements_[own.front()].old.reading.parses()) return {};
  std::set<std::size_t> earlier;
  for (const std::size_t position : own)
    earlier.insert(statements_[position].preamble.begin(), statements_[position].preamble.end());
  std::string text;
  for (const std::size_t position : earlier) {
    if (statements_[position].string != string) text += statements_[position].text + ";\n";
  }
  ClientReading reading;
  in_scratch_memory([&] {
    reading = client.read(text + texts_[string],
                          own.size() == 1 ? statements_[own.front()].types : std::vector<Oid>{});
  });
  return reading;
}

void Translation::judge_old_clients(const SearchPath& path) {
  const OldClient client(as_setting(path));
  for (std::size_t string = 0; string < texts_.size(); ++string) {
    TranslatedString& result = results_[string];
    if (!result.parses || refusals_.contains(string)) continue;
    ClientReading& before = old_readings_[string];
    const std::optional<AnalysisFailure>& failure =
        statements_[by_string_[string].front()].old.reading.failure;
    if (failure && before.failure.empty()) before.failure = failure->error.what();
    OldClientVerdict& verdict = result.old_client.emplace(
        judge_old_client(before, rename_->renames().empty() ? before : read_as_client(client, string)));
    if (result.verdict == StatementVerdict::broken && verdict.outcome == "works")
      verdict = {"fails", result.reason};
    // It was read as a client's under the caller's path alone.
    const auto depends_on_path = [&](std::size_t position) { return statements_[position].depends_on_path; };
    if (std::ranges::any_of(by_string_[string], depends_on_path) &&
        (verdict.outcome == "works" || !before.failure.empty())) {
      if (result.verdict == StatementVerdict::unaffected) verdict = {"works", ""};
      if (result.verdict == StatementVerdict::unproven) verdict = {"differs", result.reason};
    }
    // What the statement does with a name or a label as a value is not in its plan.
    for (const std::size_t position : by_string_[string]) {
      const SurveyedStatement& old = statements_[position].old;
      if (verdict.outcome != "works" || old.reading.failure) continue;
      if (!statements_[position].doubt.empty() && !result.is_proven())
        verdict = {"differs", statements_[position].doubt};
      if (old.hazard && !old.hazard->is_of_keys && !result.is_proven())
        verdict = {"differs", "it " + old.hazard->reason};
      if (!old.enums.empty()) {
        const auto& [old_label, new_label] = *rename_->renames().new_labels().at(*old.enums.begin()).begin();
        verdict = {"differs", fmt::format("it takes or returns values of an enum whose label {} becomes {}",
                                          quote_literal(old_label), quote_literal(new_label))};
      }
    }
  }
}

}  // namespace naming::pg
