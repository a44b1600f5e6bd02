// The guesser works on text and cannot see the server's trees, so this file copies what it needs out of
// them. A Var or a Param has a location, which ties one place in the text to one column or variable. A table,
// a type or a target column has none, so for those the guesser gets a list of the names that the statement
// uses, and matches them by spelling. A wrong hint can only lead to a guess that the checker turns down.

#include "pg/proof/hints.hpp"

#include <algorithm>
#include <utility>

#include "core/sql/lexer.hpp"
#include "pg/proof/checker/lookups.hpp"
#include "pg/proof/checker/references.hpp"
#include "pg/proof/checker/row_keys.hpp"
#include "pg/proof/label_hints.hpp"
#include "pg/proof/queries/overloads.hpp"
#include "pg/proof/queries/query_reader.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "access/transam.h"
#include "catalog/namespace.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

constexpr std::size_t most_changes_of_a_name = 4;

/// Whether the server reads a constant of this type as a name, which can have a schema.
bool is_name_type(Oid type) {
  return class_named_by(type) || type == REGCONFIGOID || type == REGDICTIONARYOID || type == REGOPEROID ||
         type == REGOPERATOROID || type == REGCOLLATIONOID;
}

}  // namespace

Hints::Hints(const RenameContext& rename, const Routine& routine, const Namesakes* namesakes)
    : rename_(rename), namesakes_(namesakes), orders_(routine) {
  evidence_.is_plpgsql = routine.language == Language::plpgsql;
  evidence_.old_name = routine.object->name;
  evidence_.new_name = rename.renames().name_of(*routine.object);
}

void Hints::see_body(const Subject& subject, const Body& body) {
  keeps_result_names_ = subject.keeps_result_names;
  infers_parameters_ = subject.infers_parameters;
  evidence_.variables = body.variable_names();
  evidence_.parameters = body.parameter_names();
  const std::vector<Token> tokens = subject.is_plpgsql ? lex_sql(subject.text) : std::vector<Token>{};
  for (std::size_t i = 4; i < tokens.size(); ++i) {
    if (tokens[i].is_word("type") && tokens[i - 1].is_symbol("%") && tokens[i - 3].is_symbol("."))
      copied_tables_.emplace(tokens[i].line, tokens[i - 4].value);
  }
  for (const BodyStatement& statement : body.statements()) {
    evidence_.statements.push_back({.line = statement.line,
                                    .sql = {.text = statement.sql},
                                    .added_before = statement.added_before,
                                    .added_after = statement.added_after,
                                    .has_targets = !statement.datums.empty(),
                                    .is_rebuilt = statement.is_rebuilt});
  }
}

void Hints::want(std::string_view text) {
  for (const Token& token : lex_sql_and_strings(text)) {
    if ((!token.is_name() && token.kind != TokenKind::string) || !wanted_.insert(token.value).second)
      continue;
    const auto changes = rename_.names().changes_of(token.value);
    for (const auto& change : changes.first(std::min(changes.size(), most_changes_of_a_name))) {
      wanted_.insert(change.new_name);
      // A schema can qualify what the snapshot does not hold, such as a collation or an operator.
      if (change.kind == Referent::schema) add_name({change.kind, token.value, change.new_name});
    }
  }
}

void Hints::see_statement(const StatementContext& context) {
  statement_ = &evidence_.statements[context.index];
  wanted_.clear();
  seen_types_.clear();
  want(context.statement.sql);
  for (const int datum : context.statement.datums) {
    const VariableUse use = context.use_of(datum);
    if (use.field.empty()) continue;
    add_once(statement_->names, field_name(use, context));
    note_field(use, context);
  }
  if (OidIsValid(context.statement.declared_type)) {
    add_declared_type(context.statement.declared_type);
    add_copied_tables(context.statement.line);
  }
}

void Hints::add_declared_type(Oid declared) {
  const Oid element = guard([&] { return get_element_type(declared); });
  const Object* type = rename_.snapshot().find(OidClass::type, OidIsValid(element) ? element : declared);
  if (type != nullptr) wanted_.insert({type->name, "_" + type->name, type->schema->name});
  add_array_of(type);
  add_object(type);
}

