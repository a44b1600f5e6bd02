#include "pg/proof/run_time/command_clauses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "pg/proof/run_time/command_words.hpp"
#include "pg/proof/run_time/made_names.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/pg_trigger.h"
#include "commands/defrem.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

/// The subcommands of ALTER TABLE that use no names but those that they spell, and the two that
/// `find_unmatched_tables` judges. The options of a foreign table, for one, fall back on the local names.
// clang-format off
constexpr std::array understood_subcommands{
    AT_AddColumn, AT_ColumnDefault, AT_DropNotNull, AT_SetNotNull, set_expression_subcommand,
    AT_DropExpression, AT_SetStatistics, AT_SetOptions, AT_ResetOptions, AT_SetStorage, AT_SetCompression,
    AT_DropColumn, AT_AlterColumnType, AT_AddIdentity, AT_SetIdentity, AT_DropIdentity,
    AT_AddConstraint, AT_AlterConstraint, AT_ValidateConstraint, AT_DropConstraint,
    AT_ChangeOwner, AT_ClusterOn, AT_DropCluster, AT_SetLogged, AT_SetUnLogged, AT_DropOids, AT_SetTableSpace,
    AT_SetRelOptions, AT_ResetRelOptions, AT_ReplicaIdentity,
    AT_EnableTrig, AT_EnableAlwaysTrig, AT_EnableReplicaTrig, AT_DisableTrig, AT_EnableTrigAll,
    AT_DisableTrigAll, AT_EnableTrigUser, AT_DisableTrigUser,
    AT_EnableRule, AT_EnableAlwaysRule, AT_EnableReplicaRule, AT_DisableRule,
    AT_EnableRowSecurity, AT_DisableRowSecurity, AT_ForceRowSecurity, AT_NoForceRowSecurity,
    AT_AddInherit, AT_DropInherit, AT_DropOf, AT_AttachPartition, AT_DetachPartition,
    AT_DetachPartitionFinalize};

/// The built-in options that take a word or a string. A number or a Boolean holds no name in any option.
constexpr std::array<std::string_view, 19> understood_options{
    "as", "buffer_usage_limit", "buffering", "check_option", "default", "delimiter", "encoding", "escape",
    "format", "header", "index_cleanup", "log_verbosity", "null", "on_error", "owned_by", "quote",
    "sequence_name", "tablespace", "vacuum_index_cleanup"};
// clang-format on

/// Nothing if the option's value is no Boolean.
std::optional<bool> boolean_value(const DefElem& option) {
  if (option.arg == nullptr) return true;
  bool value = false;
  const bool is_boolean =
      guard([&] { return parse_bool(defGetString(const_cast<DefElem*>(&option)), &value); });
  return is_boolean ? std::optional(value) : std::nullopt;
}

bool is_understood(const DefElem& option) {
  const std::string_view name = option.defname;
  if (std::ranges::count(understood_options, name) > 0 || name.starts_with("force_")) return true;
  // An extension's option, such as timescaledb.compress, may do anything.
  if (option.defnamespace != nullptr && std::string_view(option.defnamespace) != "toast") return false;
  if (option.arg == nullptr || IsA(option.arg, Integer) || IsA(option.arg, Float)) return true;
  return boolean_value(option).has_value();
}

std::vector<AlterTableCmd*> subcommands_of(const Command& command) {
  const auto* alter = NAMING_NODE_AS(AlterTableStmt, command.tree);
  return elements<AlterTableCmd>(alter != nullptr ? alter->cmds : NIL);
}

bool is_understood(const Command& command) {
  const auto is_listed = [](const AlterTableCmd* subcommand) {
    return std::ranges::count(understood_subcommands, subcommand->subtype) > 0;
  };
  return std::ranges::all_of(subcommands_of(command), is_listed) &&
         std::ranges::all_of(command.options, [](const DefElem* option) { return is_understood(*option); });
}

const NamePair* first_changed(const std::vector<NamePair>& columns) {
  const auto found = std::ranges::find_if(columns, &NamePair::changes);
  return found != columns.end() ? &*found : nullptr;
}

