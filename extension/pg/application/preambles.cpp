// The part of Translation that follows the tables which statements create and alter. The commands that shape
// a table are taken to run in the order in which they are given. A statement of another string may run
// between any two of them, so its translation must be right at each turn at which it is valid.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/interrupt.hpp"
#include "core/guesser/suggestion.hpp"
#include "pg/application/translation.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/made_names.hpp"

namespace naming::pg {
namespace {

/// Each statement is read after all of its preamble, so a long chain of commands would take quadratic time.
constexpr std::size_t longest_preamble = 32;

/// A statement is read once more for each of these.
constexpr std::size_t most_other_turns = 8;

std::set<std::string> names_among(const std::vector<Token>& tokens) {
  std::set<std::string> names;
  for (const Token& token : tokens) {
    if (token.is_name()) names.insert(token.value);
  }
  return names;
}

bool has_adjacent_words(const std::vector<Token>& tokens, std::string_view first, std::string_view second) {
  return std::ranges::adjacent_find(tokens, [&](const Token& left, const Token& right) {
           return left.is_word(first) && right.is_word(second);
         }) != tokens.end();
}

bool has_any_between(const std::set<std::size_t>& positions, std::size_t first, std::size_t last) {
  const auto next = positions.upper_bound(first);
  return next != positions.end() && *next < last;
}

void make_unproven(Judgement& judgement, std::string reason) {
  judgement.verdict = StatementVerdict::unproven;
  judgement.reason = std::move(reason);
}

}  // namespace

struct Translation::TableChanges {
  /// By the statement that creates a table: those that alter it, in order.
  std::map<std::size_t, Positions> followed;
  /// By a table's name, which is empty if it is computed: the other statements that may change its columns.
  std::map<std::string, std::set<std::size_t>> unfollowed;
  std::set<std::size_t> rollbacks;
  std::set<std::string> triggered;

