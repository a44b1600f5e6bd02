#include "pg/proof/run_time/table_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pg/proof/checker/texts.hpp"
#include "pg/proof/run_time/command_clauses.hpp"

namespace naming::pg {
namespace {

/// Whoever names a permanent table without its schema gets a temporary table of that name, once there is one.
std::optional<Hazard> find_hidden_name(std::string_view what, const std::string& name,
                                       const RenameContext& rename) {
  const NameChanges& names = rename.names();
  for (const Referent kind : {Referent::relation, Referent::type}) {
    if (!names.is_new(name, kind) && !names.is_old(name, kind)) continue;
    const std::string_view hidden = kind == Referent::type ? "type" : "table";
    return Hazard{
        fmt::format("creates {} \"{}\", which {}", what, name,
                    names.is_new(name, kind) ? fmt::format("would hide the {} that gets this name", hidden)
                                             : fmt::format("hides a {} that loses this name", hidden)),
        fmt::format("give the {} another name", what)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hazard> find_hidden_table(const CreatedTable& table, const std::string& pattern,
                                        const std::vector<NamePair>& columns, const ScratchTables& scratch,
                                        const HazardContext& context) {
  if (auto hazard =
          table.is_temporary ? find_hidden_name("temporary table", table.name, context.rename) : std::nullopt)
    return hazard;
  std::vector<const Object*> others;
  if (pattern.empty()) {
    std::ranges::copy(context.namesakes.now(table.name), std::back_inserter(others));
  } else {
    for (const Object& object : context.rename.snapshot().objects()) {
      if (object.is_table_or_view() && fits_pattern(pattern, object.name)) others.push_back(&object);
    }
  }
  for (const Object* other : others) {
    if (!other->is_table_or_view() || (table.has_schema && !table.is_temporary)) continue;
    const std::optional<NamePair> column =
        find_mismatch(columns, columns_of(other->oid, scratch, context.rename));
    if (!column) continue;
    return Hazard{
        fmt::format("creates a table that can take the place of {}, and column \"{}\" would not get "
                    "the same name in both",
                    spell(*other), column->now),
        "give the new table another name"};
  }
  return std::nullopt;
}

std::optional<Hazard> find_hiding_sequence(Oid table, const ScratchTables& scratch,
                                           const HazardContext& context) {
  for (const std::string& sequence : scratch.sequences_of(table)) {
    if (auto hazard = find_hidden_name("sequence", sequence, context.rename)) return hazard;
  }
  return std::nullopt;
}

std::optional<Hazard> find_merging_columns(const std::string& table, const std::vector<NamePair>& columns) {
  std::map<std::string, std::string> old_names;
  for (const NamePair& column : columns) {
    const auto [other, is_new] = old_names.emplace(column.afterwards, column.now);
    if (is_new) continue;
    return Hazard{fmt::format("gives \"{}\" the columns \"{}\" and \"{}\", which would both be called \"{}\"",
                              table, other->second, column.now, column.afterwards),
                  "give one of them another name"};
  }
  return std::nullopt;
}

std::optional<Hazard> find_split_column(const Layout& layout, const ScratchTables& scratch,
                                        const RenameContext& rename) {
  for (const LaidColumn& column : layout.columns) {
    std::set<std::string> names;
    for (const auto& [definition, origin] : column.origins)
      names.insert(rename.inherited_name(origin.relation, origin.number, column.field.name));
    if (column.field.name.empty() || names.size() < 2) continue;
    return Hazard{fmt::format("uses \"{}\", whose column would be called \"{}\" or \"{}\", depending on the "
                              "command that has made it",
                              scratch.name_of(layout.table), *names.begin(), *names.rbegin()),
                  "list the names of its columns wherever it is created"};
  }
  return std::nullopt;
}

}  // namespace naming::pg
