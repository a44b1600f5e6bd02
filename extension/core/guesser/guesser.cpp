#include "core/guesser/guesser.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/base/interrupt.hpp"
#include "core/guesser/proposals.hpp"
#include "core/guesser/sites.hpp"

namespace naming {
namespace {

// Each try analyses the whole body while clients wait for their tables, so a long body gets fewer.
constexpr std::size_t statements_in_budget = 12000;
constexpr std::size_t fewest_tries = 24;
constexpr std::size_t most_tries = 240;
constexpr std::size_t sweeping_tries = 16;

using Statements = std::set<std::size_t>;

class Search {
 public:
  Search(const Sites& sites, const Proposals& proposals, const GuessCheck& check, std::size_t statements,
         Draft draft)
      : sites_(sites),
        proposals_(proposals),
        check_(check),
        draft_(std::move(draft)),
        tries_left_(std::clamp(statements_in_budget / (statements + 1), fewest_tries, most_tries)) {}

  /// False if no draft compiles.
  bool start() {
    if (adopt(draft_)) return true;
    for (const Repair& repair : proposals_.repairs_of_declarations(tries_left_ / 2)) {
      Draft draft = draft_;
      repair.apply_to(draft);
      if (adopt(draft)) return true;
    }
    return false;
  }

  void repair_statements() {
    try_in_turn([&](std::size_t statement) { return proposals_.repairs(statement, tries_left_); });
    tries_left_ = sweeping_tries;
    try_in_turn([&](std::size_t statement) { return proposals_.sweeping_repairs(statement); });
  }

  /// Puts back the text of the statements that are still wrong. False if the rest then does not compile.
  bool give_up_on_the_rest() {
    for (;;) {
      Draft draft = draft_;
      for (const std::size_t statement : wrong_) restore(statement, draft);
      if (draft.spellings == draft_.spellings) return true;
      if (!adopt(draft)) return false;
    }
  }

  const Statements& wrong() const { return wrong_; }
  TextEdits edits() const { return sites_.edits(draft_); }

 private:
  std::optional<Statements> check(const Draft& draft) {
    check_interrupt();
    tries_left_ -= std::min<std::size_t>(tries_left_, 1);
    return check_(sites_.render(draft));
  }

  bool adopt(const Draft& draft) {
    std::optional<Statements> wrong = check(draft);
    if (!wrong) return false;
    draft_ = draft;
    wrong_ = std::move(*wrong);
    return true;
  }

  /// Tries the next repair of every wrong statement at once, since most do not depend on each other.
  void try_in_turn(const std::function<std::vector<Repair>(std::size_t)>& repairs_of) {
    std::map<std::size_t, std::vector<Repair>> repairs;
    std::map<std::size_t, std::size_t> turns;
    while (!wrong_.empty() && tries_left_ > 0) {
      std::map<std::size_t, const Repair*> tried;
      for (const std::size_t statement : wrong_) {
        if (!repairs.contains(statement)) repairs[statement] = repairs_of(statement);
        if (turns[statement] < repairs[statement].size())
          tried[statement] = &repairs[statement][turns[statement]];
      }
      if (tried.empty()) return;
      Statements failed;
      const bool has_mended = keep_those_that_work(tried, failed);
      for (const std::size_t statement : failed) ++turns[statement];
      // A repair can mend the record that a later statement reads, whose earlier tries then meant nothing.
      if (has_mended)
        std::erase_if(turns, [&](const auto& turn) { return proposals_.reads_field(turn.first); });
    }
  }

  Draft with(const std::map<std::size_t, const Repair*>& repairs) const {
    Draft draft = draft_;
    for (const auto& [statement, repair] : repairs) repair->apply_to(draft);
    return draft;
  }

  /// `failed` gets the statements whose repairs were tried, and did not help.
  bool keep_those_that_work(std::map<std::size_t, const Repair*> tried, Statements& failed) {
    std::erase_if(tried, [&](const auto& one) { return !wrong_.contains(one.first); });
    while (!tried.empty()) {
      const Draft draft = with(tried);
      const std::optional<Statements> wrong = check(draft);
      const auto has_failed = [&](const auto& one) {
        return wrong->contains(one.first) && failed.insert(one.first).second;
      };
      if (wrong && std::erase_if(tried, has_failed) > 0) continue;
      if (wrong && wrong->size() < wrong_.size()) {
        draft_ = draft;
        wrong_ = *wrong;
        return true;
      }
      if (tried.size() == 1) failed.insert(tried.begin()->first);
      if (tried.size() == 1 || tries_left_ == 0) break;
      // One of the repairs harms another statement, so each half is tried alone.
      const auto middle = std::next(tried.begin(), std::ssize(tried) / 2);
      const bool has_mended = keep_those_that_work({tried.begin(), middle}, failed);
      return keep_those_that_work({middle, tried.end()}, failed) || has_mended;
    }
    return false;
  }

  /// Puts back a statement's old names. Variables keep their fresh names and declared types keep their new
  /// names, because the other statements rely on them.
  void restore(std::size_t statement, Draft& draft) const {
    for (const std::size_t i : sites_.of_statement(statement)) {
      const Site& site = sites_.all()[i];
      const bool is_local = site.mention && site.mention->role == BoundName::Role::local_variable;
      if (site.statement && !is_local) draft.spellings[i] = {site.name};
    }
  }

  const Sites& sites_;
  const Proposals& proposals_;
  const GuessCheck& check_;
  Draft draft_;
  Statements wrong_;
  std::size_t tries_left_;
};

}  // namespace

TextEdits guess_edits(std::string_view body, const BodyEvidence& evidence, const NameChanges& renamed,
                      const GuessCheck& check) {
  const Sites sites(body, evidence);
  const Proposals proposals(sites, evidence, renamed);
  std::size_t statements = evidence.statements.size();
  for (const StatementEvidence& statement : evidence.statements) statements += statement.executed.size();
  Search search(sites, proposals, check, statements, proposals.first_draft());
  if (!search.start()) return {};
  search.repair_statements();
  const auto meets_variable = [&](std::size_t statement) { return proposals.meets_variable(statement); };
  for (const Conflict conflict : {Conflict::use_variable, Conflict::use_column}) {
    if (!evidence.is_plpgsql || std::ranges::none_of(search.wrong(), meets_variable)) break;
    Search other(sites, proposals, check, statements, proposals.draft_under(conflict));
    if (!other.start()) continue;
    other.repair_statements();
    if (other.wrong().empty()) return other.edits();
  }
  return search.give_up_on_the_rest() ? search.edits() : TextEdits();
}

TextEdits first_edits(std::string_view body, const BodyEvidence& evidence, const NameChanges& renamed) {
  const Sites sites(body, evidence);
  return sites.edits(Proposals(sites, evidence, renamed).first_draft());
}

}  // namespace naming
