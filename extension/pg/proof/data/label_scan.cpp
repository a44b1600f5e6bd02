#include "pg/proof/data/label_scan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/sql/quoting.hpp"
#include "pg/proof/checker/checker.hpp"
#include "pg/proof/checker/tokens.hpp"
#include "pg/proof/data/names_as_data.hpp"
#include "pg/proof/stored/bindings.hpp"
#include "pg/server/text.hpp"
#include "pg/server/transaction.hpp"

extern "C" {
#include "funcapi.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

constexpr std::string_view label_remedy = "use values of the enum in place of its labels";

std::vector<std::string> conversions_in(const StoredDefinition& definition, const StoredTrees& text,
                                        LabelConversions& conversions) {
  std::vector<std::string> reasons;
  const DefinitionTrees trees = parse_trees(text);
  for (std::size_t i = 0; i < trees.size(); ++i) {
    const QueryScope* last = nullptr;
    for (const LocatedNode* located : nodes_in(trees[i])) {
      if (located->parent == nullptr) last = located->scope;
      if (const auto reason = conversions.at(*located, nullptr)) reasons.push_back(*reason);
    }
    if (definition.holder->kind != Kind::routine || i == 0 || last == nullptr) continue;
    if (const auto reason = conversions.of_result(*last, definition.holder->oid)) reasons.push_back(*reason);
  }
  return reasons;
}

/// Among its parameters and its result.
bool has_holder_in_signature(Oid routine, const EnumHolders& holders) {
  HeapTuple tuple = routine_tuple(routine);
  Oid* types = nullptr;
  char** names = nullptr;
  char* modes = nullptr;
  const int count = guard([&] { return get_func_arg_info(tuple, &types, &names, &modes); });
  return holders.holds(reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple))->prorettype) ||
         std::any_of(types, types + count, [&](Oid type) { return holders.holds(type); });
}

}  // namespace

void LabelScan::add(int line, const LabelConversions::Reason& reason) {
  const auto is_at_line = [&](const NameAsDataAtLine& other) { return other.line == line; };
  if (reason && std::ranges::none_of(errors_, is_at_line))
    errors_.push_back({line, {*reason, std::string(label_remedy)}});
}

void LabelScan::see_body(const Subject& subject, const Body& /*body*/) { routine_ = subject.routine; }

/// These statements move values without any SQL.
void LabelScan::see_statement(const StatementContext& context) {
  const BodyStatement& statement = context.statement;
  if (conversions_.holders().empty() || !statement.sql.empty() || statement.datums.empty()) return;
  if (statement.cursor != no_datum) {
    const Shapes shapes = context.use_of(statement.cursor).shapes;
    for (const Shape& shape : shapes.empty() ? Shapes{Shape{}} : shapes)
      add(statement.line, conversions_.of_fields(shape, types_of_targets(context)));
  } else if (statement.diagnostic) {
    add(statement.line, conversions_.between(TEXTOID, context.use_of(statement.datums[0]).type));
  } else if (statement.is_result && statement.datums.size() == 1 &&
             statement.result_types.at(0) != RECORDOID) {
    const VariableUse use = context.use_of(statement.datums[0]);
    const Oid result = statement.result_types[0];
    add(statement.line, OidIsValid(use.type) ? conversions_.between(use.type, result)
                                             : conversions_.of_shapes(use.shapes, result));
  }
}

void LabelScan::see_sql(const StatementContext& context, const Analysis& sql) {
  if (conversions_.holders().empty()) return;
  const UseOfParameter use_of = [&](int id) { return context.use_of(id - 1); };
  scan_trees(context, sql, use_of);
  if (!context.statement.is_executed) scan_result(context, sql, use_of);
}

