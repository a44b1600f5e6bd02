#include "pg/proof/data/body_reader.hpp"

#include <algorithm>

#include "core/base/utf8.hpp"

extern "C" {
#include "access/transam.h"
#include "funcapi.h"
}

namespace naming::pg::flow {
namespace {

/// NEW and OLD are the first variables of a trigger function.
constexpr int trigger_rows = 2;

/// The places that a field can have among the columns that are not dropped. Empty if that is not known.
std::vector<int> positions_of(const VariableUse& use) {
  std::vector<int> positions;
  for (const Shape& shape : use.shapes) {
    if (!shape.is_known) return {};
    const int position = shape.position_of(use.field);
    const auto is_there = [](const RowField& field) { return !field.name.empty(); };
    if (position != 0)
      positions.push_back(
          static_cast<int>(std::count_if(shape.fields.begin(), shape.fields.begin() + position, is_there)));
  }
  return positions;
}

std::vector<Oid> types_of(const Shape& shape) {
  std::vector<Oid> types;
  for (const RowField& field : shape.fields) {
    if (!field.name.empty()) types.push_back(field.type);
  }
  return types;
}

/// A write, a command, a check of a domain or a call of a user's routine may.
bool may_name_object_in_error(const Analysis& sql) {
  return sql.result == nullptr || std::ranges::any_of(sql.nodes, [](const LocatedNode* located) {
           const auto* query = NAMING_NODE_AS(Query, located->node);
           const auto* call = NAMING_NODE_AS(FuncExpr, located->node);
           const auto* cast = NAMING_NODE_AS(CoerceViaIO, located->node);
           return (query != nullptr && query->commandType != CMD_SELECT) ||
                  IsA(located->node, CoerceToDomain) ||
                  (call != nullptr && call->funcid >= FirstNormalObjectId) ||
                  (cast != nullptr && cast->resulttype >= FirstNormalObjectId);
         });
}

bool shows_search_path(const Command& command) {
  const auto* show = NAMING_NODE_AS(VariableShowStmt, command.tree);
  return show != nullptr && show->name != nullptr && ascii_lower(show->name) == "search_path";
}

bool is_record(Oid type) { return innermost_type(type) == RECORDOID; }

/// Whether the statement's rows may be read where their shape is not known: through a cursor, inside another
/// record, or as the result of a routine that does not name its columns.
bool may_lose_shape(const BodyStatement& statement, const Analysis& sql, const Signature& signature) {
  if (sql.result == nullptr) return sql.utility.starts_with("declare ");
  const auto holds_record = [](const TargetEntry* column) {
    return is_record(type_of(reinterpret_cast<Node*>(column->expr)));
  };
  return (statement.fill == Fill::row && statement.result_types.empty()) ||
         (is_record(signature.result_type) && signature.output_types.empty()) ||
         std::ranges::any_of(signature.output_types, is_record) ||
         std::ranges::any_of(result_columns(*sql.result), holds_record);
}

/// The result columns of its queries that are named after a function or type which is renamed.
void add_inherited_fields(const BodyStatement& statement, const Analysis& sql, const RenameContext& rename,
                          std::set<Change>& fields) {
  const bool is_expression = statement.parse_mode != RAW_PARSE_DEFAULT && !statement.is_executed;
  for (const LocatedNode* located : sql.nodes) {
    auto* query = NAMING_NODE_AS(Query, located->node);
    if (query == nullptr || (is_expression && query == sql.result)) continue;
    for (const RowField& field : shape_of_result(query, sql.names).fields) {
      if (OidIsValid(field.origin.relation)) continue;
      std::string name = rename.inherited_name(InvalidOid, field.origin.number, field.name);
      if (name != field.name) fields.insert({field.name, std::move(name), Referent::column});
    }
  }
}

}  // namespace

Signature::Signature(Oid routine) {
  HeapTuple tuple = routine_tuple(routine);
  result_type = reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple))->prorettype;
  returns_set = reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple))->proretset;
  Oid* types = nullptr;
  char** names = nullptr;
  char* modes = nullptr;
  const int count = guard([&] { return get_func_arg_info(tuple, &types, &names, &modes); });
  for (int i = 0; i < count; ++i) {
    const char mode = modes != nullptr ? modes[i] : PROARGMODE_IN;
    const bool is_input = mode != PROARGMODE_OUT && mode != PROARGMODE_TABLE;
    input_numbers.push_back(is_input ? input_count++ : -1);
    if (mode != PROARGMODE_IN && mode != PROARGMODE_VARIADIC) output_types.push_back(types[i]);
  }
  if (result_type == RECORDOID) return;
  output_types = column_types(relation_of_type(result_type));
  std::erase(output_types, InvalidOid);
}

