#include "pg/proof/checker/optional_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/interrupt.hpp"
#include "pg/proof/checker/scratch_catalog.hpp"
#include "pg/proof/checker/tokens.hpp"
#include "pg/server/text.hpp"
#include "pg/server/transaction.hpp"

extern "C" {
#include "tcop/utility.h"
}

namespace naming::pg {
namespace {

/// The query itself, or the one in a statement such as CREATE TABLE AS; null if there is none.
Query* inner_query(Query* query) {
  return query->commandType == CMD_UTILITY ? guard([&] { return UtilityContainsQuery(query->utilityStmt); })
                                           : query;
}

std::string text_of(Query* query) {
  return without_names(guard([&] { return nodeToString(inner_query(query)); }), {});
}

/// A column list in FROM or WITH gives names by position, to the table's columns or to those of a star.
bool has_column_list_for(Oid table, const std::vector<LocatedNode*>& nodes, const Analysis& analysis) {
  const bool has_star =
      std::ranges::any_of(scan_tokens(analysis.server_text), [&](const ScannedToken& token) {
        return analysis.server_text[token.offset] == '*' || std::string_view(token.value) == "table";
      });
  return std::ranges::any_of(nodes, [&](const LocatedNode* located) {
    if (const auto* cte = NAMING_NODE_AS(CommonTableExpr, located->node))
      return has_star && cte->aliascolnames != NIL;
    const auto* entry = NAMING_NODE_AS(RangeTblEntry, located->node);
    if (entry == nullptr || entry->alias == nullptr || entry->alias->colnames == NIL) return false;
    if (entry->rtekind == RTE_RELATION) return entry->relid == table;
    if (entry->rtekind == RTE_FUNCTION)
      return tables_seen_in(nodes_in(reinterpret_cast<Node*>(entry->functions))).contains(table);
    return entry->rtekind == RTE_JOIN || has_star;
  });
}

class OptionalColumns {
 public:
  OptionalColumns(const Node* raw, Query* query, const Analysis& analysis,
                  const std::function<Query*(Node*)>& transform)
      : raw_(raw), query_(query), words_(names_spelt_in(analysis.text)), transform_(transform) {}

  /// Whether the query either does the same without the column, apart from what a star passes on, or fails.
  bool is_harmless(const Layout& layout, std::size_t position) const {
    const std::string& name = layout.columns[position].field.name;
    if (words_.contains(name) || words_.contains("natural")) {
      std::string tree;
      const std::optional<Error> error = try_in_subtransaction(Outcome::roll_back, [&] {
        // Under another name the column is still part of a star, so only a name that finds it shows.
        std::vector<RowField> fields = layout.fields();
        fields[position].name = "pg_naming optional column";
        write_columns(layout.table, layout.fields(), fields);
        tree = text_of(transform_(static_cast<Node*>(guard([&] { return copyObjectImpl(raw_); }))));
      });
      if (error) return error->sqlstate() == sqlstate::undefined_column;
      if (tree != text_of(query_)) return false;
    }
    // A record's field is the first result of its name.
    return std::ranges::count_if(result_columns(*query_), [&](const TargetEntry* result) {
             return result->resname != nullptr && from_server(result->resname) == name;
           }) < 2;
  }

 private:
  const Node* raw_;
  Query* query_;
  std::set<std::string> words_;
  const std::function<Query*(Node*)>& transform_;
};

[[noreturn]] void doubt(const std::string& message) { throw Error(sqlstate::feature_not_supported, message); }

}  // namespace

Query* transform_for_every_layout(Node* raw, const ScratchTables& scratch, Analysis& analysis,
                                  const std::function<Query*(Node*)>& transform) {
  if (scratch.oids().empty()) return transform(raw);
  const auto* written = static_cast<const Node*>(guard([&] { return copyObjectImpl(raw); }));
  Query* analysed = transform(raw);
  Query* query = inner_query(analysed);
  if (query == nullptr) return analysed;

  const std::vector<LocatedNode*> nodes = nodes_in(reinterpret_cast<Node*>(query));
  const std::set<Oid> tables = tables_seen_in(nodes);
  for (const Oid table : scratch.oids()) {
    const auto layout = tables.contains(table) ? scratch.layout_of(table) : nullptr;
    if (layout == nullptr) continue;
    analysis.layouts += describe(*layout);
    const std::string& name = scratch.name_of(table);
    if (layout->has_rival_types) doubt(fmt::format("a column of \"{}\" can have either of two types", name));
    if ((layout->has_optional_column() || !layout->is_ordered) && has_column_list_for(table, nodes, analysis))
      doubt(fmt::format("it has a column list, and the columns of \"{}\" can be at other positions", name));
    if (!layout->has_optional_column()) continue;
    const OptionalColumns optional(written, query, analysis, transform);
    for (std::size_t i = 0; i < layout->columns.size(); ++i) {
      check_interrupt();
      const LaidColumn& column = layout->columns[i];
      if (column.is_optional && !column.field.name.empty() && !optional.is_harmless(*layout, i)) {
        doubt(
            fmt::format("\"{}\" may lack the column \"{}\", and unless it is qualified, that name would then "
                        "mean something else",
                        name, column.field.name));
      }
    }
  }
  return analysed;
}

}  // namespace naming::pg
