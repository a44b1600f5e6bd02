#include "pg/proof/trigger_arguments.hpp"

#include <algorithm>
#include <set>

#include "core/base/utf8.hpp"
#include "core/rename/steps/rename_statements.hpp"
#include "core/sql/lexer.hpp"
#include "core/sql/quoting.hpp"
#include "pg/proof/checker/sandbox.hpp"
#include "pg/proof/data/argument_uses.hpp"
#include "pg/proof/search_paths.hpp"

extern "C" {
#include "access/xlog.h"
}

namespace naming::pg {
namespace {

/// The names in each body that creates a trigger, and so perhaps the name of that trigger's function.
std::set<std::string> names_near_new_triggers(const std::vector<Routine>& routines) {
  std::set<std::string> names;
  for (const Routine& routine : routines) {
    if (ascii_lower(routine.body).find("trigger") == std::string::npos) continue;
    const ScopedStringSyntax syntax(routine.has_conforming_strings());
    const std::vector<Token> tokens = lex_sql_and_strings(routine.body);
    const auto creates_trigger = [](const Token& first, const Token& second) {
      return second.is_word("trigger") &&
             (first.is_word("create") || first.is_word("replace") || first.is_word("constraint"));
    };
    if (std::ranges::adjacent_find(tokens, creates_trigger) == tokens.end()) continue;
    for (const Token& token : tokens) names.insert(token.value);
  }
  return names;
}

/// Tells whether a text changes as the name of every object does that it may stand for. Only then does it not
/// matter which object a function takes it for.
class NamesInStep {
 public:
  explicit NamesInStep(const RenameContext& rename) : rename_(rename) {
    for (const Object& object : rename.snapshot().objects()) {
      if (object.kind == Kind::enum_value) continue;
      by_name_.emplace(object.name, &object);
      if (rename.renames().is_renamed(object)) by_name_.emplace(rename.renames().name_of(object), &object);
    }
  }

  ArgumentForm form_of(const std::string& before, const NewArgument& after) {
    if (after.is_bare) return form_of_name(before, after.text);
    const auto is_in_step = [&](const Token& old_token, const Token& new_token) {
      return old_token.is_name() && new_token.is_name()
                 ? form_of_name(old_token.value, new_token.value) != ArgumentForm::other
                 : old_token.is_symbol(".") && new_token.is_symbol(".");
    };
    return std::ranges::equal(lex_sql(before), lex_sql(after.text), is_in_step) ? ArgumentForm::spelt
                                                                                : ArgumentForm::other;
  }

 private:
  ArgumentForm form_of_name(const std::string& before, const std::string& after) {
    const auto [entry, is_new] = forms_.try_emplace({before, after}, ArgumentForm::other);
    if (!is_new) return entry->second;
    const SchemaSnapshot& snapshot = rename_.snapshot();
    bool has_column = false;
    bool has_other = false;
    for (const std::string* name : {&before, &after}) {
      for (auto [each, end] = by_name_.equal_range(*name); each != end; ++each) {
        const Object& object = *each->second;
        if ((object.name == before) != (rename_.renames().name_of(object) == after) ||
            (!object.is_part() && rename_.renames().is_moved(object)))
          return ArgumentForm::other;
        (object.kind == Kind::column ? has_column : has_other) = true;
      }
    }
    const bool is_built_in = snapshot.built_in_relations.contains(after) ||
                             snapshot.built_in_types.contains(after) ||
                             snapshot.built_in_routines.contains(after);
    if (has_other && is_built_in) return ArgumentForm::other;
    return entry->second = has_column  ? ArgumentForm::column
                           : has_other ? ArgumentForm::bare
                                       : ArgumentForm::other;
  }