void LabelScan::see_executed(const StatementContext& context, const Analysis* sql) {
  if (conversions_.holders().empty()) return;
  // Computed SQL that reaches no value of the enum may still return text for a variable of that type.
  if (sql == nullptr) return add(context.statement.line, conversions_.of_fields({}, run_time_types(context)));
  scan_trees(context, *sql, nullptr);
  scan_result(context, *sql, nullptr);
  // The NULL that stands for a spliced value shows what that text is read as.
  std::vector<ConvertedValue> values;
  for (const LocatedNode* located : sql->nodes) {
    if (const auto* constant = NAMING_NODE_AS(Const, located->node))
      values.push_back({located->node, constant->consttype});
    if (const auto* cast = NAMING_NODE_AS(CoerceViaIO, located->node))
      std::ranges::copy(converted_parts({reinterpret_cast<Node*>(cast->arg), cast->resulttype}),
                        std::back_inserter(values));
    if (const auto* cast = NAMING_NODE_AS(ArrayCoerceExpr, located->node))
      std::ranges::copy(converted_parts({reinterpret_cast<Node*>(cast->arg), cast->resulttype}),
                        std::back_inserter(values));
  }
  const std::vector<Oid> types = sql->result != nullptr ? run_time_types(context) : std::vector<Oid>{};
  const std::vector<TargetEntry*> columns =
      types.empty() ? std::vector<TargetEntry*>{} : result_columns(*sql->result);
  for (std::size_t i = 0; i < std::min(columns.size(), types.size()); ++i)
    std::ranges::copy(converted_parts({reinterpret_cast<Node*>(columns[i]->expr), types[i]}),
                      std::back_inserter(values));
  for (const auto& [value, type] : values) {
    const auto* constant = NAMING_NODE_AS(Const, value);
    if (constant != nullptr && constant->location >= 0 &&
        std::ranges::count(context.executed->parts, constant->location, &ExecutedSql::Part::location) > 0)
      add(context.statement.line, conversions_.between(TEXTOID, type));
  }
}

void LabelScan::scan_trees(const StatementContext& context, const Analysis& sql,
                           const UseOfParameter& use_of) {
  const int line = context.statement.line;
  for (const LocatedNode* located : sql.nodes) add(line, conversions_.at(*located, use_of));
  for (const Command& command : sql.commands) scan_command(line, command, sql);
}

void LabelScan::scan_result(const StatementContext& context, const Analysis& sql,
                            const UseOfParameter& use_of) {
  if (sql.result == nullptr) return;
  const BodyStatement& statement = context.statement;
  const QueryScope scope{sql.result, nullptr};
  const LabelConversions::Place place{&scope, use_of};
  if (statement.expr == nullptr && !statement.result_types.empty())
    add(statement.line, conversions_.of_result(scope, routine_));
  const std::vector<TargetEntry*> columns = result_columns(*sql.result);
  const std::vector<Oid> types = run_time_types(context);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Node* value = reinterpret_cast<Node*>(columns[i]->expr);
    if (i < types.size()) {
      add(statement.line, conversions_.of_value({value, types[i]}, place));
    } else if (statement.fill == Fill::element && statement.datums.size() > 1) {
      add(statement.line,
          conversions_.of_fields(shape_of_type(innermost_type(type_of(value))), types_of_targets(context)));
    } else if (const Oid shown = statement.is_message ? conversions_.enum_in(value, place) : InvalidOid) {
      shown_.emplace(statement.line, shown);
    }
  }
}

/// A string in a command is known to be a value only if an analysed tree has it as one. It may also be a
/// partition's bound, a default or code.
void LabelScan::scan_command(int line, const Command& command, const Analysis& sql) {
  const EnumHolders& holders = conversions_.holders();
  const auto* alter = NAMING_NODE_AS(AlterTableStmt, command.tree);
  const bool converts_rows =
      IsA(command.tree, CopyStmt) ||
      (alter != nullptr && std::ranges::count(elements<AlterTableCmd>(alter->cmds), AT_AlterColumnType,
                                              &AlterTableCmd::subtype) > 0);
  std::vector<Oid> types;
  for (const RowField& field : command.copied) types.push_back(field.type);
  for (const RowField& field : converts_rows ? command.earlier_fields : std::vector<RowField>{})
    types.push_back(field.type);
  for (Node* tree : IsA(command.tree, ExecuteStmt) ? sql.trees : std::vector<Node*>{}) {
    for (const TargetEntry* argument :
         IsA(tree, Query) ? result_columns(*castNode(Query, tree)) : std::vector<TargetEntry*>{})
      types.push_back(type_of(reinterpret_cast<Node*>(argument->expr)));
  }
  for (const Reference& reference : converts_rows ? command.references : std::vector<Reference>{})
    types.push_back(reference.oid_class == OidClass::relation
                        ? guard([&] { return get_rel_type_id(reference.oid); })
                        : reference.oid);
  for (const Oid type : types) {
    if (holders.holds(type))
      add(line, fmt::format("has a command that may convert {} to or from text",
                            conversions_.spell_enum(holders.enum_in(type))));
  }
  if (command.is_resolved || IsA(command.tree, NotifyStmt) || IsA(command.tree, CommentStmt)) return;
  std::set<int> analysed;
  for (const LocatedNode* located : sql.nodes) {
    const auto* constant = NAMING_NODE_AS(Const, located->node);
    if (constant != nullptr && holders.holds(constant->consttype)) analysed.insert(constant->location);
  }
  for (const ScannedToken& token : scan_tokens(command.text.c_str())) {
    if (token.kind != ScannedToken::Kind::string || analysed.contains(command.offset + token.offset))
      continue;
    const std::string text = constant_from_server(token.value);
    const auto old_label = rename_.labels().old_name_in_text(text);
    if (old_label || rename_.labels().is_new(text))
      add(line, fmt::format("has the label {} in a command whose constants cannot be checked",
                            quote_literal(old_label ? old_label->name : text)));
  }
}