/// A label or a record can come to hide the table in `"Orders"."Total"%TYPE`, which then needs its schema.
void Hints::add_copied_tables(int line) {
  for (auto [table, end] = copied_tables_.equal_range(line); table != end; ++table) {
    const char* name = to_server(table->second);
    wanted_.insert(table->second);
    add_reference({OidClass::relation, guard([&] { return RelnameGetRelid(name); })});
  }
}

void Hints::see_sql(const StatementContext& context, const Analysis& sql) {
  add_analysis(context, sql, statement_->sql);
  const auto add_use = [&](int datum, std::size_t offset) {
    const VariableUse use = context.use_of(datum);
    add_variable(use, offset, statement_->sql);
    if (use.field.empty()) return;
    add_name(field_name(use, context));
    note_field(use, context);
    add_once(statement_->sql.mentions, {offset, BoundName::Role::field, field_name(use, context)});
  };
  if (context.statement.parse_mode >= RAW_PARSE_PLPGSQL_ASSIGN1) {
    add_use(context.statement.target, 0);
  }
  const bool is_cursor_query = context.statement.fill == Fill::row && !context.statement.datums.empty() &&
                               context.use_of(context.statement.datums.front()).type == REFCURSOROID;
  for (const LocatedNode* located : sql.nodes) {
    const auto* parameter = NAMING_NODE_AS(Param, located->node);
    if (parameter == nullptr || parameter->paramkind != PARAM_EXTERN || parameter->location < 0) continue;
    add_use(parameter->paramid - 1, sql.offset_of(parameter->location));
    // The arguments of a cursor are declared with its query.
    if (is_cursor_query) add_declared_type(parameter->paramtype);
  }
  add_scopes(context, sql, false, statement_->sql);
}

void Hints::see_executed(const StatementContext& context, const Analysis* sql) {
  if (sql == nullptr) orders_.see_unknown_sql();
  std::vector<ExecutedText>& all = statement_->executed;
  if (sql == nullptr) return all.clear();
  if (sql->text.empty()) return;
  std::vector<WrittenPart> parts;
  for (const auto& [piece, begin, end, location] : context.executed->parts) {
    if (!piece.written) continue;
    parts.push_back({begin, end, piece.written->statement, piece.written->string, piece.written->offset,
                     piece.is_quoted});
  }
  // Each pass and round shows the same texts again.
  auto known = std::ranges::find_if(
      all, [&](const ExecutedText& each) { return each.parts == parts && each.sql.text == sql->text; });
  if (known == all.end()) known = all.insert(all.end(), {{.text = sql->text}, std::move(parts)});
  want(sql->text);
  add_analysis(context, *sql, known->sql);
  add_scopes(context, *sql, true, known->sql);
}

void Hints::add_scopes(const StatementContext& context, const Analysis& sql, bool is_executed,
                       AnalysedText& text) {
  orders_.see(sql, context.scratch);
  for (const Command& command : sql.commands) {
    note_created(command, context);
    if (command.layout != nullptr) note_layout(*command.layout, context);
  }
  for (const Oid table : tables_seen_in(sql.nodes)) {
    if (const auto layout = context.scratch.layout_of(table)) note_layout(*layout, context);
  }
  const bool is_known = text.query != nullptr;  // It was read for another trigger table.
  if (!is_known) text.query = std::make_shared<QueryNames>();
  text.query->tables.merge(tables_seen_in(sql.nodes));
  if (is_known) return;
  const TreeNames tree(rename_, context, sql, !is_executed);
  QueryReader reader(tree, sql, *text.query, text);
  reader.read(is_executed ? RAW_PARSE_DEFAULT : context.statement.parse_mode);
  reader.complete_variables();
  text.query->fills_record = context.statement.fill == Fill::row &&
                             is_executed == context.statement.is_executed &&
                             context.body.is_shapeless(context.statement.target);
  require_names(context, sql, *text.query);
  require_keys(context, sql, is_executed, *text.query);
  if (!is_executed) add_variables_in_sight(context, *text.query);
  if (namesakes_ == nullptr) return;
  const std::vector<NewOverload> overloads =
      settle_overloads({rename_, *namesakes_, infers_parameters_}, sql, text);
  if (!overloads.empty()) statement_->overload = overloads.front();
}

