#include "pg/proof/run_time/creations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/interrupt.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/gained_columns.hpp"
#include "pg/proof/run_time/made_names.hpp"

namespace naming::pg {
namespace {

template <typename Thing>
struct Made {
  const Thing* thing;
  const Object* by;
};

/// By name. Of the tables with the same columns only one is kept, since many routines may share one.
using MadeTables = std::map<std::string, std::vector<Made<NewTable>>>;

/// Returns whether it is new.
bool add_made(const Made<NewTable>& table, std::vector<Made<NewTable>>& alike) {
  const auto is_same = [&](const Made<NewTable>& other) {
    return other.thing->columns == table.thing->columns && other.thing->pattern == table.thing->pattern;
  };
  if (std::ranges::any_of(alike, is_same)) return false;
  alike.push_back(table);
  return true;
}

/// The statements in which the proof has not found every table.
std::vector<TextAtLine> unread_statements(const Creator& creator) {
  if (creator.digest == nullptr) return {};
  std::vector<TextAtLine> unread = creator.creations->commands_on_unknown_tables;
  for (const StatementDigest& statement : creator.digest->statements) {
    if (statement.failure) unread.push_back({statement.line, statement.failure->statement});
  }
  return unread;
}

/// Lists each table also under the names that its columns may reach through such statements, as by RENAME TO.
MadeTables with_later_names(MadeTables tables, const std::vector<Creator>& routines) {
  std::map<std::string, std::set<std::string>> successors;
  for (const Creator& creator : routines) {
    for (const TextAtLine& statement : unread_statements(creator)) {
      check_interrupt();
      const std::vector<Token> tokens = lex_sql_and_strings(statement.text);
      for (const std::string& made : names_made_by(tokens, true).objects) {
        for (const Token& token : tokens) {
          if (token.is_name() && token.value != made) successors[token.value].insert(made);
        }
      }
    }
  }
  std::vector<std::pair<std::string, Made<NewTable>>> waiting;
  for (const auto& [name, alike] : tables) {
    for (const Made<NewTable>& table : alike) {
      if (table.thing->changes()) waiting.emplace_back(name, table);
    }
  }
  while (!waiting.empty()) {
    check_interrupt();
    const auto [name, table] = std::move(waiting.back());
    waiting.pop_back();
    for (const std::string& next : successors[name]) {
      if (add_made(table, tables[next])) waiting.emplace_back(next, table);
    }
  }
  return tables;
}

/// The tables of the same name that are created, directly or not, by the routines called before a use of
/// `table`.
std::vector<Made<NewTable>> replacements_of(const NewTable& table,
                                            const std::map<Oid, const Creator*>& routines) {
  std::vector<Made<NewTable>> replacements;
  std::set<Oid> seen = table.called_before_use;
  std::vector<Oid> waiting(seen.begin(), seen.end());
  while (!waiting.empty()) {
    const auto found = routines.find(waiting.back());
    waiting.pop_back();
    if (found == routines.end()) continue;
    const Creator& callee = *found->second;
    for (const NewTable& other : callee.creations->tables) {
      if (other.name == table.name) replacements.push_back({&other, callee.routine});
    }
    for (const Oid next : callee.creations->calls) {
      if (seen.insert(next).second) waiting.push_back(next);
    }
  }
  return replacements;
}

void compare_with_namesakes(const NewTable& table, const std::vector<Made<NewTable>>& namesakes,
                            Hazards& hazards) {
  for (const auto& [other, by] : namesakes) {
    const std::optional<NamePair> column = find_mismatch(table.columns, other->columns);
    if (!column) continue;
    hazards.push_back({fmt::format("creates \"{}\", but may use the one that {} creates, and column \"{}\" "
                                   "would not get the same name in both",
                                   table.name, spell(*by), column->now),
                       "list the names of its columns in both routines", table.line});
    return;
  }
}

/// A statement on another routine's table cannot be analysed, and is refused if it has an old name. It must
/// not have a new name of that table's columns either, which could capture a variable, join another table or
/// be copied twice.
void check_reader(const TextAtLine& statement, const MadeTables& made, Hazards& hazards) {
  const std::vector<Token> tokens = lex_sql_and_strings(statement.text);
  std::set<std::string> words;
  for (const Token& token : tokens) words.insert(token.value);
  const bool may_meet_any = words.contains("natural") || may_copy_several_tables(tokens);
  // The table that it creates is no source, unless it is named again.
  for (const std::string& created : names_made_by(tokens, true).objects) {
    if (std::ranges::count(tokens, created, &Token::value) == 1) words.erase(created);
  }
  for (const std::string& word : words) {
    const auto found = made.find(word);
    if (found == made.end()) continue;
    for (const auto& [table, by] : found->second) {
      for (const NamePair& column : table->columns) {
        if (!column.changes() || !(may_meet_any || words.contains(column.afterwards))) continue;
        hazards.push_back({fmt::format("cannot be analysed, and uses \"{}\", which {} creates with a column "
                                       "that becomes \"{}\"",
                                       word, spell(*by), column.afterwards),
                           "list the names of its columns where it is created", statement.line});
        return;
      }
    }
  }
}

std::string shown_name(const NewTable& table) {
  std::string name = table.name_or_pattern();
  std::ranges::replace_if(
      name, [](char c) { return c == pattern_text || c == pattern_number; }, '*');
  return name;
}

/// The query is proven with the tables that exist, so one that a routine makes must have the same columns.
void check_pattern_use(const PatternUse& use, const MadeTables& made, Hazards& hazards) {
  for (const auto& [name, alike] : made) {
    for (const auto& [table, by] : alike) {
      const bool has_changes = std::ranges::any_of(use.columns, &NamePair::changes) || table->changes();
      if (!has_changes || !may_share_name(table->name_or_pattern(), use.pattern) ||
          std::ranges::is_permutation(table->columns, use.columns))
        continue;
      return hazards.push_back(
          {fmt::format("computes the name of a table, which can be the \"{}\" that {} creates "
                       "with other columns",
                       shown_name(*table), spell(*by)),
           "give that table another name", use.line});
    }
  }
}

void find_generated_names(std::string_view body, const std::vector<Made<NameGenerator>>& generators,
                          const HazardContext& context, Hazards& hazards) {
  std::set<std::string> seen;
  for (const Token& token : lex_sql_and_strings(body)) {
    if (label_of_generated(token.value).empty() || !seen.insert(token.value).second) continue;
    const auto found = std::ranges::find_if(generators, [&](const Made<NameGenerator>& generator) {
      return changes_generated_name(*generator.thing, token.value, context);
    });
    if (found == generators.end()) continue;
    hazards.push_back(
        {fmt::format("has \"{}\", and the names that the server generates for \"{}\" in {} change "
                     "with the rename",
                     token.value, found->thing->table.now, spell(*found->by)),
         "name the index, constraint or sequence in the command that creates it", token.line});
  }
}

/// A name that is put together stands only in the text of its command.
Hazards find_uses_of_moved_parts(const Creator& creator, const MovedParts& parts) {
  Hazards hazards = parts.find_uses_in(creator.body);
  for (const auto& [line, command] : creator.creations->commands_on_unknown_tables) {
    if (!hazards.empty()) break;
    hazards = parts.find_uses_in(command);
    for (Hazard& hazard : hazards) hazard.line = line;
  }
  return hazards;
}

/// SET CONSTRAINTS takes in every constraint of a name, also one that a routine adds and whose name stays.
void check_set_constraints(const Creations& creations,
                           const std::map<std::string_view, const Object*>& adders, Hazards& hazards) {
  for (const auto& [line, name] : creations.set_constraints) {
    const auto adder = adders.find(adders.contains(name.now) ? name.now : name.afterwards);
    if (!name.changes() || adder == adders.end()) continue;
    hazards.push_back({fmt::format("sets the constraints called \"{}\", and {} can add one called \"{}\"",
                                   name.now, spell(*adder->second), adder->first),
                       "give the new constraint another name", line});
  }
}

}  // namespace

std::vector<Hazards> find_shared_creations(const std::vector<Creator>& routines,
                                           const HazardContext& context) {
  MadeTables tables;
  std::vector<Made<NameGenerator>> generators;
  std::map<Oid, const Creator*> by_oid;
  std::map<std::string_view, const Object*> constraint_adders;
  MovedParts moved_parts(context);
  for (const Creator& creator : routines) {
    for (const MovedPart& part : creator.creations->moved_parts) moved_parts.add(part, *creator.routine);
    by_oid[creator.routine->oid] = &creator;
    for (const std::string& name : creator.creations->constraints)
      constraint_adders.emplace(name, creator.routine);
    for (const NewTable& table : creator.creations->tables)
      add_made({&table, creator.routine}, tables[table.name]);
    for (const NameGenerator& generator : creator.creations->generators)
      generators.push_back({&generator, creator.routine});
  }

  const MadeTables by_any_name = with_later_names(tables, routines);
  std::vector<Hazards> all;
  for (const Creator& creator : routines) {
    check_interrupt();
    Hazards& hazards = all.emplace_back();
    for (const NewTable& table : creator.creations->tables) {
      if (table.may_be_found) {
        compare_with_namesakes(table, tables.at(table.name), hazards);
      } else if (tables.at(table.name).size() > 1) {
        compare_with_namesakes(table, replacements_of(table, by_oid), hazards);
      }
    }
    check_set_constraints(*creator.creations, constraint_adders, hazards);
    if (!generators.empty()) find_generated_names(creator.body, generators, context, hazards);
    for (const PatternUse& use : creator.creations->pattern_uses) check_pattern_use(use, tables, hazards);
    for (const TextAtLine& statement :
         tables.empty() ? std::vector<TextAtLine>{} : unread_statements(creator))
      check_reader(statement, by_any_name, hazards);
    std::ranges::copy(find_uses_of_moved_parts(creator, moved_parts), std::back_inserter(hazards));
  }
  find_captures_by_gained_columns(routines, context, all);
  return all;
}

Findings warn_of_new_tables(const Object& routine, const Creations& creations) {
  Findings findings;
  for (const NewTable& table : creations.tables) {
    const auto changed = std::ranges::find_if(table.columns, &NamePair::changes);
    if (table.is_dropped || changed == table.columns.end()) continue;
    const auto others = std::count_if(changed + 1, table.columns.end(), std::mem_fn(&NamePair::changes));
    findings.push_back({Severity::warning, FindingCode::created_table, spell(routine),
                        fmt::format("line {} creates \"{}\", whose column \"{}\" will be called \"{}\"{}",
                                    table.line, shown_name(table), changed->now, changed->afterwards,
                                    others > 0 ? fmt::format(", and {} more will change", others) : ""),
                        "If a client uses that table, give it the new names, or list the names of the "
                        "columns in the routine."});
  }
  return findings;
}

}  // namespace naming::pg