/// A check of `one` whose namesake in `other` gets another name.
const Object* find_parted_check(const Object* one, const Object* other, const HazardContext& context) {
  const Renames& renames = context.rename.renames();
  if (one == nullptr || other == nullptr) return nullptr;
  for (const Object* check : context.namesakes.renamed_parts(*one)) {
    if (check->form != Form::check) continue;
    for (const Object* namesake : context.namesakes.now(check->name)) {
      const bool is_twin = namesake->parent == other && namesake->form == Form::check;
      if (is_twin && renames.name_of(*namesake) != renames.name_of(*check)) return check;
    }
  }
  return nullptr;
}

/// ATTACH PARTITION and INHERIT pair the columns and checks of two tables by name.
std::optional<Hazard> find_unmatched_tables(Oid one, Oid other, const ScratchTables& scratch,
                                            const HazardContext& context) {
  const auto hazard = [](std::string_view kind, const std::string& name) {
    return Hazard{fmt::format("makes one table a child of another, and {} \"{}\" may not have the same name "
                              "in both after the rename",
                              kind, name),
                  "rename both tables alike"};
  };
  const std::vector<NamePair> ones = columns_of(one, scratch, context.rename);
  const std::vector<NamePair> others = columns_of(other, scratch, context.rename);
  if (const std::optional<NamePair> column = find_mismatch(ones, others))
    return hazard("column", column->now);
  if (!OidIsValid(one) || !OidIsValid(other)) {
    const NamePair* column = first_changed(OidIsValid(one) ? ones : others);
    return column != nullptr ? std::optional(hazard("column", column->now)) : std::nullopt;
  }
  const Object* first = context.rename.snapshot().find(OidClass::relation, one);
  const Object* second = context.rename.snapshot().find(OidClass::relation, other);
  const Object* check = find_parted_check(first, second, context);
  if (check == nullptr) check = find_parted_check(second, first, context);
  return check != nullptr ? std::optional(hazard("check", check->name)) : std::nullopt;
}

/// A partition gets a copy of its parent's triggers.
bool has_renamed_trigger(const Object& table, const HazardContext& context) {
  check_recursion();
  return std::ranges::count(context.namesakes.renamed_parts(table), Kind::trigger, &Object::kind) > 0 ||
         std::ranges::any_of(context.rename.snapshot().inheritance, [&](const auto& link) {
           const auto& [child, parent] = link;
           return parent == &table && has_renamed_trigger(*child, context);
         });
}

/// A trigger's function is proven only for the tables that call it now, and triggers fire in the order of
/// their names.
std::optional<Hazard> find_unproven_trigger(const CreateTrigStmt& trigger, const Command& command,
                                            const ScratchTables& scratch, const HazardContext& context) {
  const SchemaSnapshot& snapshot = context.rename.snapshot();
  const Oid oid = relation_at(trigger.relation, command);
  const Object* table = snapshot.find(OidClass::relation, oid);
  if (table == nullptr && !scratch.contains(oid)) return std::nullopt;
  const std::string& name = table != nullptr ? table->name : scratch.name_of(oid);

  const auto is_made_again = [&](const TriggerFacts& facts) {
    return std::ranges::count(command.references, facts.trigger->oid, &Reference::oid) > 0 &&
           facts.type == (trigger.timing | trigger.events | (trigger.row ? TRIGGER_TYPE_ROW : 0));
  };
  if (table != nullptr && std::ranges::none_of(snapshot.triggers, is_made_again) &&
      has_renamed_trigger(*table, context)) {
    return Hazard{
        fmt::format("puts a trigger on \"{}\", which may fire at another turn once the others are renamed",
                    name),
        "create that trigger before the rename"};
  }
  const auto function = std::ranges::find(command.references, OidClass::routine, &Reference::oid_class);
  const auto calls_it = [&](const TriggerFacts& facts) {
    return facts.trigger->parent == table && facts.function != nullptr &&
           facts.function->oid == function->oid;
  };
  if (function != command.references.end() &&
      (function->oid < FirstNormalObjectId || std::ranges::any_of(snapshot.triggers, calls_it)))
    return std::nullopt;

  for (const NamePair& column : columns_of(oid, scratch, context.rename)) {
    if (!context.rename.names().is_old(column.now, Referent::column) && !column.changes()) continue;
    return unproven_trigger(name, column.now, table != nullptr);
  }
  const Renames& renames = context.rename.renames();
  if (renames.new_labels().empty() && (table == nullptr || !renames.changes(*table))) return std::nullopt;
  return unproven_trigger(name, "", table != nullptr);
}