/// A key of a converted row stays, unless it is the name of a stored column that changes. Whether that key
/// may change is for a person to decide.
void Hints::require_keys(const StatementContext& context, const Analysis& sql, bool is_executed,
                         QueryNames& query) {
  const auto stays = [&](const std::string& name, ColumnId origin) {
    origin = context.scratch.origin_of(origin);
    return !OidIsValid(origin.relation) || inherited_name(origin, name) == name;
  };
  const auto shapes_of = [&](const Param& variable) {
    const bool is_variable = !is_executed && variable.paramkind == PARAM_EXTERN;
    Shapes shapes = is_variable ? context.use_of(variable.paramid - 1).shapes : Shapes{};
    for (const Shape& shape : shapes) {
      for (const RowField& field : shape.fields) {
        if (shape.type == RECORDOID && stays(field.name, field.origin)) field_names_[field.name] = field.name;
      }
    }
    return shapes;
  };
  std::set<std::string> keys;
  for (const LocatedNode* located : sql.nodes) {
    for (Node* value : values_with_read_keys(located->node)) {
      for (const RowKey& key : keys_of(value, located->scope, {sql.names, shapes_of}).keys) {
        if (!stays(key.name, key.origin)) continue;
        if (!key.is_of_type) keys.insert(key.name);
        const ColumnId origin = context.scratch.origin_of(key.origin);
        if (context.scratch.contains(key.origin.relation) && inherited_name(origin, key.name) != key.name)
          evidence_.colliding_columns.emplace(context.scratch.name_of(key.origin.relation), key.name);
      }
    }
  }
  for (const NameUse& use : query.uses) {
    if (use.column != nullptr || use.item == nullptr || use.item->table != 0) continue;
    for (QueryColumn* column : use.item->columns) {
      if (keys.contains(column->name)) query.required.emplace_back(column, column->name);
    }
  }
}

void Hints::add_variables_in_sight(const StatementContext& context, QueryNames& query) const {
  const auto new_label = [&](const std::string& label) {
    return label == evidence_.old_name ? evidence_.new_name : label;
  };
  for (const auto& [qualifier, name] : std::exchange(query.written_variables, {}))
    query.written_variables.emplace(new_label(qualifier), name);
  // Only a renamed table, or a column of a star that is spelt out, can come to meet a label or variable.
  const auto is_renamed = [](const RangeItem& item) { return item.new_name != item.name; };
  if (context.statement.expr == nullptr ||
      (query.stars.empty() && std::ranges::none_of(query.items, is_renamed)))
    return;
  std::vector<const char*> block;  // The names of a block come before its label.
  for (const PLpgSQL_nsitem* item = context.statement.expr->ns; item != nullptr; item = item->prev) {
    if (item->itemtype == PLPGSQL_NSTYPE_REC) query.variables.emplace(from_server(item->name), "");
    if (item->itemtype != PLPGSQL_NSTYPE_LABEL) {
      query.variables.emplace("", from_server(item->name));
      block.push_back(item->name);
      continue;
    }
    for (const char* name : std::exchange(block, {})) {
      if (*item->name != '\0') query.variables.emplace(new_label(from_server(item->name)), from_server(name));
    }
  }
}

void Hints::note_created(const Command& command, const StatementContext& context) {
  if (!command.created) return;
  const CreatedTable& table = *command.created;
  for (const RowField& field : context.scratch.fields_of(table.oid)) {
    if (field.origin == ColumnId{}) {
      evidence_.own_columns.emplace(table.name, field.name);
    } else if (!IsA(command.tree, CreateStmt)) {  // Only a query's column can be kept.
      inherited_columns_.insert(
          {{table.name, field.name}, {table.name, inherited_name(field.origin, field.name)}});
    }
  }
}

/// A column keeps its name if it would get that of one which is added, or another name in another branch.
void Hints::note_layout(const Layout& layout, const StatementContext& context) {
  std::map<std::string, std::set<std::string>> old_names;
  std::map<std::string, std::set<std::string>> new_names;
  for (const LaidColumn& column : layout.columns) {
    if (column.field.name.empty()) continue;
    for (const auto& [definition, origin] : column.origins) {
      const std::string name = inherited_name(origin, column.field.name);
      old_names[name].insert(column.field.name);
      new_names[column.field.name].insert(name);
    }
  }
  for (const auto& [old_name, names] : new_names) {
    const std::string& name = *names.begin();
    if (names.size() > 1 || (name != old_name && old_names[name].size() > 1))
      evidence_.colliding_columns.emplace(context.scratch.name_of(layout.table), old_name);
  }
}

