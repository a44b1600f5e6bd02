// A trigger's arguments are plain text, which the server does not update in a rename. For the built-in and
// contrib trigger functions we know which arguments are names, and create the trigger again with the new
// names. For a function whose body it reads, the proof proposes new arguments and judges those that stay.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/rename/steps/statement_planner.hpp"
#include "core/schema/leaders.hpp"
#include "core/schema/name_changes.hpp"
#include "core/sql/lexer.hpp"
#include "core/sql/quoting.hpp"

namespace naming {
namespace {

/// One letter for each argument: `c` is a column of the trigger's table, as it is stored; `R` a relation, and
/// `C` a column of the relation before it, both as SQL spells them; `S` a text search configuration with its
/// schema; `-` is no name. Empty for other functions.
std::string argument_roles(const TriggerFacts& facts) {
  const std::string& symbol = facts.c_symbol;
  const std::size_t count = facts.arguments.size();
  const auto repeated = [&](std::string roles, const std::string& unit) {
    while (roles.size() < count) roles += unit;
    return roles;
  };
  if (symbol == "tsvector_update_trigger_byid") return repeated("cS", "c");
  if (symbol == "autoinc") return repeated("", "cR");
  if (symbol == "triggered_change_notification") return repeated("", "-");
  if (symbol == "tsvector_update_trigger_bycolumn" || symbol == "moddatetime" ||
      symbol == "insert_username" || symbol == "lo_manage") {
    return repeated("", "c");
  }
  if (symbol == "check_primary_key") return repeated(std::string(count / 2, 'c') + 'R', "C");
  if (symbol == "check_foreign_key" && count > 2) {
    std::size_t tables = 0;
    std::from_chars(facts.arguments[0].data(), facts.arguments[0].data() + facts.arguments[0].size(), tables);
    const std::size_t keys = tables < count - 2 ? (count - 2 - tables) / (tables + 1) : 0;
    return repeated("--" + std::string(keys, 'c'), 'R' + std::string(keys, 'C'));
  }
  return "";
}

std::vector<std::string> rewritten_arguments(const StatementPlanner& planner, Respeller& respeller,
                                             const TriggerFacts& facts, const std::string& roles) {
  const Object& trigger = *facts.trigger;
  const std::vector<const Object*>& columns = trigger.parent->columns;
  std::vector<std::string> arguments = facts.arguments;
  const Object* other_table = nullptr;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    std::string& argument = arguments[i];
    if (roles[i] == 'c') {
      const auto column =
          std::find_if(columns.begin(), columns.end(), [&](auto* c) { return c->name == argument; });
      if (column != columns.end()) argument = planner.renames.name_of(**column);
    } else if (roles[i] == 'R') {
      other_table = respeller.relation(argument);
      argument = respeller.respell_relation(trigger, argument);
    } else if (roles[i] == 'S') {
      argument = respeller.respell_in_schema(&trigger, argument);
    } else if (roles[i] == 'C') {
      argument = respeller.respell_column(trigger, other_table, argument);
    }
  }
  return arguments;
}

std::string spell_arguments(const std::vector<std::string>& arguments) {
  std::string text;
  for (const std::string& argument : arguments) text += (text.empty() ? "" : ", ") + quote_literal(argument);
  return text;
}

std::string on_table(const Object& trigger) {
  return quote_if_needed(trigger.name) + " ON " + spell(*trigger.parent);
}

/// Making a trigger again enables it, and its clones on partitions too.
std::string restore_state_statement(const TriggerFacts& facts) {
  const std::string_view action = facts.enabled == 'D'   ? "DISABLE"
                                  : facts.enabled == 'R' ? "ENABLE REPLICA"
                                                         : "ENABLE ALWAYS";
  return fmt::format("ALTER TABLE ONLY {} {} TRIGGER {}", spell(*facts.trigger->parent), action,
                     quote_if_needed(facts.trigger->name));
}

/// `family` is the trigger and its clones.
void make_again(const StatementPlanner& planner, const TriggerFacts& facts,
                const std::vector<const TriggerFacts*>& family, const std::vector<std::string>& arguments) {
  const Object& trigger = *facts.trigger;
  const std::vector<Token> tokens = lex_sql(facts.definition);
  const auto opening =
      std::find_if(tokens.rbegin(), tokens.rend(), [](const Token& t) { return t.is_symbol("("); });
  const std::string after_create = facts.definition.substr(tokens.at(0).end, opening->end - tokens.at(0).end);
  const auto add = [&](std::string statement) {
    planner.add("trigger_arguments", trigger, "", "", std::move(statement));
  };

  // A constraint trigger cannot be replaced.
  if (facts.is_constraint) add("DROP TRIGGER " + on_table(trigger));
  planner.alter("trigger_arguments", trigger, spell_arguments(facts.arguments), spell_arguments(arguments),
                fmt::format("CREATE{}{}{})", facts.is_constraint ? "" : " OR REPLACE", after_create,
                            spell_arguments(arguments)));
  if (facts.is_constraint && facts.comment) {
    add(fmt::format("COMMENT ON TRIGGER {} IS {}", on_table(trigger), quote_literal(*facts.comment)));
  }
  std::vector<std::string> states;
  for (const TriggerFacts* member : family) {
    planner.statements.altered.push_back(member->trigger);
    if (member->enabled != 'O') states.push_back(restore_state_statement(*member));
  }
  std::sort(states.begin(), states.end());
  for (std::string& statement : states) add(std::move(statement));
}

Finding trigger_refusal(const Object& function, const Object& trigger, const std::string& reason) {
  return {
      Severity::error, FindingCode::unproven_routine, spell(function),
      fmt::format("trigger {} {}", spell(trigger), reason),
      "If the trigger still does its work, or you will make it again after the rename, accept this finding. "
      "Otherwise exclude the table."};
}

std::vector<std::string> proposed_arguments(const StatementPlanner& planner, const Respeller& respeller,
                                            const TriggerFacts& facts,
                                            const std::vector<NewArgument>& proposals) {
  std::vector<std::string> arguments;
  for (const NewArgument& proposal : proposals) {
    const std::string& text = facts.arguments.at(arguments.size());
    if (proposal.text != text) {
      planner.statements.notes.push_back({address_of(*facts.trigger, planner.renames), Aspect::spelling,
                                          argument_note_prefix(arguments.size(), proposal.is_bare) + text});
    }
    arguments.push_back(proposal.is_bare ? proposal.text
                                         : respeller.respell_sql(*facts.trigger, text, proposal.text));
  }
  return arguments;
}

}  // namespace