/// COPY writes the names of columns in a header, or checks them there. A query's are also in FORCE_QUOTE.
bool uses_column_names(const CopyStmt& copy, const Command& command) {
  return std::ranges::any_of(command.options, [&](const DefElem* option) {
    const std::string_view name = option->defname;
    if (name == "force_quote")
      return copy.relation == nullptr && option->arg != nullptr && IsA(option->arg, List);
    if (name != "header") return false;
    const std::optional<bool> value = boolean_value(*option);
    return !value || (*value && !copy.is_from);
  });
}

std::optional<Hazard> find_copied_names(const CopyStmt& copy, const Command& command,
                                        const ScratchTables& scratch, const RenameContext& rename) {
  if (!uses_column_names(copy, command)) return std::nullopt;
  const std::string remedy = "copy a query that has an alias for each column";
  const Oid table = relation_at(copy.relation, command);
  if (copy.relation != nullptr && !OidIsValid(table) && rename.names().has(Referent::column))
    return Hazard{"copies the column names of a table that exists only when it runs", remedy};
  std::vector<RowField> fields = command.copied;
  const Oid row_type = guard([&] { return get_rel_type_id(table); });
  for (const RowField& field : (OidIsValid(row_type) ? shape_of_type(row_type) : Shape{}).fields) {
    const auto is_listed = [&](const Reference& listed) { return listed.column == field.origin.number; };
    if (copy.attlist == NIL || std::ranges::any_of(command.references, is_listed)) fields.push_back(field);
  }
  const std::vector<NamePair> columns = columns_of(fields, scratch, rename);
  const NamePair* column = first_changed(columns);
  if (column == nullptr) return std::nullopt;
  return Hazard{fmt::format("has a COPY whose HEADER or FORCE_QUOTE uses the names of columns, and \"{}\" "
                            "becomes \"{}\"",
                            column->now, column->afterwards),
                remedy};
}

}  // namespace

Hazard unproven_trigger(const std::string& table, const std::string& column, bool is_stored, int line) {
  return {fmt::format("puts a trigger on \"{}\", and the trigger's function is not proven for that table{}",
                      table, column.empty() ? "" : fmt::format("'s column \"{}\"", column)),
          is_stored ? "create that trigger before the rename" : "make the table and its trigger permanent",
          line};
}

std::vector<NamePair> columns_of(const std::vector<RowField>& fields, const ScratchTables& scratch,
                                 const RenameContext& rename) {
  std::vector<NamePair> columns;
  for (const RowField& field : fields) {
    const ColumnId origin = scratch.origin_of(field.origin);
    if (!field.name.empty())
      columns.push_back({field.name, rename.inherited_name(origin.relation, origin.number, field.name)});
  }
  return columns;
}

std::vector<NamePair> columns_of(Oid table, const ScratchTables& scratch, const RenameContext& rename) {
  std::vector<NamePair> columns = columns_of(scratch.fields_of(table), scratch, rename);
  const Object* stored = rename.snapshot().find(OidClass::relation, table);
  if (stored == nullptr || !stored->has_columns()) return columns;
  for (const Object* column : stored->columns)
    columns.push_back({column->name, rename.renames().name_of(*column)});
  return columns;
}

std::optional<NamePair> find_mismatch(const std::vector<NamePair>& one, const std::vector<NamePair>& other) {
  for (const NamePair& column : one) {
    const auto disagrees = [&](const NamePair& twin) {
      return (twin.now == column.now) != (twin.afterwards == column.afterwards);
    };
    if (std::ranges::any_of(other, disagrees)) return column;
  }
  return std::nullopt;
}

bool has_star(std::span<const Token> query) {
  for (std::size_t i = 0; i < query.size(); ++i) {
    // A product has an operand on each side, and count(*) takes no column.
    const bool ends_item = i + 1 == query.size() || query[i + 1].is_word("from") ||
                           query[i + 1].is_word("into") || query[i + 1].is_symbol(",");
    const bool is_unused = i >= 3 && query[i - 3].is_word("exists") && query[i - 1].is_word("select");
    if (query[i].is_symbol("*") && !is_unused && (ends_item || (i > 0 && query[i - 1].is_symbol("."))))
      return true;
    if (query[i].is_word("table") || query[i].is_word("execute")) return true;
  }
  return false;
}