void return_rows(GraphBuilder& builder, TreeReader& reader, Query* query, const Signature& signature) {
  if (signature.result_type == VOIDOID) return;
  std::vector<int> values = reader.columns(query);
  if (signature.returns_set) values = builder.listed(std::move(values));
  const std::vector<TargetEntry*> columns = result_columns(*query);
  const auto type = [&](std::size_t i) { return type_of(reinterpret_cast<Node*>(columns[i]->expr)); };
  if (values.size() == 1 && (signature.output_types.size() != 1 || builder.type(type(0)).is_row)) {
    builder.add(Operation::result, {builder.converted(values[0], type(0), signature.result_type)});
    return;
  }
  for (std::size_t i = 0; i < std::min(values.size(), signature.output_types.size()); ++i)
    values[i] = builder.converted(values[i], type(i), signature.output_types[i]);
  builder.add(Operation::result, {builder.row(values)});
}

BodyReader::BodyReader(ValueFlow& flow, const Routine& routine, int block_line)
    : builder_(flow, *routine.object, ""),
      routine_(routine),
      signature_(block_line == 0 ? Signature(routine.object->oid) : Signature()) {
  builder_.graph().block_line = block_line;
}

const Graph* BodyReader::finish() {
  close_statement();
  // A record of unknown shape may also be one of its own, as an element of an array.
  const bool are_loose =
      loses_shapes_ || std::ranges::any_of(builder_.graph().sources, &Source::is_of_unknown_record);
  for (const Change& field : inherited_fields_) {
    if (are_loose) builder_.flow().loose_fields.try_emplace(field, routine_.object);
  }
  // A body that does not compile has no steps, so a call of it is taken for one of any function.
  const bool is_callable = steps_before_pass_ != 0 && builder_.graph().block_line == 0;
  return builder_.finish(is_callable ? std::optional(Callee{OidClass::routine, routine_.object->oid})
                                     : std::nullopt);
}

/// Each pass has variables of its own, since a record has other fields for each trigger table.
void BodyReader::see_pass() {
  close_statement();
  steps_before_pass_ = builder_.graph().steps.size();
  variables_.clear();
  spliced_.clear();
}

void BodyReader::see_another_round() {
  builder_.graph().steps.resize(steps_before_pass_);
  variables_.clear();
  spliced_.clear();
  statement_values_.clear();
  unfilled_.clear();
  owes_result_ = false;
}

/// What a statement that cannot be analysed returns, or puts into its targets, is not known.
void BodyReader::close_statement() {
  for (const int target : std::exchange(unfilled_, {})) builder_.assign(target, Graph::unknown);
  if (std::exchange(owes_result_, false)) builder_.add(Operation::result, {Graph::unknown});
}

bool BodyReader::is_return(const BodyStatement& statement) const {
  return statement.is_result || (routine_.language == Language::sql && !statement.result_types.empty());
}

int BodyReader::variable(int number) {
  const auto [entry, is_new] = variables_.try_emplace(number);
  if (!is_new) return entry->second;
  entry->second = builder_.add(Operation::variable, {});
  int input = number;
  if (routine_.language == Language::plpgsql)
    input = number < std::ssize(signature_.input_numbers) ? signature_.input_numbers[number] : -1;
  if (input >= 0)
    builder_.assign(entry->second, builder_.add({.operation = Operation::parameter, .number = input}));
  if (routine_.is_trigger && number < trigger_rows) builder_.assign(entry->second, Graph::unknown);
  return entry->second;
}

Handler BodyReader::handler_around(const StatementContext& context) const {
  const std::vector<BodyStatement>& statements = context.body.statements();
  for (std::size_t i = context.index; i-- > 0;) {
    const BodyStatement& handler = statements[i];
    if (handler.caught.empty() || handler.dominates_until <= context.index) continue;
    // The block's own statements lie between its head and its first handler, which all reach equally far.
    std::size_t first = i;
    std::size_t head = i;
    while (head > 0 && (statements[head].dominates_until != handler.dominates_until ||
                        !statements[head].caught.empty())) {
      if (statements[head].dominates_until == handler.dominates_until) first = head;
      --head;
    }
    const auto write = writes_.upper_bound(head);
    return {handler.caught, write != writes_.end() && *write < first};
  }
  return {};
}

