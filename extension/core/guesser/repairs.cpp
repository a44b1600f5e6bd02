// What to try when the first draft of a statement means something else than the original did.

#include <algorithm>
#include <map>
#include <set>

#include "core/guesser/proposals.hpp"

namespace naming {
namespace {

constexpr std::size_t most_unrelated_names = 4;

bool is_local(const Site& site) {
  return site.mention && site.mention->role == BoundName::Role::local_variable;
}

bool is_variable(const Site& site) {
  return is_local(site) || (site.mention && site.mention->role == BoundName::Role::parameter);
}

/// Adds each of `steps` to each of `bases`, then each pair of steps, until there are `most`.
std::vector<Repair> combine(const std::vector<Repair>& bases, const std::vector<Repair>& steps,
                            std::size_t most) {
  std::vector<Repair> repairs;
  const auto offer = [&](const Repair& step) {
    for (Repair repair : bases) {
      repair.add(step);
      if (repair != Repair{} && repairs.size() < most) add_once(repairs, std::move(repair));
    }
    return repairs.size() < most;
  };
  offer({});
  for (const Repair& step : steps) {
    if (!offer(step)) return repairs;
  }
  for (std::size_t second = 1; second < steps.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      Repair both = steps[first];
      both.add(steps[second]);
      if (!offer(both)) return repairs;
    }
  }
  return repairs;
}

}  // namespace

void Repair::add(const Repair& other) {
  for (const auto& [site, spelling] : other.spellings) spellings.insert_or_assign(site, spelling);
  prefer_columns = prefer_columns || other.prefer_columns;
}

void Repair::apply_to(Draft& draft) const {
  for (const auto& [site, spelling] : spellings) draft.spellings[site] = spelling;
  if (prefer_columns && draft.conflict == Conflict::as_written) draft.conflict = Conflict::use_column;
}

std::vector<Repair> Proposals::repairs(std::size_t statement, std::size_t most) const {
  // A needless repair of variables does no harm to the proof, but it does to the text, so it comes second.
  std::vector<Repair> bases{Repair{}};
  for (const bool only_columns : {true, false})
    add_once(bases, free_captured_variables(arriving_names(statement, only_columns), statement));
  const Repair aliases = rename_aliases_too(statement);
  for (Repair base : std::vector<Repair>(bases)) {
    base.add(aliases);
    add_once(bases, std::move(base));
  }
  std::vector<Repair> steps{qualify_clashing_names(statement)};
  steps.push_back(settle_overloads(statement));
  if (evidence_.statements[statement].aliases.contains(evidence_.new_name))
    steps.push_back(number_parameters(statement));
  for (Repair& step : move_aliases_aside(statement)) steps.push_back(std::move(step));
  // These mend any number of captures at once, so they must come before the budget is spent on single names.
  steps.push_back(qualify_objects(statement, false));
  Repair cautious = qualify_objects(statement, true);
  steps.push_back(cautious);
  steps.push_back(number_parameters(statement));
  cautious.add(steps.back());
  steps.push_back(std::move(cautious));
  for (Repair& step : respell_names(sites_.of_statement(statement), evidence_.statements[statement])) {
    steps.push_back(std::move(step));
  }
  return combine(bases, steps, most);
}

std::vector<Repair> Proposals::sweeping_repairs(std::size_t statement) const {
  Repair repair = free_captured_variables(arriving_names(statement), statement);
  repair.add(qualify_objects(statement, false));
  repair.add(settle_overloads(statement));
  repair.add(number_parameters(statement));
  std::vector<Repair> repairs{repair};
  repair.add(qualify_objects(statement, true));
  repair.add(qualify_clashing_names(statement));
  add_once(repairs, repair);
  for (const Repair& step : move_aliases_aside(statement)) repair.add(step);
  add_once(repairs, repair);
  return repairs;
}

bool Proposals::meets_variable(std::size_t statement) const {
  return std::ranges::any_of(arriving_names(statement),
                             [&](const std::string& name) { return evidence_.variables.contains(name); });
}

bool Proposals::reads_field(std::size_t statement) const {
  return std::ranges::count(evidence_.statements[statement].sql.mentions, BoundName::Role::field,
                            &BoundName::role) > 0;
}