  /// Whether one of the unfollowed statements lies between these two.
  bool may_change(const std::string& table, std::size_t first, std::size_t last) const {
    return std::ranges::any_of(std::array{table, std::string()}, [&](const std::string& name) {
      return unfollowed.contains(name) && has_any_between(unfollowed.at(name), first, last);
    });
  }
  bool may_change(const std::string& table) const {
    return unfollowed.contains(table) || unfollowed.contains("");
  }
};

Translation::Positions Translation::creators_needed_by(Statement& statement, const Creators& creators,
                                                       bool in_other_strings) const {
  std::set<std::size_t> needed;
  if (creators.empty()) return {};
  for (const std::string& name : names_among(lex_sql_and_strings(statement.text))) {
    const auto creator = creators.find(name);
    if (creator == creators.end()) continue;
    const Statement& other = statements_[creator->second];
    if (&other == &statement || (other.string != statement.string && !in_other_strings)) continue;
    needed.insert(other.preamble.begin(), other.preamble.end());
    needed.insert(creator->second);
    if (statement.doubt.empty()) statement.doubt = other.doubt;
  }
  if (needed.size() > longest_preamble) {
    statement.doubt =
        fmt::format("more than {} statements create and alter the tables that it uses", longest_preamble);
  }
  while (needed.size() > longest_preamble) needed.erase(needed.begin());
  return {needed.begin(), needed.end()};
}

void Translation::note_creator(std::size_t position, const StatementReading& reading, Creators& creators) {
  Statement& statement = statements_[position];
  if (!reading.created_table.empty()) {
    statement.origin = creators[reading.created_table] = position;
  } else {
    // A preamble is read in order, so it cannot have an ALTER that is given before the table's creation.
    const auto earlier = creators.find(reading.altered_table);
    if (earlier == creators.end() || earlier->second >= position) return;
    statement.origin = statements_[std::exchange(earlier->second, position)].origin;
  }
  for (const std::string& sequence : reading.sequences) creators[sequence] = position;
}

Translation::TableChanges Translation::find_table_changes() const {
  TableChanges changes;
  std::map<std::string, std::set<std::string>> children;
  for (std::size_t i = 0; i < statements_.size(); ++i) {
    check_interrupt();
    const Statement& statement = statements_[i];
    const StatementReading& reading = statement.old.reading;
    if (!reading.parses()) continue;
    const std::vector<Token> tokens = lex_sql_and_strings(statement.text);
    if (tokens.front().is_word("rollback") || tokens.front().is_word("abort")) changes.rollbacks.insert(i);
    if (!reading.triggered_table.empty()) changes.triggered.insert(reading.triggered_table);

    const MadeNames made = names_made_by(tokens, true);
    for (const TableLink& link : made.links) children[link.parent].insert(link.child);
    std::set<std::string> tables;
    for (const Reshaping& reshaping : made.reshapings) tables.insert(reshaping.table);
    // A table that gets another name leaves the old one, and may take the place of another.
    if (has_adjacent_words(tokens, "alter", "table") && has_adjacent_words(tokens, "rename", "to"))
      tables.merge(names_among(tokens));
    if (statement.origin && statement.origin != i) {
      changes.followed[*statement.origin].push_back(i);
      tables = {reading.altered_table};
    } else {
      for (const std::string& table : tables) changes.unfollowed[table].insert(i);
    }
    // A scratch table has no children, so the checker does not pass a change on to them.
    while (!tables.empty()) {
      const auto table = tables.extract(tables.begin());
      for (const std::string& child : children[table.value()]) {
        if (changes.unfollowed[child].insert(i).second) tables.insert(child);
      }
    }
  }
  return changes;
}

/// Also gives the statement its doubt.
std::vector<Translation::Positions> Translation::other_preambles(std::size_t position,
                                                                 const TableChanges& changes) {
  Statement& statement = statements_[position];
  const std::vector<Token> tokens = lex_sql_and_strings(statement.text);
  const std::set<std::string> names = names_among(tokens);
  std::map<std::string, std::size_t> origins;
  for (const std::size_t earlier : statement.preamble) {
    const std::string& table = statements_[earlier].old.reading.created_table;
    if (names.contains(table) && table != statement.old.reading.created_table) origins[table] = earlier;
  }

  const bool alters = !statement.old.reading.altered_table.empty();
  std::set<Positions> preambles{statement.preamble};
  for (const auto& [table, origin] : origins) {
    const Statement& creator = statements_[origin];
    // The server analyses a prepared statement again when its tables have changed.
    const bool has_known_turn = creator.string == statement.string && origin < position &&
                                !creator.old.reading.keeps_existing_table &&
                                !tokens.front().is_word("prepare");
    const auto followed = changes.followed.find(origin);
    const bool is_altered = followed != changes.followed.end();
    if ((has_known_turn ? changes.may_change(table, origin, position) : changes.may_change(table)) ||
        (is_altered && has_any_between(changes.rollbacks, followed->second.front(), position))) {
      statement.doubt = fmt::format(
          "it uses \"{}\", and another statement may change that table in a way that is not followed", table);
    }
    if (!is_altered || has_known_turn || alters) continue;

    Positions turns{origin};
    turns.insert(turns.end(), followed->second.begin(),
                 followed->second.begin() +
                     std::min<std::ptrdiff_t>(std::ssize(followed->second), most_other_turns + 1));
    std::set<Positions> combined;
    for (const Positions& preamble : preambles) {
      for (const std::size_t last : turns) {
        std::set<std::size_t> needed(preamble.begin(), preamble.end());
        std::erase_if(needed,
                      [&, first = origin](std::size_t each) { return statements_[each].origin == first; });
        needed.insert(statements_[last].preamble.begin(), statements_[last].preamble.end());
        needed.insert(last);
        combined.emplace(needed.begin(), needed.end());
      }
    }
    preambles = std::move(combined);
    if (preambles.size() > most_other_turns + 1) {
      statement.doubt = fmt::format(
          "it may run before or after more than {} statements that alter its tables", most_other_turns);
      return {};
    }
  }
  preambles.erase(statement.preamble);
  return {preambles.begin(), preambles.end()};
}

/// A DO block is read without the tables that statements create. So is a command with IF EXISTS on a table
/// that has got its name in a way that is not followed. Either may depend on the names of that table's
/// columns.
void Translation::doubt_unseen_tables() {
  const auto is_at_stake = [&names = rename_->names()](const std::string& name) {
    return names.is_old(name, Referent::column) || names.is_new(name, Referent::column) || name == "natural";
  };
  std::set<std::string> tables;  // With their copies, and under their later names.
  for (const Statement& statement : statements_) tables.insert(statement.old.reading.created_table);
  tables.erase("");
  const auto find_table = [&](const std::set<std::string>& names) {
    return std::ranges::find_if(names, [&](const std::string& name) { return tables.contains(name); });
  };
  std::vector<std::pair<Statement*, std::vector<Token>>> read_without_tables;
  for (Statement& statement : statements_) {
    check_interrupt();
    std::vector<Token> tokens = lex_sql_and_strings(statement.text);
    if (const std::set<std::string> names = names_among(tokens); find_table(names) != names.end()) {
      for (const std::string& name : names_made_by(tokens, true).objects) tables.insert(name);
    }
    const StatementReading& reading = statement.old.reading;
    if (reading.parses() && (tokens.front().is_word("do") || reading.misses_table))
      read_without_tables.emplace_back(&statement, std::move(tokens));
  }
  for (const auto& [statement, tokens] : read_without_tables) {
    check_interrupt();
    const std::set<std::string> names = names_among(tokens);
    const auto table = find_table(names);
    const bool alters_any = std::ranges::count(names_made_by(tokens).reshapings, "", &Reshaping::table) > 0;
    if ((table == names.end() && !alters_any) ||
        !(may_copy_several_tables(tokens) || std::ranges::any_of(names, is_at_stake)))
      continue;
    statement->doubt = table == names.end()
                           ? "it alters a table whose name and columns are not known there"
                           : fmt::format("it uses \"{}\", whose columns are not known there", *table);
  }
}

void Translation::survey_other_turns(const SearchPath& path) {
  for (Statement& statement : statements_) statement.other_turns.clear();
  const auto creates_table = [](const Statement& each) { return !each.old.reading.created_table.empty(); };
  if (std::ranges::none_of(statements_, creates_table)) return;
  const TableChanges changes = find_table_changes();
  doubt_unseen_tables();
  for (std::size_t i = 0; i < statements_.size(); ++i) {
    Statement& statement = statements_[i];
    if (statement.preamble.empty()) continue;
    for (Positions& preamble : other_preambles(i, changes)) {
      if (statement.old.reading.failure) {
        const Positions own = statement.preamble;
        examine_after(std::move(preamble), statement, path);
        if (statement.old.reading.failure) examine_after(own, statement, path);
        continue;
      }
      in_scratch_memory([&] {
        if (auto digest = read_under(path, preamble, statement, false, statement.text))
          statement.other_turns.push_back({std::move(preamble), std::move(*digest)});
      });
    }
    // The trigger's function has been checked against the columns that the table had then.
    const std::string& table = statement.old.reading.altered_table;
    if (changes.triggered.contains(table) && !old_names_held_by(statement.text, *rename_).empty()) {
      statement.old.hazard = StatementHazard{
          {fmt::format("alters \"{}\", and the function of its trigger is not proven for the new columns",
                       table),
           "make the table and its trigger permanent"}};
    }
  }
}

void Translation::judge_at_other_turns(Statement& statement, const SearchPath& path) const {
  const auto is_proven = [&](std::size_t position) { return statements_[position].judgement.is_proven(); };
  for (const OtherTurn& turn : statement.other_turns) {
    const std::optional<BodyDigest> after = read_under(path, turn.preamble, statement, true,
                                                       with_edits(statement.text, statement.judgement.edits));
    const bool are_changes_listed =
        !options_.keeps_result_names && turn.digest.statements.front().names == statement.old.reading.names();
    if (after && std::ranges::all_of(turn.preamble, is_proven) &&
        do_the_same(turn.digest, *after, are_changes_listed ? Compared::all_but_client_names : Compared::all))
      continue;
    statement.doubt =
        "it may run before or after a statement that alters its table, and no one rewrite of it could be "
        "proven for both";
    return make_unproven(statement.judgement, statement.doubt);
  }
}

void Translation::judge_preambles(const SearchPath& path) {
  const bool has_renames = !rename_->renames().empty();
  for (Statement& statement : statements_) {
    Judgement& judgement = statement.judgement;
    if (!statement.doubt.empty() && (has_renames || !judgement.is_proven())) {
      make_unproven(judgement, statement.doubt);
    } else if (has_renames && judgement.is_proven()) {
      in_scratch_memory([&] { judge_at_other_turns(statement, path); });
    }
  }
  const auto is_proven = [&](std::size_t position) { return statements_[position].judgement.is_proven(); };
  for (Statement& statement : statements_) {
    // It has been judged without that statement, so any other reason would mislead.
    const bool has_own_reason = statement.judgement.verdict == StatementVerdict::broken ||
                                statement.old.hazard || !statement.doubt.empty();
    const bool may_stand = !statement.judgement.is_proven() && has_own_reason;
    if (has_renames && !may_stand && !std::ranges::all_of(statement.preamble, is_proven))
      make_unproven(statement.judgement,
                    "a statement that creates or alters one of its tables is not proven");
  }
}

}  // namespace naming::pg