/// One argument of the trigger that the pass is for, or all of them.
int BodyReader::read_arguments(const StatementContext& context, std::optional<int> position) {
  const auto trigger =
      std::ranges::lower_bound(routine_.triggers, context.trigger, {}, &CallingTrigger::trigger);
  if (trigger == routine_.triggers.end() || trigger->trigger != context.trigger) return Graph::unknown;
  std::vector<int> arguments{routine_.has_known_triggers ? Graph::null : Graph::unknown};
  for (int i = 0; i < std::ssize(trigger->arguments); ++i) {
    if (i != position.value_or(i)) continue;
    const TriggerArgument& argument = trigger->arguments[i];
    const bool stays = argument.text == argument.new_text;
    Value value = builder_.name_value(trigger_argument(*trigger, argument, builder_.flow().rename),
                                      stays ? Piece::Kind::constant : Piece::Kind::name);
    if (stays) value = edited(value, [&](Piece& piece) { piece.text = argument.text; });
    arguments.push_back(builder_.add(
        {.number = i, .callee = {OidClass::trigger, trigger->trigger}, .value = std::move(value)}));
  }
  return builder_.add(Operation::any_of, std::move(arguments));
}

int BodyReader::read_trigger_datum(const StatementContext& context, PLpgSQL_promise_type promise) {
  if (promise == PLPGSQL_PROMISE_TG_ARGV) return read_arguments(context, std::nullopt);
  const auto [entry, is_new] = trigger_data_.try_emplace({promise, builder_.line()});
  if (is_new) {
    entry->second =
        builder_.name_value(trigger_datum(promise, routine_, builder_.flow().rename),
                            promise == PLPGSQL_PROMISE_TG_RELID ? Piece::Kind::object : Piece::Kind::name);
  }
  return builder_.add({.value = entry->second});
}

int BodyReader::read(const StatementContext& context, int datum) {
  const VariableUse use = context.use_of(datum);
  if (use.is_error_message) return builder_.name(error_field(std::nullopt, handler_around(context)));
  if (use.promise != PLPGSQL_PROMISE_NONE) {
    const int given = read_trigger_datum(context, use.promise);
    const int written = context.triggers.is_written(use.number) ? variable(use.number) : Graph::null;
    return builder_.add(Operation::any_of, {given, written});
  }
  const int whole = variable(use.number);
  std::vector<int> fields;
  for (const int position : use.field.empty() ? std::vector<int>{} : positions_of(use))
    fields.push_back(builder_.field(whole, position));
  if (!fields.empty()) return builder_.add(Operation::any_of, std::move(fields));
  return use.field.empty() ? whole : builder_.add(Operation::bury, {whole});
}

void BodyReader::write(const StatementContext& context, int datum, Column column) {
  const VariableUse use = context.use_of(datum);
  if (use.type == REFCURSOROID && OidIsValid(column.type) && column.type != REFCURSOROID) return;
  const bool is_row = use.field.empty() && !OidIsValid(use.type) && !use.shapes.empty();
  const int value =
      builder_.converted(column.value, column.type, is_row ? use.shapes.front().type : use.type);
  const int whole = variable(use.number);
  const std::vector<int> positions = use.field.empty() ? std::vector<int>{} : positions_of(use);
  if (positions.empty()) builder_.assign(whole, value);
  for (const int position : positions)
    builder_.assign(whole, builder_.add(Operation::label, {value}, position_label(position)));
}

/// INTO a list of variables, or into one record or cursor.
void BodyReader::write_row(const StatementContext& context, const std::vector<Column>& columns) {
  const BodyStatement& statement = context.statement;
  const std::vector<int> targets(statement.datums.begin() + (statement.cursor != no_datum ? 1 : 0),
                                 statement.datums.end());
  if (targets.empty()) return;
  const VariableUse first = context.use_of(targets.front());
  const bool is_cursor = statement.result_types.empty();
  if (!is_cursor && (targets.size() > 1 || !first.field.empty() || OidIsValid(first.type))) {
    for (std::size_t i = 0; i < std::min(targets.size(), columns.size()); ++i)
      write(context, targets[i], columns[i]);
    return;
  }
  const bool is_typed = !context.body.is_shapeless(targets.front()) && !first.shapes.empty();
  const std::vector<Oid> types = is_typed ? types_of(first.shapes.front()) : std::vector<Oid>{};
  std::vector<int> fields;
  for (const Column& column : columns) {
    const Oid type = fields.size() < types.size() ? types[fields.size()] : column.type;
    fields.push_back(builder_.converted(column.value, column.type, type));
  }
  const int row = builder_.row(fields);
  builder_.assign(variable(first.number), row);
  // The caller knows the cursor's name, and can fetch from it.
  if (is_cursor && first.number < std::ssize(signature_.input_numbers))
    builder_.add(Operation::result, {row});
}