Draft Proposals::draft_under(Conflict conflict) const {
  Draft draft = first_draft_;
  draft.conflict = conflict;
  for (std::size_t i = 0; i < sites_.all().size(); ++i) {
    const Site& site = sites_.all()[i];
    if (!site.mention || site.is_qualified || site.string) continue;
    Spelling& spelling = draft.spellings[i];
    if (conflict == Conflict::use_variable && site.mention->role == BoundName::Role::column &&
        evidence_.variables.contains(spelling.name))
      spelling.qualifier = site.mention->name.qualifier;
    if (conflict == Conflict::use_column && site.mention->role == BoundName::Role::parameter &&
        !site.is_assigned &&
        std::ranges::count(evidence_.statements[*site.statement].names, site.name, &UsedName::new_name) > 0)
      spelling.qualifier = evidence_.new_name;
  }
  return draft;
}

std::vector<Repair> Proposals::repairs_of_declarations(std::size_t most) const {
  std::vector<std::size_t> types;
  for (std::size_t i = 0; i < sites_.all().size(); ++i) {
    if (sites_.all()[i].is_declared_type) types.push_back(i);
  }
  // A variable can capture the table in `"User"."Id"%TYPE`, and a built-in type can hide a renamed one.
  StatementEvidence all;
  for (const StatementEvidence& statement : evidence_.statements) {
    if (statement.sql.text.empty())
      all.names.insert(all.names.end(), statement.names.begin(), statement.names.end());
  }
  return combine({Repair{}}, respell_names(types, all), most);
}

/// The new names of the objects that the statement uses. They can clash with its aliases and variables.
std::set<std::string> Proposals::arriving_names(std::size_t statement, bool only_columns) const {
  std::set<std::string> names;
  for (const UsedName& used : evidence_.statements[statement].names) {
    if (used.new_name != used.old_name && (!only_columns || used.kind == Referent::column))
      names.insert(used.new_name);
  }
  return names;
}

std::string Proposals::fresh_name(const std::string& name) const {
  constexpr std::size_t longest_stem = 56;
  const std::string stem = name.size() > longest_stem ? "v" : name;
  for (int number = 1;; ++number) {
    std::string fresh = stem + "_" + std::to_string(number);
    const auto has_it = [&](const Site& site) { return site.name == fresh; };
    if (!renamed_.is_new(fresh) && std::none_of(sites_.all().begin(), sites_.all().end(), has_it))
      return fresh;
  }
}

bool Proposals::follows_routine_name(std::size_t site) const {
  const std::vector<Site>& all = sites_.all();
  return all[site].is_qualified && site > 0 && all[site - 1].name == all[site].qualifier &&
         (all[site].qualifier == evidence_.old_name ||
          first_draft_.spellings[site - 1].name == evidence_.new_name);
}

/// USING, UNION and the like can tie an alias to a column of the same name.
Repair Proposals::rename_aliases_too(std::size_t statement) const {
  Repair repair;
  for (const std::size_t i : sites_.of_statement(statement)) {
    const Site& site = sites_.all()[i];
    if (!site.statement) continue;
    std::string name = name_in_sql(site, evidence_.statements[statement], false);
    if (name != first_draft_.spellings[i].name) repair.spellings[i] = {std::move(name)};
  }
  return repair;
}

