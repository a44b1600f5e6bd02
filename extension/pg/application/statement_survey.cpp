#include "pg/application/statement_survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pg/application/parameter_types.hpp"
#include "pg/proof/data/label_scan.hpp"
#include "pg/proof/data/names_as_data.hpp"
#include "pg/proof/data/tree_reader.hpp"
#include "pg/proof/hints.hpp"
#include "pg/proof/inherited_settings.hpp"

namespace naming::pg {
namespace {

/// Adds what a statement does with values to a graph. Its client supplies the parameters, and gets the
/// result.
void read_values(const StatementContext& context, const Analysis& sql, flow::KeyTreatment keys,
                 flow::GraphBuilder& builder) {
  flow::TreeReader reader(builder, {.parameter = [](int) { return flow::Graph::unknown; },
                                    .sql = &sql,
                                    .line = 1,
                                    .scratch = &context.scratch,
                                    .keys = keys});
  reader.read(sql.nodes);
  for (const LocatedNode* located : sql.nodes) {
    // A client sends a regclass as a name.
    const auto* parameter = NAMING_NODE_AS(Param, located->node);
    if (parameter != nullptr && parameter->paramkind == PARAM_EXTERN)
      builder.look_up_as(flow::Graph::unknown, parameter->paramtype);
  }
  if (sql.utility.starts_with("explain ")) return;
  const bool is_stored =
      std::ranges::any_of(sql.commands, [](const Command& command) { return command.created.has_value(); });
  for (Node* tree : sql.trees) {
    auto* query = NAMING_NODE_AS(Query, tree);
    if (query == nullptr) continue;
    const std::vector<int> values = reader.columns(query);
    const std::vector<TargetEntry*> columns = result_columns(*query);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const int shown = builder.printed(values[i], type_of(reinterpret_cast<Node*>(columns[i]->expr)));
      if (!flow::Graph::is_plain(shown))
        builder.add(is_stored ? flow::Operation::store : flow::Operation::result, {shown});
    }
  }
}

/// A client sends and gets the values of an enum as labels.
std::set<Oid> enums_at_client(const StatementContext& context, const Analysis& sql,
                              const RenameContext& rename) {
  const LabelConversions conversions(rename);
  std::set<Oid> enums;
  for (const LocatedNode* located : sql.nodes) {
    const auto* parameter = NAMING_NODE_AS(Param, located->node);
    if (parameter != nullptr && parameter->paramkind == PARAM_EXTERN)
      enums.insert(conversions.holders().enum_in(parameter->paramtype));
  }
  if (Query* query = client_query(sql, context.scratch)) {
    const QueryScope scope{query, nullptr};
    for (const TargetEntry* column : result_columns(*query))
      enums.insert(conversions.enum_in(reinterpret_cast<Node*>(column->expr), {&scope}));
  }
  if (sql.utility.starts_with("call ")) enums.insert(conversions.enum_in(sql.trees.front(), {}));
  enums.erase(InvalidOid);
  return enums;
}

/// The cursor may be a result, a column of one, or an argument of a procedure.
bool has_cursor_of_routine(const Analysis& sql) {
  return std::ranges::any_of(sql.nodes, [](const LocatedNode* located) {
    const Node* node = located->node;
    return (IsA(node, FuncExpr) || IsA(node, Var) || IsA(node, Const) || IsA(node, Param)) &&
           type_of(node) == REFCURSOROID;
  });
}

std::vector<Oid> types_that_help(Subject subject, const AnalysisFailure& failure) {
  return assume_parameter_types(subject.text, failure, [&](const std::vector<Oid>& types) {
    subject.parameter_types = types;
    return read_statement(subject).failure;
  });
}

}  // namespace

StatementReading read_with_any_types(Subject& subject) {
  StatementReading reading = read_statement(subject);
  if (!reading.failure) return reading;
  subject.parameter_types = types_that_help(subject, *reading.failure);
  return subject.parameter_types.empty() ? reading : read_statement(subject);
}

StatementSurvey::StatementSurvey(const RenameContext& rename, SearchPath path, SettingValues settings,
                                 bool keeps_names)
    : rename_(rename),
      path_(std::move(path)),
      settings_(std::move(settings)),
      keeps_names_(keeps_names),
      namesakes_(rename.snapshot(), rename.renames()),
      paths_(rename, ""),
      values_{rename},
      triage_(rename, namesakes_, paths_, {}),
      examiner_(rename, paths_, {}, values_),
      enums_(relabelled_enums(rename.renames())) {}

Routine StatementSurvey::routine_for(const std::string& text, const Object& holder) const {
  return {.object = &holder,
          .language = Language::sql,
          .body = text,
          .inherited_settings = settings_,
          .relabelled_enums = relabelled_enums(rename_.renames())};
}

Subject StatementSurvey::subject_for(const std::string& text, const SearchPath& path,
                                     std::vector<std::string> preamble) const {
  static const Object no_routine;
  // The preamble's tables hide others, as those that a body creates do.
  std::string earlier;
  for (const std::string& statement : preamble) earlier += statement + ";\n";
  Subject subject = subject_of(routine_for("", no_routine), earlier, path);
  subject.text = text;
  subject.infers_parameters = true;
  subject.compares_result_names = true;
  subject.preamble = std::move(preamble);
  subject.keeps_result_names = keeps_names_;
  return subject;
}