void BodyReader::read_fetch(const StatementContext& context) {
  const VariableUse cursor = context.use_of(context.statement.cursor);
  const int rows = variable(cursor.number);
  for (const Shape& shape : cursor.shapes.empty() ? Shapes{Shape{}} : cursor.shapes) {
    std::vector<Column> columns;
    for (const Oid type : types_of(shape))
      columns.push_back({builder_.field(rows, static_cast<int>(columns.size()) + 1), type});
    if (shape.is_known) write_row(context, columns);
    for (std::size_t i = 1; i < context.statement.datums.size() && !shape.is_known; ++i) {
      write(context, context.statement.datums[i],
            {builder_.add(Operation::any_of, {rows, Graph::unknown}), InvalidOid});
    }
  }
}

/// RETURN of a variable, or of the output parameters, has no SQL.
void BodyReader::read_return(const StatementContext& context) {
  const std::vector<int>& datums = context.statement.datums;
  std::vector<int> values;
  for (const int datum : datums) values.push_back(read(context, datum));
  if (values.size() != 1) {
    builder_.add(Operation::result, {builder_.row(values)});
    return;
  }
  const int value =
      builder_.converted(values[0], context.use_of(datums[0]).type, context.statement.result_types[0]);
  // A trigger's row goes into its table.
  builder_.add(routine_.is_trigger ? Operation::store : Operation::result, {value});
}

void BodyReader::see_statement(const StatementContext& context) {
  const BodyStatement& statement = context.statement;
  close_statement();
  builder_.set_line(statement.line);
  if (!statement.sql.empty()) {
    owes_result_ = is_return(statement);
    for (const int datum : statement.datums) unfilled_.push_back(variable(context.use_of(datum).number));
  } else if (statement.diagnostic) {
    const int field = builder_.name(error_field(statement.diagnostic, handler_around(context)));
    const bool is_text = field != Graph::unknown;
    for (const int datum : statement.datums) write(context, datum, {field, is_text ? TEXTOID : InvalidOid});
  } else if (statement.cursor != no_datum) {
    read_fetch(context);
  } else if (statement.is_result && !statement.datums.empty()) {
    read_return(context);
  }
}

TreeContext BodyReader::context_of(const StatementContext& context, const Analysis& sql) const {
  return {.sql = &sql,
          .line = context.statement.line,
          .scratch = &context.scratch,
          .has_sample_type = context.sample_type == first_sample_type};
}

void BodyReader::see_sql(const StatementContext& context, const Analysis& sql) {
  TreeContext tree = context_of(context, sql);
  tree.parameter = [&](int id) { return read(context, id - 1); };
  tree.use_of = [&](int id) { return context.use_of(id - 1); };
  tree.element = [&](int id, int subscript) -> std::optional<int> {
    const VariableUse use = context.use_of(id - 1);
    if (use.promise != PLPGSQL_PROMISE_TG_ARGV || context.triggers.is_written(use.number))
      return std::nullopt;
    return read_arguments(context, subscript);
  };
  TreeReader reader(builder_, std::move(tree));
  reader.read(sql.nodes);
  for (const std::size_t position : context.spliced) {
    const LocatedNode& hole = *sql.nodes[position];
    const int value = builder_.printed(reader.value(hole.node, hole.scope), type_of(hole.node));
    builder_.assign(spliced({context.index, position}), value);
  }
  if (context.statement.is_executed || may_name_object_in_error(sql)) writes_.insert(context.index);
  if (!context.statement.is_executed) return read_result(context, sql, reader);

  const std::vector<int> texts = reader.columns(sql.result);
  statement_values_[context.index] = builder_.add(Operation::any_of, texts);
}

/// A loop can carry the value back to an EXECUTE that was read earlier.
int BodyReader::spliced(NodePlace place) {
  const auto [entry, is_new] = spliced_.try_emplace(place);
  if (is_new) entry->second = builder_.add(Operation::variable, {});
  return entry->second;
}

void BodyReader::see_executed(const StatementContext& context, const Analysis* sql) {
  builder_.set_line(context.statement.line);
  if (sql == nullptr || !context.executed->table_patterns().empty()) {
    std::vector<int> inputs{statement_values_.at(context.index)};
    for (const std::size_t argument : context.statement.arguments) {
      if (statement_values_.contains(argument)) inputs.push_back(statement_values_.at(argument));
    }
    builder_.add(Operation::execute, std::move(inputs));
  }
  if (sql == nullptr) return;
  TreeContext tree = context_of(context, *sql);
  for (const ExecutedSql::Part& part : context.executed->parts) {
    if (part.piece.kind == TextPiece::Kind::constant) continue;
    // What no tree shows, such as the name of a role or the bound of a partition, ends up in the catalogs.
    if (part.location < 0) builder_.add(Operation::store, {spliced(part.piece.value)});
    if (part.location >= 0) tree.spliced[part.location] = spliced(part.piece.value);
  }
  tree.parameter = [&](int id) {
    const auto found = statement_values_.find(context.statement.arguments.at(id - 1));
    return found != statement_values_.end() ? found->second : Graph::unknown;
  };
  TreeReader reader(builder_, std::move(tree));
  reader.read(sql->nodes);
  read_result(context, *sql, reader);
}