/// Gives the results the names under which a client, a record or a new table is expected to have them.
void Hints::require_names(const StatementContext& context, const Analysis& sql, QueryNames& query) {
  std::vector<RowField> fields;
  Oid table = InvalidOid;
  if (query.fills_record && sql.result != nullptr) fields = shape_of_result(sql.result, sql.names).fields;
  if (sql.result == nullptr && !sql.commands.empty() && sql.commands.back().created) {
    fields = sql.commands.back().created->fields;
    table = sql.commands.back().created->oid;
    if (context.scratch.contains(table))
      made_tables_[&query] = {sql.commands.back().created->name, fields, sql.names.aliases};
  }
  const Object* rebuilt = rename_.snapshot().find(OidClass::relation, table);
  for (std::size_t i = 0; i < query.results.size(); ++i) {
    QueryColumn* result = query.results[i];
    if (keeps_result_names_ && sql.result != nullptr) query.required.emplace_back(result, result->name);
    if (i >= fields.size() || fields[i].name != result->name) continue;
    const auto is_it = [&](const Object* column) { return column->name == result->name; };
    if (rebuilt != nullptr && std::ranges::any_of(rebuilt->columns, is_it)) {
      query.required.emplace_back(result,
                                  rename_.renames().name_of(**std::ranges::find_if(rebuilt->columns, is_it)));
    } else if (context.scratch.origin_of(fields[i].origin) == ColumnId{}) {
      query.required.emplace_back(result, result->name);
    }
  }
}

/// A field keeps its name if the queries that fill its record would give it two, or another field the same.
/// A row of a table takes no alias, so there the queries follow the table.
void Hints::note_field(const VariableUse& use, const StatementContext& context) {
  const std::string expected = field_name(use, context).new_name;
  std::string shared_name = use.field;
  for (const Shape& shape : use.shapes) {
    const Oid table = shape.is_known && shape.type != RECORDOID ? relation_of_type(shape.type) : InvalidOid;
    const int position = shape.position_of(use.field);
    if (!OidIsValid(table)) continue;
    note_sighting(context.index, std::to_string(use.number), use.field, {table, position});
    if (position != 0) shared_name = inherited_name(context.scratch.origin_of({table, position}), use.field);
  }
  for (const Shape& shape : use.shapes) {
    if (!shape.is_known || shape.type != RECORDOID) continue;
    read_fields_.emplace(context.index, use.field);
    for (const RowField& field : shape.fields) {
      const std::string name = inherited_name(context.scratch.origin_of(field.origin), field.name);
      if ((field.name == use.field) == (name == expected) &&
          (shared_name == use.field || shared_name == expected))
        continue;
      field_names_[use.field] = shared_name;
      field_names_.emplace(field.name, field.name);
    }
  }
}

/// The number of `column` is 0 if its table has none of that name.
void Hints::note_sighting(std::size_t statement, const std::string& holder, const std::string& name,
                          ColumnId column) {
  const Object* table = rename_.snapshot().find(OidClass::relation, column.relation);
  if (table == nullptr) return;
  Sightings& sightings = sightings_[{statement, holder, name}];
  if (column.number == 0) return add_once(sightings.lacking, column.relation);
  add_once(sightings.found, {spell(*table), name, inherited_name(column, name)});
}

std::optional<SplitColumn> Hints::find_split(const Sightings& sightings) const {
  if (sightings.found.empty()) return std::nullopt;
  const SplitColumn::Side& first = sightings.found.front();
  for (const SplitColumn::Side& other : sightings.found) {
    if (other.new_name != first.new_name) return SplitColumn{{first, other}};
  }
  for (const Oid oid : sightings.lacking) {
    const Object& table = *rename_.snapshot().find(OidClass::relation, oid);
    for (const Object* column : table.columns) {
      if (rename_.renames().name_of(*column) == first.new_name)
        return SplitColumn{{first, {spell(table), column->name, first.new_name}}};
    }
  }
  return std::nullopt;
}