Findings refuse_name_in_argument(const Object& function, const Object& trigger, const std::string& argument,
                                 const NameChanges& names) {
  const auto old_name = names.old_name_in_text(argument);
  if (!old_name) return {};
  return {trigger_refusal(function, trigger,
                          fmt::format("passes it the name {} as an argument", quote(old_name->name)))};
}

void update_trigger_arguments(const StatementPlanner& planner, Respeller& respeller,
                              const NewArguments& new_arguments) {
  std::unordered_map<const Object*, std::vector<const TriggerFacts*>> families;
  for (const TriggerFacts& facts : planner.snapshot.triggers)
    families[&root_of(*facts.trigger)].push_back(&facts);
  const RenameContext rename(planner.snapshot, planner.renames);
  Findings& findings = planner.statements.findings;
  for (const TriggerFacts& facts : planner.snapshot.triggers) {
    const Object& trigger = *facts.trigger;
    const Object& function = facts.function != nullptr ? *facts.function : trigger;
    if (!trigger.leaders.empty()) continue;
    if (facts.c_symbol == "triggered_change_notification" &&
        (planner.renames.is_renamed(*trigger.parent) ||
         planner.renames.has_renamed_column(*trigger.parent))) {
      findings.push_back(
          trigger_refusal(function, trigger, "sends the names of its table and key columns to listeners"));
    }
    if (facts.arguments.empty()) continue;

    std::vector<std::string> arguments = facts.arguments;
    if (const std::string roles = argument_roles(facts); !roles.empty()) {
      arguments = rewritten_arguments(planner, respeller, facts, roles);
    } else if (const auto proposals = new_arguments.find(trigger.oid); proposals != new_arguments.end()) {
      arguments = proposed_arguments(planner, respeller, facts, proposals->second);
    } else if (!facts.c_symbol.empty() || facts.function == nullptr || function.fixed != Fixed::no) {
      for (const std::string& argument : facts.arguments)
        append(findings, refuse_name_in_argument(function, trigger, argument, rename.names()));
    }
    if (arguments != facts.arguments) make_again(planner, facts, families.at(&trigger), arguments);
  }
}

}  // namespace naming