/// A procedure fills the variables that are given for its output parameters.
void BodyReader::read_call(const StatementContext& context, const Analysis& sql, TreeReader& reader) {
  const int result = reader.value(sql.trees.front(), nullptr);
  if (sql.trees.size() < 2 || context.statement.is_executed || routine_.language != Language::plpgsql) return;
  const std::vector<Node*> outputs = elements<Node>(reinterpret_cast<List*>(sql.trees[1]));
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const auto* target = NAMING_NODE_AS(Param, without_relabelling(outputs[i]));
    const int value = outputs.size() > 1 ? builder_.field(result, static_cast<int>(i) + 1) : result;
    if (target != nullptr) write(context, target->paramid - 1, {value, InvalidOid});
  }
}

void BodyReader::read_result(const StatementContext& context, const Analysis& sql, TreeReader& reader) {
  const BodyStatement& statement = context.statement;
  add_inherited_fields(statement, sql, builder_.flow().rename, inherited_fields_);
  loses_shapes_ = loses_shapes_ || may_lose_shape(statement, sql, signature_);
  if (sql.result == nullptr) {
    if (sql.utility.starts_with("call ")) return read_call(context, sql, reader);
    builder_.set_line(statement.line);
    if (sql.utility.starts_with("explain ")) {
      const int plan = builder_.name(Source{"reads the output of EXPLAIN",
                                            "take the statement out",
                                            Wording::message,
                                            all_kinds,
                                            {},
                                            "it",
                                            Leaving::warning});
      return write_row(context, {{plan, TEXTOID}});
    }
    if (std::ranges::any_of(sql.commands, shows_search_path)) {
      const int path = builder_.name(catalog_function("current_setting", ""));
      if (is_return(statement)) builder_.add(Operation::result, {path});
      return write_row(context, {{path, TEXTOID}});
    }
    // CREATE TABLE AS and DECLARE.
    for (Node* tree : sql.trees) {
      if (auto* query = NAMING_NODE_AS(Query, tree)) builder_.add(Operation::store, reader.columns(query));
    }
    return;
  }

  const std::vector<int> values = reader.columns(sql.result);
  std::vector<Column> columns;
  for (const TargetEntry* column : result_columns(*sql.result))
    columns.push_back({values[columns.size()], type_of(reinterpret_cast<Node*>(column->expr))});
  builder_.set_line(statement.line);
  unfilled_.clear();
  owes_result_ = false;
  if (columns.empty()) return;
  statement_values_[context.index] = values[0];
  if (statement.is_message) {
    const int shown = builder_.printed(values[0], columns[0].type);
    if (!statement.is_notice) builder_.add(Operation::raise, {shown});
  } else if (statement.is_rebuilt) {
    for (std::size_t i = 0; i < std::min(columns.size(), statement.datums.size()); ++i)
      write(context, statement.datums[i], columns[i]);
  } else if (statement.fill == Fill::row) {
    write_row(context, columns);
  } else if (statement.fill == Fill::element && statement.datums.size() > 1) {
    const Shape shape = shape_of_type(innermost_type(columns[0].type));
    const std::vector<Oid> types = types_of(shape);
    for (std::size_t i = 0; i < statement.datums.size(); ++i) {
      write(context, statement.datums[i],
            {builder_.field(values[0], static_cast<int>(i) + 1), i < types.size() ? types[i] : InvalidOid});
    }
  } else if (statement.fill != Fill::none) {
    // The variable of a CASE takes the type of its value, and that of a FOREACH may take a slice.
    Oid type = statement.fill == Fill::type ? InvalidOid : columns[0].type;
    if (statement.fill == Fill::element &&
        !builder_.type(context.use_of(statement.datums.at(0)).type).is_array)
      type = innermost_type(type);
    write(context, statement.datums.at(0), {columns[0].value, type});
  } else if (is_return(statement)) {
    return_rows(builder_, reader, sql.result, signature_);
  }
}

}  // namespace naming::pg::flow
