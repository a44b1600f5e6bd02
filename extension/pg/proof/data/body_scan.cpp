#include "pg/proof/data/body_scan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/utf8.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/checker/body.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/pg_inherits.h"
}

namespace naming::pg {
namespace {

/// The fields in `r.total` and `(r).total`, for a record that has one of these names.
std::vector<std::string> fields_spelt_in(const std::vector<Token>& tokens,
                                         const std::vector<std::string>& names) {
  std::vector<std::string> fields;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (std::ranges::count(names, tokens[i].value) == 0) continue;
    std::size_t dot = i + 1;
    while (dot < tokens.size() && tokens[dot].is_symbol(")")) ++dot;
    if (dot + 1 < tokens.size() && tokens[dot].is_symbol(".")) fields.push_back(tokens[dot + 1].value);
  }
  return fields;
}

/// `unnest(x)` has one column under a sample type, and those of a row if `x` holds rows. A query that never
/// names that one column is likely to be meant for rows. Their columns matter if it has a table, or a name
/// that changes.
bool may_clash_with_sample_rows(const Analysis& sql, const NameChanges& names) {
  const auto count_mentions = [&](const std::string& name) {
    const std::vector<Token> tokens = lex_sql(sql.text);
    int count = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i)
      count += tokens[i].value == name && (i + 1 == tokens.size() || !tokens[i + 1].is_symbol(".")) ? 1 : 0;
    return count;
  };
  bool has_table = false;
  bool has_rows = false;
  for (const LocatedNode* located : sql.nodes) {
    const auto* entry = NAMING_NODE_AS(RangeTblEntry, located->node);
    has_table = has_table || (entry != nullptr && entry->rtekind == RTE_RELATION);
    if (entry == nullptr || entry->rtekind != RTE_FUNCTION ||
        type_of(linitial_node(RangeTblFunction, entry->functions)->funcexpr) != first_sample_type)
      continue;
    has_rows = has_rows || count_mentions(from_server(strVal(linitial(entry->eref->colnames)))) < 2;
  }
  return has_rows && (has_table || names.is_mentioned_in(sql.text));
}

}  // namespace

bool calls_set_config_for_path(Node* node) {
  const auto* call = NAMING_NODE_AS(FuncExpr, node);
  if (call == nullptr || built_in_name(call->funcid) != "set_config") return false;
  const char* setting = constant_text(static_cast<Node*>(linitial(call->args)));
  return setting != nullptr && ascii_lower(setting) == "search_path";
}

bool sets_search_path(const Analysis& sql) {
  return sql.sets_search_path || std::ranges::any_of(sql.nodes, [](const LocatedNode* located) {
           return calls_set_config_for_path(located->node);
         });
}

void BodyScan::add(int line, std::optional<NameAsData> use) {
  if (!use) return;
  // One finding for a trigger function on many tables, and for a statement that does the same thing twice.
  const auto is_alike = [&](const NameAsDataAtLine& other) {
    return other.line == line && other.use.remedy == use->remedy;
  };
  if (std::none_of(found_.begin(), found_.end(), is_alike)) found_.push_back({line, std::move(*use)});
}

void BodyScan::see_statement(const StatementContext& context) {
  for (const int datum : context.statement.datums) {
    const VariableUse use = context.use_of(datum);
    scan_field(context.statement.line, use.field, use.shapes);
  }
  for (const int datum : context.body.records_in(context.index)) {
    const VariableUse record = context.use_of(datum);
    if (std::ranges::all_of(record.shapes, &Shape::is_known)) continue;
    for (const std::string& field : fields_spelt_in(lex_sql(context.statement.sql), record.names))
      scan_field(context.statement.line, field, record.shapes);
  }
}

