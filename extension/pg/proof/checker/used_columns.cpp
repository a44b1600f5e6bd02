#include "pg/proof/checker/used_columns.hpp"

#include <algorithm>
#include <span>

namespace naming::pg {

void UsedColumns::start_statement() {
  trees_ = analysis_.trees.size();
  commands_ = analysis_.commands.size();
  revision_ = scratch_.revision();
}

void UsedColumns::end_statement() {
  if (scratch_.oids().empty()) return;
  std::set<Oid> tables;
  for (Node* tree : std::span(analysis_.trees).subspan(trees_)) {
    const std::vector<LocatedNode*> nodes = nodes_in(tree);
    tables.merge(tables_seen_in(nodes));
    for (const LocatedNode* located : nodes) {
      const bool is_value = IsA(located->node, Const) || IsA(located->node, Var);
      if (is_value && !rows_ && scratch_.contains(relation_of_type(innermost_type(type_of(located->node)))))
        rows_ = revision_;
    }
  }
  for (const Command& command : std::span(analysis_.commands).subspan(commands_)) {
    // A command that shapes a table keeps what there is to know of it, and a DROP uses no column.
    if (command.layout != nullptr) tables.erase(command.layout->table);
    if (command.layout != nullptr || IsA(command.tree, DropStmt)) continue;
    for (const Reference& reference : command.references) tables.insert(reference.oid);
  }
  for (const Oid table : tables) tables_.emplace(table, scratch_.revision());

  const auto has_changed = [&](const auto& use) { return scratch_.revision_of(use.first) > use.second; };
  if ((rows_ && *rows_ < scratch_.revision()) || std::ranges::any_of(tables_, has_changed))
    throw Error(sqlstate::feature_not_supported,
                "one text uses the rows of a table and then changes its columns");
}

}  // namespace naming::pg