void Hints::plan(AnalysedText& text) {
  const std::shared_ptr<QueryNames> query = std::move(text.query);
  if (query == nullptr) return;
  for (QueryColumn* result : query->fills_record ? query->results : QueryColumns{}) {
    if (!field_names_.contains(result->name)) continue;
    std::erase_if(query->required, [&](const auto& earlier) { return earlier.first == result; });
    query->required.emplace_back(result, field_names_[result->name]);
  }
  orders_.allow_repairs(*query);
  const std::set<std::string> aliases = plan_names(*query, text);
  if (const auto table = made_tables_.extract(query.get())) find_collisions(table.mapped(), *query, aliases);
}

/// To the checker, a column is named after no other if any alias in the query has its name. Undo meets the
/// rewrite's aliases too, so those count for the old name as well.
void Hints::find_collisions(const MadeTable& table, const QueryNames& query,
                            const std::set<std::string>& aliases) {
  std::multiset<std::string> names;
  for (const RowField& field : table.fields) names.insert(inherited_name(field.origin, field.name));
  for (std::size_t i = 0; i < std::min(table.fields.size(), query.results.size()); ++i) {
    const RowField& field = table.fields[i];
    if (field.origin == ColumnId{}) continue;
    const std::string name = inherited_name(field.origin, field.name);
    if (name != query.results[i]->name_at(Moment::afterwards) || aliases.contains(name) ||
        aliases.contains(field.name) ||
        (name != field.name && (names.count(name) > 1 || table.aliases.contains(name))))
      evidence_.colliding_columns.emplace(table.name, field.name);
  }
}

BodyEvidence Hints::take() {
  for (const auto& [index, field] : read_fields_) {
    if (!field_names_.contains(field)) continue;
    const std::string& new_name = field_names_[field];
    StatementEvidence& statement = evidence_.statements[index];
    statement.names.insert(statement.names.begin(), {Referent::column, field, new_name});
    for (BoundName& mention : statement.sql.mentions) {
      if (mention.role == BoundName::Role::field && mention.name.old_name == field)
        mention.name.new_name = new_name;
    }
  }
  for (StatementEvidence& statement : evidence_.statements) {
    plan(statement.sql);
    for (ExecutedText& executed : statement.executed) plan(executed.sql);
  }
  for (const auto& [place, sightings] : sightings_) {
    if (const auto split = find_split(sightings)) evidence_.statements[std::get<0>(place)].split = split;
  }
  std::erase_if(evidence_.own_columns,
                [&](const auto& column) { return inherited_columns_.contains(column); });
  return std::move(evidence_);
}

void Hints::add_analysis(const StatementContext& context, const Analysis& sql, AnalysedText& text) {
  statement_->aliases.insert(sql.names.aliases.begin(), sql.names.aliases.end());
  text.relabelled.merge(relabelled_strings(sql, rename_.renames()));
  for (const Command& command : sql.commands) {
    for (const RowField& field : command.earlier_fields)
      add_name({Referent::column, field.name, inherited_name(field.origin, field.name)});
    for (const Reference& reference : command.references) {
      if (reference.column != 0) continue;
      add_reference(reference);
      if (reference.oid_class == OidClass::relation) add_scratch_columns(reference.oid, "", context);
    }
    if (!command.created || !context.scratch.contains(command.created->oid)) continue;
    add_scratch_columns(command.created->oid, "", context);
  }
  for (const LocatedNode* located : sql.nodes) {
    // The names that the trees do not place are mostly columns of the table that is written.
    const auto* query = NAMING_NODE_AS(Query, located->node);
    if (query == nullptr) continue;
    add_own_names(*query);
    if (query->resultRelation == 0) continue;
    add_relation(*list_nth_node(RangeTblEntry, query->rtable, query->resultRelation - 1), context);
  }
  for (const LocatedNode* located : sql.nodes) {
    if (const auto* entry = NAMING_NODE_AS(RangeTblEntry, located->node)) add_relation(*entry, context);
    if (const auto* var = NAMING_NODE_AS(Var, located->node)) add_column(*var, *located, context, sql, text);
    for (const Reference& reference : references_at(*located, sql)) {
      // Tables and their columns were added above, with their aliases.
      if (reference.oid_class != OidClass::relation || reference.is_in_string) add_reference(reference);
    }
    add_literals(located->node, sql, text);
  }
  add_repeated_literals(sql, text);
}