bool takes_all_columns(const Command& command) {
  if (IsA(command.tree, CreateStmt)) return true;
  const std::vector<Token> tokens = lex_sql(from_server(command.text));
  const auto starts_query = [](const Token& token) { return token.is_word("as") || token.is_word("select"); };
  return has_star({std::ranges::find_if(tokens, starts_query), tokens.end()});
}

bool may_copy_several_tables(const std::vector<Token>& tokens) {
  if (names_made_by(tokens, true).objects.empty()) return false;
  static const std::set<std::string> after_from{"where", "group", "having", "window", "order", "select"};
  int copies = 0;
  bool has_another = false;
  std::vector<bool> lists_tables{false};  // for each open bracket
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token& previous = tokens[i - 1];
    const bool starts_bracket = previous.is_symbol("(");
    const bool is_like = token.is_word("like") && (starts_bracket || previous.is_symbol(","));
    if (is_like || token.is_word("inherits") ||
        (starts_bracket ? token.is_word("table") : token.is_symbol("*")))
      ++copies;
    if (token.is_symbol("(")) lists_tables.push_back(previous.is_word("inherits"));
    if (token.is_symbol(")") && lists_tables.size() > 1) lists_tables.pop_back();
    if (is_like || token.is_word("from")) lists_tables.back() = true;
    if (token.kind == TokenKind::word && !previous.is_symbol(".") && after_from.contains(token.value))
      lists_tables.back() = false;
    has_another = has_another || token.is_word("join") || (lists_tables.back() && token.is_symbol(","));
  }
  return copies > 1 || (copies == 1 && has_another);
}

Oid table_built_by(const Command& command) {
  if (const auto* index = NAMING_NODE_AS(IndexStmt, command.tree))
    return relation_at(index->relation, command);
  if (const auto* alter = NAMING_NODE_AS(AlterTableStmt, command.tree))
    return relation_at(alter->relation, command);
  return command.created ? command.created->oid : InvalidOid;
}

Oid relation_at(const RangeVar* name, const Command& command) {
  for (const Reference& reference : command.references) {
    if (name != nullptr && reference.oid_class == OidClass::relation && reference.location == name->location)
      return reference.oid;
  }
  return InvalidOid;
}

std::optional<Hazard> find_name_dependent_clause(const Command& command, const ScratchTables& scratch,
                                                 const HazardContext& context) {
  if (!is_understood(command)) {
    for (const Reference& reference : command.references) {
      const Object* object = context.rename.snapshot().find(reference.oid_class, reference.oid);
      if (object != nullptr && context.namesakes.is_affected(*object)) return unread_use_of(*object);
    }
    const Oid created = command.created ? command.created->oid : InvalidOid;
    const std::vector<NamePair> columns = columns_of(created, scratch, context.rename);
    if (const NamePair* column = first_changed(columns)) return old_name_in_command(column->now);
  }
  // The tables that it makes again have the remote names.
  if (const auto* import = NAMING_NODE_AS(ImportForeignSchemaStmt, command.tree)) {
    const std::string schema = from_server(import->local_schema);
    for (const ForeignTableFacts& foreign : context.rename.snapshot().foreign_tables) {
      if (foreign.table->schema->name == schema && context.namesakes.is_affected(*foreign.table))
        return unread_use_of(*foreign.table);
    }
  }
  if (const auto* trigger = NAMING_NODE_AS(CreateTrigStmt, command.tree))
    return find_unproven_trigger(*trigger, command, scratch, context);
  if (const auto* copy = NAMING_NODE_AS(CopyStmt, command.tree)) {
    if (copy->query != nullptr && context.compares_result_names) return std::nullopt;
    return find_copied_names(*copy, command, scratch, context.rename);
  }
  for (const AlterTableCmd* subcommand : subcommands_of(command)) {
    if (subcommand->subtype != AT_AttachPartition && subcommand->subtype != AT_AddInherit) continue;
    const auto* partition = NAMING_NODE_AS(PartitionCmd, subcommand->def);
    const RangeVar* other = partition != nullptr ? partition->name : castNode(RangeVar, subcommand->def);
    const Oid altered = relation_at(castNode(AlterTableStmt, command.tree)->relation, command);
    if (auto hazard = find_unmatched_tables(altered, relation_at(other, command), scratch, context))
      return hazard;
  }
  return std::nullopt;
}

}  // namespace naming::pg