/// A new name counts too, since a record can have two fields of one name, and then the first is used.
void BodyScan::scan_field(int line, const std::string& field, const Shapes& shapes) {
  const bool is_old = rename_.names().is_old(field, Referent::column);
  if (!is_old && !rename_.names().is_new(field, Referent::column)) return;
  // Under one unknown shape, the statement fails for that shape's reason, and is reported for its old name.
  if (is_old && shapes.size() == 1) return;
  for (const Shape& shape : shapes) {
    if (shape.is_known) continue;
    if (shape.cause) {
      fields_by_filler_.emplace(shape.cause->statement, field);
      continue;
    }
    add(line,
        NameAsData{fmt::format("uses field \"{}\"{} of a record whose columns are only known when it runs",
                               field, is_old ? "" : ", which is also a column's new name,"),
                   "declare the record with its row type"});
  }
}

std::optional<std::string> BodyScan::why_its_record_is_affected(const AnalysisFailure& failure) const {
  const auto field = fields_by_filler_.find(failure.statement);
  if (field == fields_by_filler_.end()) return std::nullopt;
  return fmt::format("fills a record whose field \"{}\" has a column's {} name", field->second,
                     rename_.names().is_old(field->second, Referent::column) ? "old" : "new");
}

/// The proof holds for the tables that exist. A partition that comes later has the same columns as they have,
/// but any other table gets the columns that its maker gives it.
std::optional<NameAsData> BodyScan::scan_table_pattern(const std::string& pattern, bool is_created) const {
  const Renames& renames = rename_.renames();
  for (const Object& table : rename_.snapshot().objects()) {
    if (!table.is_table_or_view() && table.kind != Kind::sequence) continue;
    const bool fits = fits_pattern(pattern, table.name);
    const bool is_renamed =
        renames.is_touched(table) && (fits || fits_pattern(pattern, renames.name_of(table)));
    if (is_renamed) {
      return NameAsData{
          fits ? fmt::format("computes the name of a table, which can be {}; that is renamed", spell(table))
               : fmt::format("computes the name of a table, which can be the new name of {}", spell(table)),
          "exclude that table from the rename", true};
    }
    if (!fits || is_created || guard([&] { return has_superclass(table.oid); })) continue;
    for (const Object* column : table.columns) {
      if (!rename_.names().is_old(column->name, Referent::column)) continue;
      return NameAsData{
          fmt::format("computes the name of a table such as {}, and one that is made later need not "
                      "have the new name of column \"{}\"",
                      spell(table), column->name),
          "make those tables partitions of one table", true};
    }
  }
  return std::nullopt;
}

void BodyScan::see_executed(const StatementContext& context, const Analysis* sql) {
  if (sql != nullptr) {
    const bool is_created = !sql->commands.empty() && sql->commands.front().created;
    for (const ExecutedSql::Part& part : context.executed->parts) {
      if (part.piece.kind != TextPiece::Kind::name || sql->text.empty()) continue;
      const std::string& pattern = part.piece.text;
      if (!sql->text.substr(0, part.begin).ends_with('.')) unqualified_patterns_.insert(pattern);
      const auto [entry, is_new] = by_pattern_.try_emplace({pattern, is_created});
      if (is_new) entry->second = scan_table_pattern(pattern, is_created);
      add(context.statement.line, entry->second);
    }
    return scan(context, *sql);
  }
  add(context.statement.line, NameAsData{"executes SQL that is put together when it runs",
                                         "make the SQL a constant and pass values with USING", true});
}

void BodyScan::scan(const StatementContext& context, const Analysis& sql) {
  if (context.sample_type == first_sample_type && rename_.names().has(Referent::column) &&
      may_clash_with_sample_rows(sql, rename_.names())) {
    add(context.statement.line,
        NameAsData{"may take rows from a polymorphic argument, whose columns may clash with its other names",
                   "give the argument its row type, or name the column that it gives"});
  }
  if (sets_search_path(sql) &&
      (rename_.names().is_mentioned_in(routine_.body) || rename_.labels().is_mentioned_in(routine_.body))) {
    add(context.statement.line,
        NameAsData{"sets search_path, so what its names mean is only known when it runs",
                   "move that to a SET clause of the routine"});
  }
}

std::vector<NameAsDataAtLine> BodyScan::take() { return std::move(found_); }

}  // namespace naming::pg
