#include "pg/proof/run_time/generated_names.hpp"

#include <algorithm>
#include <array>

#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

using Labels = std::set<std::string_view>;

constexpr std::array<std::string_view, 8> all_labels{"idx",   "pkey", "key", "fkey",
                                                     "check", "excl", "seq", "not_null"};

// A long name is cut to fit, by shortening the table's part and the columns' part in turn.
constexpr std::size_t shortest_cut_name = NAMEDATALEN - 6;
constexpr std::size_t shortest_cut_part = 20;

void add_labels(const Constraint& constraint, Labels& labels) {
  if (constraint.contype == CONSTR_IDENTITY) labels.insert({"seq", "not_null"});
  if (constraint.contype == CONSTR_PRIMARY) labels.insert("not_null");
  if (constraint.conname != nullptr) return;
  if (constraint.contype == CONSTR_PRIMARY) labels.insert("pkey");
  if (constraint.contype == CONSTR_UNIQUE) labels.insert("key");
  if (constraint.contype == CONSTR_FOREIGN) labels.insert("fkey");
  if (constraint.contype == CONSTR_CHECK) labels.insert("check");
  if (constraint.contype == CONSTR_EXCLUSION) labels.insert("excl");
  if (constraint.contype == CONSTR_NOTNULL) labels.insert("not_null");
}

/// For an element of CREATE TABLE, or what a subcommand of ALTER TABLE adds.
void add_labels_of_element(Node* element, Labels& labels) {
  if (const auto* constraint = NAMING_NODE_AS(Constraint, element)) add_labels(*constraint, labels);
  if (const auto* column = NAMING_NODE_AS(ColumnDef, element)) {
    for (const auto* constraint : elements<Constraint>(column->constraints)) add_labels(*constraint, labels);
    // The checker has blanked every type's name but serial.
    if (column->typeName != nullptr && column->typeName->names != NIL) labels.insert({"seq", "not_null"});
  }
  if (const auto* like = NAMING_NODE_AS(TableLikeClause, element); like != nullptr && like->options != 0)
    labels.insert(all_labels.begin(), all_labels.end());
}

/// Whether `name` has the form of a generated name, and holds something that changes. `side` chooses the
/// present names or the new ones.
bool is_made_of(const std::string& name, const NameGenerator& generator, std::string NamePair::*side) {
  const bool may_be_cut = name.size() >= shortest_cut_name;
  const std::string table = generator.is_on_computed_table ? "" : generator.table.*side;
  if (!generator.is_on_computed_table && !may_be_generated_for(name, table)) return false;
  const std::string_view label = label_of_generated(name);
  const bool has_columns = name.rfind(label) > table.size() + 1 || may_be_cut;
  if (!has_columns && label != "pkey" && label != "check") return false;
  return generator.table.changes() || std::ranges::any_of(generator.pieces, [&](const NamePair& piece) {
           return may_be_cut || name.find('_' + piece.*side + '_', table.size()) != std::string::npos;
         });
}

}  // namespace

std::string_view label_of_generated(std::string_view name) {
  name = name.substr(0, name.find_last_not_of("0123456789") + 1);
  for (const std::string_view label : all_labels) {
    if (name.size() > label.size() && name.ends_with(label) && name[name.size() - label.size() - 1] == '_')
      return label;
  }
  return {};
}

bool may_be_generated_for(std::string_view name, const std::string& table) {
  const bool may_be_cut = name.size() >= shortest_cut_name;
  return name.starts_with((table + '_').substr(0, may_be_cut ? shortest_cut_part : std::string::npos));
}

Labels labels_generated_by(const Command& command) {
  Labels labels;
  if (const auto* index = NAMING_NODE_AS(IndexStmt, command.tree);
      index != nullptr && index->idxname == nullptr)
    labels.insert("idx");
  if (const auto* create = NAMING_NODE_AS(CreateStmt, command.tree)) {
    for (Node* element : elements<Node>(create->tableElts)) add_labels_of_element(element, labels);
    if (create->partbound != nullptr) labels.insert({"idx", "pkey", "key", "excl"});
  }
  const auto* alter = NAMING_NODE_AS(AlterTableStmt, command.tree);
  for (const auto* subcommand : elements<AlterTableCmd>(alter != nullptr ? alter->cmds : NIL)) {
    if (subcommand->subtype == AT_SetNotNull) labels.insert("not_null");
    if (subcommand->subtype != AT_AlterConstraint) add_labels_of_element(subcommand->def, labels);
  }
  return labels;
}

std::optional<NameGenerator> find_name_generator(const Command& command, const Analysis& sql,
                                                 const ScratchTables& scratch, const RenameContext& rename) {
  NameGenerator generator{.labels = labels_generated_by(command)};
  const Oid table = table_built_by(command);
  const char* present = guard([&] { return get_rel_name(table); });
  if (generator.labels.empty() || present == nullptr) return std::nullopt;

  const std::string name = scratch.contains(table) ? scratch.name_of(table) : from_server(present);
  const Object* stored = rename.snapshot().find(OidClass::relation, table);
  generator.table = {name, stored != nullptr ? rename.renames().name_of(*stored) : name};
  generator.pieces = columns_of(table, scratch, rename);
  // An expression in an index is named after its function.
  for (const LocatedNode* located : sql.nodes) {
    const auto* call = NAMING_NODE_AS(FuncExpr, located->node);
    const Object* routine =
        call != nullptr ? rename.snapshot().find(OidClass::routine, call->funcid) : nullptr;
    if (routine != nullptr) generator.pieces.push_back({routine->name, rename.renames().name_of(*routine)});
  }
  std::erase_if(generator.pieces, [](const NamePair& piece) { return !piece.changes(); });
  if (!generator.table.changes() && generator.pieces.empty()) return std::nullopt;
  return generator;
}

bool changes_generated_name(const NameGenerator& generator, const std::string& name,
                            const HazardContext& context) {
  if (!generator.labels.contains(label_of_generated(name))) return false;
  const Renames& renames = context.rename.renames();
  const Namesakes::Objects existing = context.namesakes.now(name);
  if (!is_made_of(name, generator, &NamePair::now))
    return existing.empty() && is_made_of(name, generator, &NamePair::afterwards);
  return existing.empty() || std::ranges::any_of(existing, [&](const Object* object) {
           const bool is_of_table = object->parent != nullptr && object->parent->name == generator.table.now;
           return is_of_table && (!renames.is_renamed(*object) ||
                                  !is_made_of(renames.name_of(*object), generator, &NamePair::afterwards));
         });
}

}  // namespace naming::pg