/// A parameter keeps its name and is qualified by the routine's; a local variable gets a fresh name.
Repair Proposals::free_captured_variables(const std::set<std::string>& arriving,
                                          std::size_t statement) const {
  // Whether a variable hides the parameter here.
  const auto is_hidden = [&](const std::string& name) {
    return std::ranges::any_of(sites_.of_statement(statement), [&](std::size_t i) {
      return sites_.all()[i].name == name && is_local(sites_.all()[i]);
    });
  };
  std::set<std::string> locals;
  Repair repair;
  for (const std::size_t i : sites_.of_statement(statement)) {
    const Site& site = sites_.all()[i];
    const std::string& name = first_draft_.spellings[i].name;
    if (site.is_qualified) {
      // An alias can have the name of the routine or of a label, so a qualifier does not settle it.
      if (!site.mention) continue;
      if (site.mention->role == BoundName::Role::local_variable && arriving.contains(name) &&
          evidence_.statements[statement].aliases.contains(site.qualifier))
        locals.insert(name);
      if (site.mention->role == BoundName::Role::column && follows_routine_name(i) &&
          evidence_.parameters.contains(name))
        repair.prefer_columns = evidence_.is_plpgsql && sites_.conflict_directive() == nullptr;
      continue;
    }
    if (!arriving.contains(name)) continue;
    if (site.mention && site.mention->role == BoundName::Role::parameter) {
      if (!site.is_assigned) repair.spellings[i] = {site.name, evidence_.new_name};
    } else if (evidence_.variables.contains(name) &&
               (!evidence_.parameters.contains(name) || is_hidden(name))) {
      locals.insert(name);
    }
    if (evidence_.parameters.contains(name)) {
      repair.prefer_columns = evidence_.is_plpgsql && sites_.conflict_directive() == nullptr;
    }
  }
  for (const std::string& local : locals) {
    const std::string fresh = fresh_name(local);
    for (std::size_t i = 0; i < sites_.all().size(); ++i) {
      const Site& site = sites_.all()[i];
      const bool is_field = site.is_qualified && evidence_.variables.contains(site.qualifier) &&
                            !sites_.all()[i - 1].is_label_or_option;
      const bool is_type = site.is_declared_type && (site.is_qualified || !site.is_copied_type);
      if (site.name != local ||
          (site.statement ? !is_local(site)
                          : is_field || is_type || site.is_label_or_option || site.is_parameter))
        continue;
      repair.spellings[i] = {fresh};
    }
  }
  return repair;
}

/// Qualifies each name that two things will share, such as a table and a CTE, or a column and an alias.
Repair Proposals::qualify_clashing_names(std::size_t statement) const {
  const StatementEvidence& evidence = evidence_.statements[statement];
  std::map<std::string, std::set<std::string>> old_names;
  for (const UsedName& used : evidence.names) old_names[used.new_name].insert(used.old_name);
  for (const std::string& alias : evidence.aliases) old_names[alias].insert(alias);
  for (const std::string& variable : evidence_.variables) old_names[variable].insert(variable);
  Repair repair;
  for (const std::size_t i : sites_.of_statement(statement)) {
    const Site& site = sites_.all()[i];
    const std::string& name = first_draft_.spellings[i].name;
    if (!site.statement || site.is_qualified || is_variable(site)) continue;
    if (!site.mention && (site.is_fixed || evidence.aliases.contains(site.name))) continue;
    const UsedName* used = used_name(site, evidence);
    if (used == nullptr || old_names[name].size() < 2) continue;
    // A column that the analysis did not place is most likely a target, which takes no qualifier.
    const bool takes_qualifier = site.mention || used->kind != Referent::column;
    if (takes_qualifier && !used->qualifier.empty()) repair.spellings[i] = {name, used->qualifier};
  }
  return repair;
}

/// Gives its schema to each type and routine whose name is a new one. A table seldom needs that, since the
/// first draft has it where a CTE or a built-in table would hide it.
Repair Proposals::qualify_objects(std::size_t statement, bool with_tables) const {
  Repair repair;
  for (const std::size_t i : sites_.of_statement(statement)) {
    const Site& site = sites_.all()[i];
    const std::string& name = first_draft_.spellings[i].name;
    if (site.is_qualified || site.is_whole_string || (site.is_fixed && !site.mention) || site.is_data ||
        !site.statement)
      continue;
    if (site.position == Position::qualifier || !renamed_.is_new(name)) continue;
    const UsedName* used = used_name(site, evidence_.statements[statement]);
    const bool is_object =
        used != nullptr && ((used->kind == Referent::relation && with_tables) ||
                            used->kind == Referent::type || used->kind == Referent::routine);
    if (is_object) repair.spellings[i] = {name, used->qualifier};
  }
  return repair;
}

/// For the calls that can come to choose another overload.
Repair Proposals::settle_overloads(std::size_t statement) const {
  Repair repair;
  for (const std::size_t i : sites_.of_statement(statement)) {
    const std::optional<BoundName>& mention = sites_.all()[i].mention;
    if (mention && mention->role == BoundName::Role::syntax && !mention->name.qualifier.empty())
      repair.spellings[i] = {mention->name.qualifier};
  }
  return repair;
}