/// The analyser drops an expression of GROUP BY or ORDER BY that it has already, with the strings in it.
void Hints::add_repeated_literals(const Analysis& sql, AnalysedText& text) const {
  if (text.name_literals.empty() && text.relabelled.empty()) return;
  std::set<std::size_t> analysed;
  for (const LocatedNode* located : sql.nodes) {
    const auto* constant = NAMING_NODE_AS(Const, located->node);
    if (constant != nullptr && constant->location >= 0) analysed.insert(sql.offset_of(constant->location));
  }
  std::map<std::string, std::size_t> earlier;
  const std::vector<Token> tokens = lex_sql(sql.text);
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::string) continue;
    if (text.name_literals.contains(token.begin) || text.relabelled.contains(token.begin))
      earlier.emplace(token.value, token.begin);
  }
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::string || analysed.contains(token.begin) || !earlier.contains(token.value))
      continue;
    const std::size_t twin = earlier.at(token.value);
    if (text.name_literals.contains(twin)) text.name_literals.insert(token.begin);
    if (text.relabelled.contains(twin)) text.relabelled.emplace(token.begin, text.relabelled.at(twin));
  }
}

void Hints::add_own_names(const Query& query) {
  for (const auto* cte : elements<CommonTableExpr>(query.cteList))
    statement_->own_tables.insert(from_server(cte->ctename));
  for (const auto* window : elements<WindowClause>(query.windowClause)) {
    if (window->name != nullptr) statement_->aliases.insert(from_server(window->name));
  }
}

void Hints::add_name(UsedName name) {
  if (wanted_.contains(name.old_name) || wanted_.contains(name.new_name))
    add_once(statement_->names, std::move(name));
}

void Hints::add_object(const Object* object, const std::string& alias) {
  if (object == nullptr) return;
  const Renames& renames = rename_.renames();
  const std::string& new_name = renames.name_of(*object);
  const Object* schema = object->is_part() ? nullptr : renames.schema_of(*object);
  const std::string new_schema = schema != nullptr ? renames.name_of(*schema) : "";
  add_name({referent_of(*object), object->name, new_name, new_schema,
            schema != nullptr && renames.is_moved(*object)});
  if (schema != nullptr) add_name({Referent::schema, object->schema->name, new_schema});
  if (object->is_table_or_view() || object->form == Form::composite) add_columns(*object, alias);
  for (const TypeReference& argument : object->arguments) add_object(argument.object);
}

/// The name of an array type follows that of its element.
void Hints::add_array_of(const Object* type) {
  if (type == nullptr) return;
  const Renames& renames = rename_.renames();
  add_name({Referent::type, "_" + type->name, "_" + renames.name_of(*type),
            renames.name_of(*renames.schema_of(*type))});
}

void Hints::add_columns(const Object& table, const std::string& qualifier) {
  for (const Object* column : table.columns) {
    const std::string& new_name = rename_.renames().name_of(*column);
    if (!wanted_.contains(column->name) && !wanted_.contains(new_name)) continue;
    add_name({Referent::column, column->name, new_name, qualifier});
  }
}

void Hints::add_scratch_columns(Oid table, const std::string& qualifier, const StatementContext& context) {
  for (const RowField& field : context.scratch.fields_of(table)) {
    add_name({Referent::column, field.name, inherited_name(field.origin, field.name), qualifier});
  }
}

void Hints::add_type(Oid type) {
  if (type < FirstNormalObjectId || !seen_types_.insert(type).second) return;
  check_recursion();
  add_object(rename_.snapshot().find(OidClass::type, type));
  const Oid element = guard([&] { return get_element_type(type); });
  add_array_of(rename_.snapshot().find(OidClass::type, element));
  add_type(element);
  add_type(guard([&] { return getBaseType(type); }));
}

std::string Hints::inherited_name(ColumnId origin, const std::string& name) const {
  return rename_.inherited_name(origin.relation, origin.number, name);
}

std::string Hints::table_alias(const RangeTblEntry& entry) const {
  const Object* table = rename_.snapshot().find(OidClass::relation, entry.relid);
  if (entry.alias == nullptr && entry.rtekind == RTE_RELATION && table != nullptr) {
    return rename_.renames().name_of(*table);
  }
  return entry.rtekind == RTE_JOIN && entry.alias == nullptr ? "" : from_server(entry.eref->aliasname);
}