SurveyedStatement StatementSurvey::examine(Subject subject) {
  SurveyedStatement statement;
  if (rename_.renames().empty()) {
    statement.reading = read_with_any_types(subject);
    statement.assumed_types = std::move(subject.parameter_types);
    return statement;
  }
  statement.holder = &holders_.emplace_back(Object{.kind = Kind::schema, .name = "statement"});
  const Routine routine = routine_for(subject.text, *statement.holder);
  read(subject, routine, statement);
  if (statement.reading.failure)
    statement.assumed_types = types_that_help(subject, *statement.reading.failure);
  if (statement.assumed_types.empty()) return statement;
  subject.parameter_types = statement.assumed_types;
  read(subject, routine, statement);
  if (const auto hazard = find_unsettled_overload(subject.text)) statement.hazard = {*hazard};
  return statement;
}

void StatementSurvey::read(const Subject& subject, const Routine& routine, SurveyedStatement& statement) {
  Hints hints(rename_, routine, &namesakes_);
  RunTimeScan run_time({rename_, namesakes_, path_, true});
  LabelScan labels(rename_);
  flow::GraphBuilder values(values_, *routine.object, "");
  bool is_copy = false;
  bool has_cursor = false;
  AnalysisVisitor own([&](const StatementContext& context, const Analysis& sql) {
    read_values(context, sql, keeps_names_ ? flow::KeyTreatment::kept : flow::KeyTreatment::listed, values);
    has_cursor = has_cursor_of_routine(sql);
    is_copy = !sql.commands.empty() && IsA(sql.commands.front().tree, CopyStmt);
    if (keeps_names_) statement.rows = names_of_converted_rows(sql);
    if (!enums_.empty()) statement.enums = enums_at_client(context, sql, rename_);
  });
  statement.reading = read_statement(subject, {&hints, &run_time, &labels, &own});
  if (statement.reading.failure) return;
  statement.evidence = hints.take();
  // Most statements have nothing to follow.
  if (std::ranges::any_of(values.graph().steps,
                          [](const flow::Step& step) { return step.operation != flow::Operation::fixed; }))
    values.finish(std::nullopt);

  Hazards hazards = run_time.hazards();
  for (const auto& [line, use] : labels.errors()) hazards.push_back({use.reason, use.remedy, line});
  for (const TextAtLine& block : run_time.blocks()) {
    Creations creations;
    if (const auto hazard = examiner_.examine_block(routine, path_, block, 1, creations))
      hazards.push_back({hazard->reason, hazard->remedy, block.line});
  }
  if (has_cursor && rename_.names().has(Referent::column)) {
    statement.hazard =
        StatementHazard{{"gets a cursor from a routine, and the names of a cursor's columns are only known "
                         "when it runs",
                         "see that the cursor's query has an alias for each renamed column"}};
  }
  if (hazards.empty()) return;
  // The remedies for other commands are written for a routine, which runs them again and again.
  if (!is_copy && labels.errors().empty()) hazards.front().remedy = "edit it by hand";
  statement.hazard = {hazards.front()};
}

/// The proof holds for the assumed types. With those that the client really sends, a call may find a
/// namesake.
std::optional<Hazard> StatementSurvey::find_unsettled_overload(const std::string& text) const {
  const auto is_routine = [](const Object* object) { return object->kind == Kind::routine; };
  const Renames& renames = rename_.renames();
  for (const Token& token : lex_sql(text)) {
    if (!token.is_name()) continue;
    for (const Object* routine : namesakes_.now(token.value)) {
      if (!is_routine(routine)) continue;
      const auto count = [&](Namesakes::Objects objects) {
        return std::ranges::count_if(objects, is_routine);
      };
      const bool stays_together = std::ranges::all_of(namesakes_.now(token.value), [&](const Object* other) {
        return !is_routine(other) || renames.name_of(*other) == renames.name_of(*routine);
      });
      if (stays_together &&
          count(namesakes_.afterwards(renames.name_of(*routine))) == count(namesakes_.now(token.value)))
        break;
      return Hazard{
          fmt::format("calls \"{}\", whose overloads change, and the types of its parameters are not known",
                      token.value),
          "cast each parameter to its type", token.line};
    }
  }
  return std::nullopt;
}

/// A string that a statement passes to a routine may be used as a name there.
void StatementSurvey::read_called_routines() {
  const auto calls = [](const auto& graph) {
    return std::ranges::count(graph->steps, flow::Operation::call, &flow::Step::operation) > 0;
  };
  if (std::ranges::none_of(values_.program.graphs, calls)) return;
  std::vector<Routine> routines = read_routines(rename_.snapshot());
  inherit_settings(routines, rename_.snapshot(), paths_);
  for (const Routine& routine : routines) in_scratch_memory([&] { examiner_.examine(routine, false); });
}

void StatementSurvey::follow_names(const std::vector<SurveyedStatement*>& statements) {
  if (values_.program.graphs.empty()) return;
  read_called_routines();
  NamesAsData found;
  in_scratch_memory([&] { found = find_names_as_data(values_); });
  for (SurveyedStatement* statement : statements) {
    if (statement->reading.failure) continue;
    for (const flow::Report& report : found.in_bodies[statement->holder]) {
      if (report.is_warning || statement->hazard) continue;
      // Known keys are a hazard only where they may change.
      const bool is_of_keys = report.is_of_row && !keeps_names_ && !statement->reading.names().keys.empty();
      statement->hazard = {{report.reason, report.remedy, report.line}, is_of_keys};
    }
  }
}

std::optional<std::string> StatementSurvey::left_out_part(const AnalysisFailure& failure) const {
  const Routine routine;
  return triage_.find_left_out({routine, path_, false, false, failure});
}

}  // namespace naming::pg