/// The routine's name cannot qualify a parameter if a table or a variable has that name too.
Repair Proposals::number_parameters(std::size_t statement) const {
  const std::set<std::string> arriving = arriving_names(statement);
  Repair repair;
  for (const std::size_t i : sites_.of_statement(statement)) {
    const Site& site = sites_.all()[i];
    if (!site.mention || site.mention->role != BoundName::Role::parameter || site.is_assigned) continue;
    const std::string& number = site.mention->name.qualifier;
    if (number.empty() || !(site.is_qualified ? follows_routine_name(i) : arriving.contains(site.name)))
      continue;
    repair.spellings[i] = {number, "", true};
    if (site.is_qualified) repair.spellings[i - 1] = {site.qualifier};
  }
  return repair;
}

std::vector<Repair> Proposals::move_aliases_aside(std::size_t statement) const {
  const std::set<std::string> arriving = arriving_names(statement);
  std::vector<Repair> repairs;
  for (const std::string& alias : evidence_.statements[statement].aliases) {
    // A table whose alias is the name of a record can capture the record's fields.
    const auto is_its_field = [&](std::size_t i) { return sites_.all()[i].qualifier == alias; };
    const bool meets_record = evidence_.variables.contains(alias) &&
                              std::ranges::any_of(sites_.of_statement(statement), is_its_field);
    if (!arriving.contains(alias) && !meets_record) continue;
    const std::string fresh = fresh_name(alias);
    Repair& repair = repairs.emplace_back();
    for (const std::size_t i : sites_.of_statement(statement)) {
      const Site& site = sites_.all()[i];
      if (site.statement && site.name == alias && !is_variable(site)) repair.spellings[i] = {fresh};
      const Spelling& first = first_draft_.spellings[i];
      const bool is_its_column = site.mention && site.mention->role == BoundName::Role::column &&
                                 site.mention->name.qualifier == alias && !site.is_qualified;
      if (is_its_column && (!first.qualifier.empty() || evidence_.variables.contains(first.name)))
        repair.spellings[i] = {first.name, fresh};
    }
  }
  return repairs;
}

std::vector<Spelling> Proposals::alternatives(std::size_t index, const StatementEvidence& statement) const {
  const Site& site = sites_.all()[index];
  const Spelling& first = first_draft_.spellings[index];
  const bool is_array_type = site.name.starts_with('_') && renamed_.is_old(site.name.substr(1));
  if (is_variable(site) || !(renamed_.is_old(site.name) || renamed_.is_new(site.name) || is_array_type))
    return {};
  if (site.mention && site.mention->role == BoundName::Role::syntax) return {};
  std::vector<Spelling> spellings{{site.name}};
  const bool takes_qualifier = !site.is_qualified && !site.is_whole_string;
  if (site.mention && takes_qualifier) add_once(spellings, {first.name, site.mention->name.qualifier});
  for (const UsedName& used : statement.names) {
    if (used.old_name != site.name) continue;
    add_once(spellings, {used.new_name});
    if (takes_qualifier && !site.mention) add_once(spellings, {used.new_name, used.qualifier});
  }
  const auto changes = renamed_.changes_of(site.name);
  for (const auto& change : changes.first(std::min(changes.size(), most_unrelated_names))) {
    add_once(spellings, {change.new_name});
  }
  std::erase(spellings, first);
  return spellings;
}

/// Other spellings for all uses of one name together, and then for each use alone. Sites that the analysis
/// placed come last, since they are seldom wrong.
std::vector<Repair> Proposals::respell_names(const std::vector<std::size_t>& sites,
                                             const StatementEvidence& statement) const {
  std::map<std::vector<std::string>, Repair> groups;
  std::vector<Repair> unplaced;
  std::vector<Repair> placed;
  for (const std::size_t i : sites) {
    const Site& site = sites_.all()[i];
    for (const Spelling& spelling : alternatives(i, statement)) {
      (site.mention ? placed : unplaced).push_back({{{i, spelling}}});
      const std::string group = site.mention ? "placed after " + site.qualifier : "unplaced";
      groups[{site.name, spelling.name, spelling.qualifier, group}].spellings[i] = spelling;
      groups[{site.name, spelling.name, spelling.qualifier}].spellings[i] = spelling;
    }
  }
  std::vector<Repair> repairs;
  for (auto& [key, group] : groups) {
    if (group.spellings.size() > 1) add_once(repairs, std::move(group));
  }
  repairs.insert(repairs.begin(), unplaced.begin(), unplaced.end());
  repairs.insert(repairs.end(), placed.begin(), placed.end());
  return repairs;
}

}  // namespace naming