Findings LabelScan::warnings(const Routine& routine) const {
  Findings findings;
  for (const auto& [line, type] : shown_) {
    findings.push_back({Severity::warning, FindingCode::unproven_routine, spell(*routine.object),
                        fmt::format("line {} shows {} in a message", line, conversions_.spell_enum(type)),
                        if_message_is_read});
  }
  return findings;
}

Findings find_stored_conversions(const RenameContext& rename) {
  Findings findings;
  if (rename.renames().new_labels().empty()) return findings;
  LabelConversions conversions(rename);
  const auto visit = [&](const StoredDefinition& definition, const StoredTrees& text) {
    std::vector<std::string> reasons;
    const std::optional<Error> error = try_in_subtransaction(Outcome::roll_back, [&] {
      in_scratch_memory([&] { reasons = conversions_in(definition, text, conversions); });
    });
    if (error) reasons = {fmt::format("cannot be searched for labels: {}", error->what())};
    for (const std::string& reason : reasons) {
      findings.push_back(
          {Severity::error, FindingCode::unproven_expression, spell(definition.reported()),
           fmt::format("{} {}", definition.what(), reason),
           fmt::format("Either {}, or accept the change with --accept unproven_expression. What it has "
                       "stored, in an index or a column, is not computed again.",
                       label_remedy)});
    }
  };
  for_each_definition(rename.snapshot(), {"EXPR", "{QUERY", "{COERCE"}, visit);
  sort_findings(findings);
  return findings;
}

NameChanges names_of_label_holders(const RenameContext& rename) {
  NameChanges names;
  const EnumHolders holders(relabelled_enums(rename.renames()));
  if (holders.empty()) return names;
  const auto add = [&](const std::string& name) { names.add(Referent::other, name, name); };
  add("pg_enum");
  for (const Object& object : rename.snapshot().objects()) {
    if (object.fixed == Fixed::extension_member) continue;
    in_scratch_memory([&] {
      const Oid type = guard([&] {
        if (object.kind == Kind::column)
          return get_atttype(object.oid, static_cast<AttrNumber>(object.number));
        return object.has_columns()        ? get_rel_type_id(object.oid)
               : object.kind == Kind::type ? object.oid
                                           : InvalidOid;
      });
      if (holders.holds(type) ||
          (object.kind == Kind::routine && has_holder_in_signature(object.oid, holders)))
        add(object.name);
    });
  }
  return names;
}

std::optional<std::string> why_labels_may_reach(std::string_view text, const RenameContext& rename,
                                                const NameChanges& holders) {
  if (rename.renames().new_labels().empty()) return std::nullopt;
  if (const auto label = rename.labels().old_name_in_text(text))
    return "has the label " + quote_literal(label->name);
  if (const auto holder = holders.old_name_in_text(text))
    return fmt::format("has \"{}\", which can hold a value whose label changes", holder->name);
  return std::nullopt;
}

std::optional<std::string> why_labels_may_reach(const Routine& routine, const RenameContext& rename,
                                                const NameChanges& holders) {
  if (rename.renames().new_labels().empty()) return std::nullopt;
  const EnumHolders types(relabelled_enums(rename.renames()));
  const auto is_on_holder = [&](const CallingTrigger& trigger) {
    return types.holds(guard([&] { return get_rel_type_id(trigger.table); }));
  };
  if (has_holder_in_signature(routine.object->oid, types) ||
      std::ranges::any_of(routine.triggers, is_on_holder))
    return "gets or returns a value whose label changes";
  return why_labels_may_reach(routine.body, rename, holders);
}

}  // namespace naming::pg