  const RenameContext& rename_;
  std::unordered_multimap<std::string_view, const Object*> by_name_;  ///< By the old name and by the new.
  std::map<std::pair<std::string, std::string>, ArgumentForm> forms_;
};

/// A column of the trigger's own table comes first.
std::string likely_new_name(const std::string& name, const Object& table, const RenameContext& rename) {
  for (const Object* column : table.columns) {
    if (column != nullptr && column->name == name && rename.renames().is_renamed(*column))
      return rename.renames().name_of(*column);
  }
  const auto changes = rename.names().changes_of(name);
  return changes.empty() ? name : changes.front().new_name;
}

std::string with_new_names(const std::string& sql, const Object& table, const RenameContext& rename) {
  std::string result;
  std::size_t copied = 0;
  for (const Token& token : lex_sql(sql)) {
    const std::string name = token.is_name() ? likely_new_name(token.value, table, rename) : token.value;
    if (name == token.value) continue;
    result.append(sql, copied, token.begin - copied).append(quote_if_needed(name));
    copied = token.end;
  }
  return result.append(sql, copied);
}

bool has_old_name_in(const std::vector<std::string>& arguments, const RenameContext& rename) {
  return std::ranges::any_of(arguments, [&](const std::string& argument) {
    return rename.names().old_name_in_text(argument) || rename.names().old_name_in_sql(argument);
  });
}

/// Empty unless the whole body can be analysed.
flow::ArgumentUses read_argument_uses(const Routine& routine, const SearchPaths& paths,
                                      const RenameContext& rename) {
  const ScopedStringSyntax syntax(routine.has_conforming_strings());
  std::vector<SearchPath> candidates = paths.fallbacks(routine);
  candidates.insert(candidates.begin(), paths.first_choice(routine));
  for (const SearchPath& path : candidates) {
    flow::ValueFlow values{rename};
    flow::ArgumentReader reader(values, routine);
    if (is_fully_read(digest_body(subject_of(routine, routine.body, path), {&reader}))) return reader.uses();
  }
  return {};
}

/// Whether the rename can turn `text` into `other`.
bool differs_by_renames(const std::string& text, const NewArgument& other, const RenameContext& rename) {
  const auto can_become = [&](const std::string& name, const std::string& other_name) {
    const auto changes = rename.names().changes_of(name);
    return name == other_name || std::ranges::count(changes, other_name, &NameChanges::NewName::new_name) > 0;
  };
  if (other.is_bare) return can_become(text, other.text);
  return std::ranges::equal(lex_sql(text), lex_sql(other.text), [&](const Token& one, const Token& two) {
    return one.is_name() && two.is_name() ? can_become(one.value, two.value)
                                          : one.kind == two.kind && one.value == two.value;
  });
}

/// What an argument was before the undone run. A note counts only if it is the present text with the names
/// that undo brings back, so no other stored text can reach a trigger.
std::optional<NewArgument> earlier_argument(const Object& trigger, std::size_t position,
                                            const std::string& text, const PastRun* undone,
                                            const RenameContext& rename) {
  if (undone == nullptr) return std::nullopt;
  for (auto [note, end] = undone->notes.equal_range(&trigger); note != end; ++note) {
    for (const bool is_bare : {false, true}) {
      const std::string prefix = argument_note_prefix(position, is_bare);
      if (!note->second.starts_with(prefix)) continue;
      NewArgument earlier{note->second.substr(prefix.size()), is_bare};
      if (differs_by_renames(text, earlier, rename)) return earlier;
    }
  }
  return std::nullopt;
}

NewArgument likely_argument(const std::string& text, flow::ArgumentUse use, const Object& table,
                            const RenameContext& rename) {
  if (use == flow::ArgumentUse::bare_name) return {likely_new_name(text, table, rename), true};
  return {use == flow::ArgumentUse::sql ? with_new_names(text, table, rename) : text};
}

}  // namespace

void describe_triggers(std::vector<Routine>& routines, const RenameContext& rename,
                       const NewArguments& new_arguments) {
  std::map<ObjectOid, const TriggerFacts*> facts;
  for (const TriggerFacts& each : rename.snapshot().triggers) facts[each.trigger->oid] = &each;
  const std::set<std::string> near_new_triggers = names_near_new_triggers(routines);
  std::optional<NamesInStep> names;
  for (Routine& routine : routines) {
    routine.has_known_triggers =
        !routine.triggers.empty() && !near_new_triggers.contains(routine.object->name);
    for (CallingTrigger& caller : routine.triggers) {
      const auto found = facts.find(caller.trigger);
      if (found == facts.end()) {
        routine.has_known_triggers = false;
        continue;
      }
      caller.new_name = rename.renames().name_of(*found->second->trigger);
      const auto proposed = new_arguments.find(caller.original);
      for (const std::string& text : found->second->arguments) {
        TriggerArgument& argument = caller.arguments.emplace_back(TriggerArgument{text, text});
        if (proposed == new_arguments.end()) continue;
        const NewArgument& after = proposed->second.at(caller.arguments.size() - 1);
        if (after.text == text) continue;
        if (!names) names.emplace(rename);
        argument = {text, after.text, names->form_of(text, after)};
      }
    }
  }
}

NewArguments propose_trigger_arguments(const SchemaSnapshot& snapshot, const Renames& renames,
                                       const PastRun* undone, const ProofOptions& options) {
  const RenameContext rename(snapshot, renames);
  std::set<const Object*> functions;
  for (const TriggerFacts& facts : snapshot.triggers) {
    if (!facts.source.empty() && !renames.empty() && has_old_name_in(facts.arguments, rename))
      functions.insert(facts.function);
  }
  // A standby cannot analyse a body.
  if (functions.empty() || guard(RecoveryInProgress)) return {};
  std::vector<Routine> routines = read_routines(snapshot);
  describe_triggers(routines, rename, {});
  const SearchPaths paths(rename, options.caller_search_path);
  NewArguments proposals;
  for (const Routine& routine : routines) {
    // A supplied body is written for the arguments as they are.
    if (!functions.contains(routine.object) || options.supplied.contains(routine.object->oid)) continue;
    flow::ArgumentUses uses;
    if (routine.has_known_triggers)
      in_scratch_memory([&] { uses = read_argument_uses(routine, paths, rename); });
    for (const CallingTrigger& caller : routine.triggers) {
      const Object* trigger = snapshot.find(OidClass::trigger, caller.trigger);
      if (trigger == nullptr) continue;
      std::vector<NewArgument> arguments;
      bool has_changed = false;
      for (const TriggerArgument& argument : caller.arguments) {
        const flow::ArgumentUse use = uses[{caller.trigger, static_cast<int>(arguments.size())}];
        NewArgument proposal = likely_argument(argument.text, use, *trigger->parent, rename);
        if (proposal.text == argument.text)
          proposal =
              earlier_argument(*trigger, arguments.size(), argument.text, undone, rename).value_or(proposal);
        arguments.push_back(std::move(proposal));
        has_changed = has_changed || arguments.back().text != argument.text;
      }
      if (has_changed && !caller.is_clone) proposals[caller.trigger] = std::move(arguments);
    }
  }
  return proposals;
}

Findings refuse_trigger_arguments(const Routine& routine, const RenameContext& rename) {
  Findings findings;
  for (const CallingTrigger& caller : routine.triggers) {
    const Object* trigger = rename.snapshot().find(OidClass::trigger, caller.trigger);
    if (trigger == nullptr || caller.is_clone) continue;
    for (const TriggerArgument& argument : caller.arguments)
      append(findings, refuse_name_in_argument(*routine.object, *trigger, argument.text, rename.names()));
  }
  return findings;
}

}  // namespace naming::pg
