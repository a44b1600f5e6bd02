#include "pg/proof/run_time/run_time_scan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/guesser/evidence.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/command_words.hpp"
#include "pg/proof/run_time/polymorphic_calls.hpp"
#include "pg/proof/run_time/table_names.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "access/htup_details.h"
#include "access/transam.h"
#include "catalog/namespace.h"
}

namespace naming::pg {
namespace {

/// Of the table whose name a command computes; empty if it has none.
std::string computed_name(const StatementContext& context) {
  const std::vector<std::string> patterns =
      context.executed != nullptr ? context.executed->table_patterns() : std::vector<std::string>{};
  return patterns.empty() ? "" : patterns.front();
}

bool has_stored_column(Oid table, const std::string& column, const RenameContext& rename) {
  const Object* stored = rename.snapshot().find(OidClass::relation, table);
  return stored != nullptr && std::ranges::count(stored->columns, column, &Object::name) > 0;
}

bool is_in_loop(const StatementContext& context) {
  return std::ranges::any_of(std::span(context.body.statements()).first(context.index),
                             [&](const BodyStatement& head) { return head.loop_end >= context.index; });
}

}  // namespace

std::optional<std::string> plpgsql_block(const Command& command) {
  const auto* block = NAMING_NODE_AS(DoStmt, command.tree);
  std::optional<std::string> code;
  for (const auto* item : elements<DefElem>(block != nullptr ? block->args : NIL)) {
    const std::string value = from_server(strVal(item->arg));
    if (std::string_view(item->defname) == "as") {
      code = value;
    } else if (value != "plpgsql") {
      return std::nullopt;
    }
  }
  return code;
}

void RunTimeScan::add(int line, std::optional<Hazard> hazard) {
  if (!hazard) return;
  hazard->line = line;
  // A statement is read again for each trigger table and sample type, and may have several old names.
  const auto is_alike = [&](const Hazard& other) {
    return other.line == line && other.remedy == hazard->remedy;
  };
  if (std::ranges::none_of(hazards_, is_alike)) hazards_.push_back(std::move(*hazard));
}

void RunTimeScan::see_body(const Subject& subject, const Body& body) {
  own_commands_.see_body(body);
  std::vector<Oid> types;
  if (OidIsValid(subject.routine)) {
    const auto* routine = reinterpret_cast<Form_pg_proc>(GETSTRUCT(routine_tuple(subject.routine)));
    types.assign(routine->proargtypes.values, routine->proargtypes.values + routine->pronargs);
    types.push_back(routine->prorettype);
  }
  for (const BodyStatement& statement : body.statements()) {
    for (const int code : statement.caught) caught_.insert(unpack_sql_state(code));
    if (OidIsValid(statement.declared_type)) types.push_back(statement.declared_type);
  }
  const auto may_be_row = [](Oid type) {
    const Oid inner = innermost_type(type);
    return inner == RECORDOID || inner == TRIGGEROID || IsPolymorphicType(inner) ||
           OidIsValid(relation_of_type(inner));
  };
  if (std::ranges::none_of(types, may_be_row)) return;
  row_variables_ = body.variable_names();
  for (std::size_t number = 1; number <= types.size(); ++number)
    row_variables_.insert("$" + std::to_string(number));
}

void RunTimeScan::see_executed(const StatementContext& context, const Analysis* sql) {
  if (sql == nullptr) own_commands_.see_computed_sql();
  if (sql == nullptr) return;
  // A larger number than the sample is read as a bigint or numeric.
  const std::string values = "a number in its computed SQL";
  const std::set<int> numbers = context.executed->numbers_of_unsure_type();
  const NumberUses uses = find_uses_of_numbers(sql->nodes, numbers);
  for (const LocatedNode* located : uses.above)
    add(context.statement.line, find_unsettled_call(*located, values, context_, numbers));
  if (uses.becomes_column) unsure_types_ = values;
  see_sql(context, *sql);
  note_pattern_uses(context, *sql);
}

void RunTimeScan::note_pattern_uses(const StatementContext& context, const Analysis& sql) {
  for (const std::string& pattern : context.executed->table_patterns()) {
    for (const LocatedNode* located : sql.commands.empty() ? sql.nodes : std::vector<LocatedNode*>{}) {
      const auto* entry = NAMING_NODE_AS(RangeTblEntry, located->node);
      const Object* table =
          entry != nullptr ? context_.rename.snapshot().find(OidClass::relation, entry->relid) : nullptr;
      if (table == nullptr || !fits_pattern(pattern, table->name)) continue;
      add_once(creations_.pattern_uses,
               {context.statement.line, pattern, columns_of(table->oid, context.scratch, context_.rename)});
    }
  }
}

void RunTimeScan::see_sql(const StatementContext& context, const Analysis& sql) {
  for (const Command& command : sql.commands) own_commands_.see(command, context.scratch, context_);
  for (const Command& command : sql.commands) scan(context, sql, command);
  note_query(context, sql);
  for (const Oid table : tables_seen_in(sql.nodes)) {
    const auto layout = context.scratch.layout_of(table);
    if (layout == nullptr) continue;
    if (!layout->is_settled()) own_commands_.see_unsettled_table();
    add(context.statement.line, find_split_column(*layout, context.scratch, context_.rename));
    // A record may carry its values on to any later statement.
    if (!layout->has_sure_types)
      unsure_types_ = fmt::format("a column of \"{}\"", context.scratch.name_of(table));
  }
  for (const LocatedNode* located : sql.nodes) {
    if (const auto* entry = NAMING_NODE_AS(RangeTblEntry, located->node))
      note_use(context, entry->relid, false);
    if (const auto* call = NAMING_NODE_AS(FuncExpr, located->node)) note_call(call->funcid);
    if (OidIsValid(context.sample_type)) {
      add(context.statement.line, find_unsettled_call(*located, "its polymorphic arguments", context_));
    } else if (unsure_types_) {
      add(context.statement.line, find_unsettled_call(*located, *unsure_types_, context_));
    }
  }
}

void RunTimeScan::scan(const StatementContext& context, const Analysis& sql, const Command& command) {
  const int line = context.statement.line;
  if (std::optional<std::string> code = plpgsql_block(command))
    return add_once(blocks_, {line, std::move(*code)});
  for (Hazard& hazard : find_unread_names(command, context_)) add(line, std::move(hazard));
  for (Hazard& hazard : find_absent_names(command, context_)) add(line, std::move(hazard));
  add(line, find_name_dependent_clause(command, context.scratch, context_));
  add(line, find_sequence_apart_from_owner(command, context_.rename));
  for (const Object* object : removed_by(command, context_.rename.snapshot()))
    add_once(creations_.removals, {line, object});
  // A command that is not understood has no references.
  const bool lacks_table = std::ranges::count(command.absent_names, Kind::table, &AbsentName::kind) > 0;
  if (!command.created && (lacks_table || command.references.empty()))
    add_once(creations_.commands_on_unknown_tables, {line, from_server(command.text)});
  if (command.created) note_created(context, *command.created, IsA(command.tree, CreateStmt));
  if (command.layout != nullptr && !command.created) note_altered(context, *command.layout);
  if (command.layout != nullptr)
    add(line, find_hiding_sequence(command.layout->table, context.scratch, context_));
  note_gains(context, command);
  if (const auto* trigger = NAMING_NODE_AS(CreateTrigStmt, command.tree)) {
    const Oid table = relation_at(trigger->relation, command);
    if (!OidIsValid(table) || context.scratch.contains(table)) {
      add_once(creations_.triggered_tables,
               {line, OidIsValid(table) ? context.scratch.name_of(table)
                                        : from_server(trigger->relation->relname)});
    }
  }
  for (const AbsentName& absent : command.absent_names) {
    if (auto table = absent.kind == Kind::column ? read_table(absent.holder, context.scratch) : std::nullopt)
      add_once(creations_.missed_columns, {line, std::move(*table), absent.name});
  }
  if (command.created) note_copy(context, command);
  note_constraints(line, command);
  for (MovedPart& part : moved_parts_of(command, context_.rename))
    add_once(creations_.moved_parts, std::move(part));
  if (auto generator = find_name_generator(command, sql, context.scratch, context_.rename)) {
    generator->is_on_computed_table = command.created && !computed_name(context).empty();
    add_once(creations_.generators, std::move(*generator));
  }
  for (const Reference& reference : command.references) {
    if (reference.oid_class == OidClass::relation)
      note_use(context, reference.oid, IsA(command.tree, DropStmt));
  }
}

void RunTimeScan::note_created(const StatementContext& context, const CreatedTable& table, bool is_copy) {
  const int line = context.statement.line;
  const std::vector<NamePair> columns = columns_of(table.fields, context.scratch, context_.rename);
  if (!context.scratch.contains(table.oid)) {
    // The names that the command spells are rewritten, and a query gets aliases. LIKE and INHERITS take none.
    if (!is_copy) return;
    std::vector<RowField> inherited = table.fields;
    std::erase_if(inherited, [](const RowField& field) { return field.origin == ColumnId{}; });
    const std::optional<NamePair> column =
        find_mismatch(columns_of(inherited, context.scratch, context_.rename),
                      columns_of(table.oid, context.scratch, context_.rename));
    if (!column) return;
    return add(line,
               Hazard{fmt::format("builds \"{}\" again, and would call a column \"{}\" that has another "
                                  "name after the rename",
                                  table.name, column->afterwards),
                      "list the names of its columns"});
  }
  if (is_copy) add(line, find_merging_columns(table.name, columns));
  add(line, find_hidden_table(table, computed_name(context), columns, context.scratch, context_));
  const auto is_noted = [&](const Making& making) {
    return making.statement == context.index && making.table == table.oid;
  };
  if (std::ranges::any_of(makings_, is_noted)) return;
  // The statements of a SQL routine have no branches, and do not say how far they dominate.
  const std::size_t until = context.statement.dominates_until;
  makings_.push_back({table.oid, table, context.index, until != 0 ? until : SIZE_MAX});
  // In a loop, an earlier statement may use this table in place of the one that it was proven with.
  const bool is_repeated =
      std::ranges::count(creations_.tables, table.name, &NewTable::name) > 0 && is_in_loop(context);
  creations_.tables.push_back({line, table.name, columns, table.if_not_exists || is_repeated});
  creations_.tables.back().pattern = computed_name(context);
}

/// The columns that a table gets later are compared with those of its namesakes too.
void RunTimeScan::note_altered(const StatementContext& context, const Layout& layout) {
  const std::vector<NamePair> columns = columns_of(layout.fields(), context.scratch, context_.rename);
  add(context.statement.line, find_merging_columns(context.scratch.name_of(layout.table), columns));
  for (std::size_t i = 0; i < makings_.size(); ++i) {
    if (makings_[i].table != layout.table) continue;
    NewTable& table = creations_.tables[i];
    for (const NamePair& column : columns) add_once(table.columns, column);
    add(context.statement.line,
        find_hidden_table(makings_[i].created, table.pattern, columns, context.scratch, context_));
  }
}

void RunTimeScan::note_gains(const StatementContext& context, const Command& command) {
  const MadeNames made = names_made_by(lex_sql(from_server(command.text)));
  for (const TableLink& link : made.links) add_once(creations_.links, link);
  const auto* alter = NAMING_NODE_AS(AlterTableStmt, command.tree);
  const Oid altered = alter != nullptr ? relation_at(alter->relation, command) : InvalidOid;
  const bool is_own = command.layout != nullptr && std::ranges::any_of(makings_, [&](const Making& making) {
                        return making.table == command.layout->table && !making.created.if_not_exists &&
                               making.statement <= context.index && context.index < making.dominates_until;
                      });
  for (const Reshaping& reshaping : made.reshapings) {
    for (const std::string& column : reshaping.new_columns) {
      if (has_stored_column(altered, column, context_.rename)) continue;
      add_once(creations_.gained_columns,
               {context.statement.line, reshaping.table, {column, column}, false, is_own});
    }
  }
  const auto* renaming = NAMING_NODE_AS(RenameStmt, command.tree);
  if (renaming == nullptr || renaming->relation == nullptr || renaming->subname != nullptr) return;
  // The table takes the place of any other that had its new name.
  const Oid moved = guard([&] { return RangeVarGetRelid(renaming->relation, NoLock, true); });
  for (const NamePair& column : columns_of(moved, context.scratch, context_.rename))
    creations_.gained_columns.push_back({context.statement.line, from_server(renaming->newname), column});
}

void RunTimeScan::note_copy(const StatementContext& context, const Command& command) {
  const CreatedTable& table = *command.created;
  for (const Oid oid : takes_all_columns(command) ? table.sources : std::set<Oid>{}) {
    const std::optional<ReadTable> source = read_table(oid, context.scratch);
    if (source && source->name != table.name) add_once(creations_.links, {source->name, table.name});
  }
  if (context.scratch.contains(table.oid) && table.has_schema && !table.is_temporary) return;
  // It may take the place of a stored table, or another table of its name may be found in its place.
  const auto add_gains = [&](const std::vector<NamePair>& columns, bool is_of_namesake) {
    for (const NamePair& column : columns) {
      if (!has_stored_column(table.oid, column.now, context_.rename))
        add_once(creations_.gained_columns, {context.statement.line, table.name, column, is_of_namesake});
    }
  };
  bool hides_table = false;
  for (const Object* stored : context_.namesakes.now(table.name)) {
    if (!stored->is_table_or_view()) continue;
    hides_table = true;
    if (stored->oid != table.oid) add_gains(columns_of(stored->oid, context.scratch, context_.rename), true);
  }
  add_gains(columns_of(table.fields, context.scratch, context_.rename), !hides_table);
}

void RunTimeScan::note_constraints(int line, const Command& command) {
  if (!IsA(command.tree, ConstraintsSetStmt)) {
    for (const AbsentName& absent : command.absent_names) {
      if (absent.kind == Kind::constraint) creations_.constraints.insert(absent.name);
    }
    return;
  }
  for (const Reference& reference : command.references) {
    const Object* object = context_.rename.snapshot().find(reference.oid_class, reference.oid);
    if (object != nullptr && object->kind == Kind::constraint)
      add_once(creations_.set_constraints,
               {line, {object->name, context_.rename.renames().name_of(*object)}});
  }
}

std::optional<ReadTable> RunTimeScan::read_table(Oid table, const ScratchTables& scratch) const {
  if (const Object* stored = context_.rename.snapshot().find(OidClass::relation, table))
    return ReadTable{stored->name, stored, {}};
  if (!scratch.contains(table)) return std::nullopt;
  return ReadTable{scratch.name_of(table), nullptr, columns_of(table, scratch, context_.rename),
                   scratch.layout_of(table)->is_complete};
}

void RunTimeScan::note_query(const StatementContext& context, const Analysis& sql) {
  // The expressions of these can see no other table.
  const auto is_on_one_table = [](const Command& command) {
    return IsA(command.tree, AlterTableStmt) || IsA(command.tree, IndexStmt) || IsA(command.tree, CreateStmt);
  };
  if (!sql.commands.empty() && std::ranges::all_of(sql.commands, is_on_one_table)) return;
  ReadingQuery query{context.statement.line, sql.text, {}};
  std::set<const void*> hidden;  // The query of an INSERT cannot see the table that it fills.
  for (const LocatedNode* located : sql.nodes) {
    const auto* insert = NAMING_NODE_AS(Query, located->node);
    if (insert != nullptr && insert->commandType == CMD_INSERT && insert->onConflict == nullptr &&
        insert->returningList == NIL)
      hidden.insert(list_nth(insert->rtable, insert->resultRelation - 1));
  }
  for (const LocatedNode* located : sql.nodes) {
    const auto* column = NAMING_NODE_AS(Var, located->node);
    query.has_whole_row = query.has_whole_row || (column != nullptr && column->varattno == 0);
    const auto* entry = NAMING_NODE_AS(RangeTblEntry, located->node);
    if (entry == nullptr || hidden.contains(entry)) continue;
    if (auto table = read_table(entry->relid, context.scratch)) add_once(query.tables, std::move(*table));
  }
  if (query.tables.empty()) return;
  // A statement is read again for each trigger table, mostly with the same result.
  const auto [last, is_new] = last_queries_.try_emplace(context.index, creations_.queries.size());
  if (!is_new && creations_.queries[last->second] == query) return;
  last->second = creations_.queries.size();
  creations_.queries.push_back(std::move(query));
}

void RunTimeScan::note_call(Oid routine) {
  if (routine < FirstNormalObjectId) return;
  creations_.calls.insert(routine);
  for (Making& making : makings_) making.called_since.insert(routine);
}

void RunTimeScan::note_use(const StatementContext& context, Oid table, bool is_drop) {
  const bool is_own = std::ranges::any_of(makings_, [&](const Making& making) {
    return making.table == table && making.statement <= context.index &&
           context.index < making.dominates_until;
  });
  for (std::size_t i = 0; i < makings_.size(); ++i) {
    if (makings_[i].table != table) continue;
    NewTable& made = creations_.tables[i];
    made.is_dropped = made.is_dropped || (is_drop && makings_[i].statement < context.index);
    made.may_be_found = made.may_be_found || (!is_drop && !is_own);
    if (!is_drop) made.called_before_use = makings_[i].called_since;
  }
}

void AffectedUse::see_reference(const StatementContext& /*context*/, const Analysis* /*sql*/,
                                const Reference& reference) {
  const Oid oid = reference.oid_class == OidClass::type ? innermost_type(reference.oid) : reference.oid;
  const Object* object = context_.rename.snapshot().find(reference.oid_class, oid);
  if (found_ == nullptr && object != nullptr && context_.namesakes.is_affected(*object)) found_ = object;
}

}  // namespace naming::pg