void Hints::add_relation(const RangeTblEntry& entry, const StatementContext& context) {
  if (entry.rtekind != RTE_RELATION && entry.rtekind != RTE_NAMEDTUPLESTORE) return;
  const Object* table = rename_.snapshot().find(OidClass::relation, entry.relid);
  if (entry.rtekind == RTE_RELATION && table != nullptr) return add_object(table, table_alias(entry));
  if (table != nullptr) add_columns(*table, table_alias(entry));
  add_scratch_columns(entry.relid, table_alias(entry), context);
  const char* kept =
      entry.enrname != nullptr ? entry.enrname : guard([&] { return get_rel_name(entry.relid); });
  statement_->aliases.insert(from_server(kept));
  statement_->own_tables.insert(from_server(kept));
}

void Hints::add_reference(const Reference& reference) {
  if (reference.oid_class == OidClass::type) return add_type(reference.oid);
  add_object(rename_.snapshot().find(reference.oid_class, reference.oid));
}

void Hints::add_literals(Node* node, const Analysis& sql, AnalysedText& text) {
  const auto add_literal = [&](Node* literal) {
    const int location = castNode(Const, without_relabelling(literal))->location;
    if (location >= 0) text.name_literals.insert(sql.offset_of(location));
  };
  const auto* constant = NAMING_NODE_AS(Const, node);
  if (constant != nullptr && !constant->constisnull && is_name_type(innermost_type(constant->consttype)))
    add_literal(node);
  const std::optional<Lookup> lookup = as_lookup(node);
  if (!lookup || !lookup->is_constant) return;
  std::for_each(lookup->names.begin(), lookup->names.end(), add_literal);
  // pg_get_serial_sequence() finds a sequence, but is given the names of a table and a column.
  if (lookup->returns_name)
    add_reference({OidClass::relation, look_up(REGCLASSOID, constant_text(lookup->names.front()))});
}

void Hints::add_column(const Var& var, const LocatedNode& located, const StatementContext& context,
                       const Analysis& sql, AnalysedText& text) {
  if (var.location < 0 || var.varattno < 1) return;
  const ColumnSource source = source_of(var, var.varattno, located.scope);
  if (!wanted_.contains(source.name)) return;
  if (source.entry->rtekind == RTE_NAMEDTUPLESTORE)
    note_sighting(context.index, from_server(source.entry->enrname), source.name, source.stored);
  // INSERT reads its SELECT through Vars that nobody wrote.
  const auto written_at = [&] { return exprLocation(source.expression); };
  if (source.entry->rtekind == RTE_SUBQUERY && guard(written_at) == var.location) return;
  const ColumnId origin =
      context.scratch.origin_of(origin_of(located.node, located.scope, source.name, sql.names));
  const UsedName name{Referent::column, source.name, inherited_name(origin, source.name),
                      table_alias(*source.entry)};
  add_name(name);
  add_once(text.mentions, {sql.offset_of(var.location), BoundName::Role::column, name});
}

void Hints::add_variable(const VariableUse& use, std::size_t offset, AnalysedText& text) {
  std::string number = evidence_.is_plpgsql ? "" : "$" + std::to_string(use.number + 1);
  for (const std::string& name : use.names) {
    if (name.starts_with('$')) number = name;
  }
  // The parameters come first. A later variable can hide one.
  const bool is_early = !evidence_.is_plpgsql || std::cmp_less(use.number, evidence_.parameters.size());
  for (const std::string& name : use.names) {
    const auto role = is_early && evidence_.parameters.contains(name) ? BoundName::Role::parameter
                                                                      : BoundName::Role::local_variable;
    add_once(text.mentions, {offset, role, {Referent::other, name, name, number}});
  }
  add_name({Referent::routine, evidence_.old_name, evidence_.new_name});
}

UsedName Hints::field_name(const VariableUse& use, const StatementContext& context) const {
  const ColumnId origin = context.scratch.origin_of(use.origin());
  return {Referent::column, use.field, inherited_name(origin, use.field)};
}

}  // namespace naming::pg
