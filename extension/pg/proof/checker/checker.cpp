// One pass reads every statement of a body, for one trigger table and one sample type. A statement that fills
// a record gives the record a shape, and one that creates or alters a table gives the table a layout, under
// which the later statements are analysed. A loop can carry either back to an earlier statement, so a pass
// goes round again until none changes.

#include "pg/proof/checker/checker.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/hash.hpp"
#include "core/base/interrupt.hpp"
#include "pg/proof/checker/enum_constants.hpp"
#include "pg/proof/checker/lookups.hpp"
#include "pg/proof/checker/sandbox.hpp"
#include "pg/proof/checker/table_flow.hpp"
#include "pg/proof/checker/tokens.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "utils/lsyscache.h"
#include "utils/queryenvironment.h"
}

namespace naming::pg {
namespace {

constexpr int most_rounds = 8;

Node* first_column(const Analysis& sql) {
  const auto columns = sql.result != nullptr ? result_columns(*sql.result) : std::vector<TargetEntry*>{};
  return columns.empty() ? nullptr : reinterpret_cast<Node*>(columns.front()->expr);
}

/// For rows that come from somewhere, although no statement has been seen to give them a shape.
Shapes or_unknown(Shapes shapes) {
  if (shapes.empty()) shapes.emplace_back();
  return shapes;
}

Node* using_parameter(ParseState* parser, ParamRef* reference) {
  const auto& types = *static_cast<const std::vector<Oid>*>(parser->p_ref_hook_state);
  if (reference->number < 1 || static_cast<std::size_t>(reference->number) > types.size()) return nullptr;
  Param* parameter = makeNode(Param);
  parameter->paramkind = PARAM_EXTERN;
  parameter->paramid = reference->number;
  parameter->paramtype = types[reference->number - 1];
  parameter->paramtypmod = -1;
  parameter->paramcollid = get_typcollation(parameter->paramtype);
  parameter->location = reference->location;
  return reinterpret_cast<Node*>(parameter);
}

/// As `try_to_analyse`, and forgets the changes to scratch tables that the server rolls back.
std::optional<AnalysisFailure> try_with(ScratchTables& scratch, const std::string& text,
                                        const std::function<void()>& work) {
  ScratchTables earlier = scratch;
  std::optional<AnalysisFailure> failure = try_to_analyse(text, work);
  if (failure) scratch = std::move(earlier);
  return failure;
}

class BodyPass {
 public:
  BodyPass(const Subject& subject, Body& body, const TriggerTable* trigger, std::span<const TriggerId> known,
           Oid sample_type, ScratchTables& scratch, const std::vector<Observer*>& observers)
      : subject_(subject),
        body_(body),
        flow_(body.statements()),
        texts_(body),
        text_uses_(body.statements().size()),
        scratch_(scratch),
        tables_(body.statements(), scratch),
        observers_(observers),
        sample_type_(sample_type),
        enums_(subject.relabelled_enums),
        trigger_(trigger != nullptr ? trigger->trigger : InvalidOid),
        triggers_(body, flow_, known) {
    Shape row;
    if (trigger != nullptr) {
      row = shape_of_type(guard([&] { return get_rel_type_id(trigger->oid); }));
      add_transition_tables(*trigger);
    } else {
      row.cause = {Error(sqlstate::undefined_object, "no trigger calls it, so NEW and OLD have no columns")};
    }
    body.enter(flow_, row);
  }

  std::vector<StatementDigest> run() {
    std::vector<StatementDigest> digests(body_.statements().size());
    for (Observer* observer : observers_) observer->see_pass();
    for (int round = 1; round <= most_rounds; ++round) {
      for (std::size_t i = 0; i < digests.size(); ++i) {
        in_scratch_memory([&] {
          tables_.enter(i);
          digests[i] = read(i);
          const bool may_return = body_.statements()[i].is_result || i + 1 == digests.size();
          if (!tables_.leave(i) || !may_return) return;
          for (Observer* observer : observers_) observer->see_exit(scratch_);
        });
      }
      const bool has_new_texts = texts_.needs_another_round();
      if (!flow_.needs_another_round() && !has_new_texts && !tables_.needs_another_round()) return digests;
      for (Observer* observer : observers_) observer->see_another_round();
    }
    throw Error(sqlstate::feature_not_supported,
                "its records or tables pass their columns on too often to follow");
  }

  const std::vector<TextUse>& text_uses() const { return text_uses_; }

 private:
  void add_transition_tables(const TriggerTable& trigger) {
    environment_ = guard([] { return create_queryEnv(); });
    for (const std::string& name : trigger.transition_tables) {
      char* server_name = to_server(name);
      guard([&] {
        auto* table = static_cast<EphemeralNamedRelation>(palloc0(sizeof(EphemeralNamedRelationData)));
        table->md.name = server_name;
        table->md.reliddesc = trigger.oid;
        table->md.enrtype = ENR_NAMED_TUPLESTORE;
        register_ENR(environment_, table);
      });
    }
  }

  StatementDigest read(std::size_t index) {
    check_interrupt();
    const BodyStatement& statement = body_.statements()[index];
    StatementContext context{index, statement, body_, flow_, scratch_, sample_type_, trigger_, triggers_};
    StatementDigest digest;
    if (statement.sql.empty() && statement.datums.empty() && !OidIsValid(statement.declared_type))
      return digest;
    std::string meaning;
    Shapes filled{Shape{}};
    analysed_text_ = statement.sql;
    commands_.clear();
    assigned_constants_.clear();
    is_proven_ = false;
    outcomes_.clear();
    trigger_texts_.clear();
    digest.failure = try_with(scratch_, analysed_text_, [&] {
      for (Observer* observer : observers_) observer->see_statement(context);
      if (!statement.sql.empty()) meaning = read_sql(context, filled);
      for (const int datum : statement.datums) meaning += describe_named(context.use_of(datum));
    });
    text_uses_[index] = texts_.finish(index, digest.failure.has_value(), is_proven_);
    if (statement.cursor != no_datum) filled = or_unknown(flow_.shapes_at(index, statement.cursor));
    if (digest.failure) {
      digest.failure = first_cause(context, *digest.failure);
      digest.failure->statement = statement.sql;
      for (const int datum : statement.datums) {
        const std::string field = context.use_of(datum).field;
        if (!field.empty()) digest.failure->statement += " $field$" + field + "$field$";
      }
      filled = {Shape{.cause = digest.failure}};
      note_unseen_refills(context);
    } else {
      digest.meaning = sha256_hex(meaning);
      digest.commands = commands_;
      digest.names = std::exchange(names_, {});
      if (!assigned_constants_.empty()) digest.constants = sha256_hex(assigned_constants_);
      digest.outcomes = outcomes_;
      digest.trigger_texts = trigger_texts_;
    }
    if (statement.fill != Fill::none && body_.is_shapeless(statement.target)) flow_.set_filled(index, filled);
    // A cursor in an INTO list gets the name of any portal.
    for (const int datum : statement.fill != Fill::none ? statement.datums : std::vector<int>{}) {
      if (datum != statement.target && datum != statement.cursor && body_.is_shapeless(datum))
        flow_.set_refilled(index, datum);
    }
    return digest;
  }

  /// A procedure fills the records that it gets for output, and any routine can open a cursor that it gets.
  void note_refills(const StatementContext& context, const Analysis& sql) {
    for (const LocatedNode* located : sql.nodes) {
      const auto* variable = NAMING_NODE_AS(Param, located->node);
      if (variable == nullptr || variable->paramkind != PARAM_EXTERN) continue;
      const Node* parent = located->parent != nullptr ? located->parent->node : located->node;
      const bool is_argument = IsA(parent, FuncExpr) || IsA(parent, NamedArgExpr);
      const bool is_refilled = (variable->paramtype == REFCURSOROID && is_argument) ||
                               std::ranges::count(sql.assigned, variable->paramid) > 0;
      if (is_refilled && body_.is_shapeless(variable->paramid - 1))
        flow_.set_refilled(context.index, variable->paramid - 1);
    }
  }

  /// A statement that cannot be analysed may do that to each variable that it spells.
  void note_unseen_refills(const StatementContext& context) {
    for (const int datum : body_.variables_in(context.index)) {
      if (body_.is_shapeless(datum) && (context.use_of(datum).type == REFCURSOROID ||
                                        names_spelt_in(context.statement.sql).contains("call")))
        flow_.set_refilled(context.index, datum);
    }
  }

  /// Observers get a copy of the trees, so nothing that they do to it can reach the digest.
  void show(const Analysis& sql, const std::function<void(Observer&, const Analysis&)>& see) const {
    if (observers_.empty()) return;
    const Analysis copy = sql.deep_copy();
    for (Observer* observer : observers_) see(*observer, copy);
  }

  std::string meaning_of(const Analysis& sql, const UseOfParameter& use_of) {
    for (const Command& command : sql.commands) commands_.emplace_back(command.tree);
    if (!subject_.compares_result_names) return fingerprint(sql, scratch_, use_of);
    names_ = client_names(sql, scratch_);
    return fingerprint_of_trees(with_whole_rows(sql), scratch_, use_of);
  }

  /// A field outside SQL is looked up only when the statement runs.
  static std::string describe_named(const VariableUse& use) {
    const auto has_it = [&](const Shape& shape) { return shape.position_of(use.field) != 0; };
    if (!use.field.empty() && std::none_of(use.shapes.begin(), use.shapes.end(), has_it)) {
      throw Error(sqlstate::undefined_column, "record has no field \"" + use.field + "\"");
    }
    return describe(use);
  }

  /// A statement that reads a record of unknown shape fails for the reason that the shape is unknown. Another
  /// statement's failure is that reason only if the record can have no other shape.
  AnalysisFailure first_cause(const StatementContext& context, const AnalysisFailure& failure) const {
    std::vector<int> datums = body_.records_in(context.index);
    for (const int datum : context.statement.datums) {
      if (!context.use_of(datum).field.empty()) datums.push_back(datum);
    }
    bool has_unknown = false;
    for (const int datum : datums) {
      const Shapes shapes = context.use_of(datum).shapes;
      if (const auto cause = shapes.size() == 1 ? shapes.front().cause : std::nullopt) return *cause;
      has_unknown = has_unknown || !std::ranges::all_of(shapes, &Shape::is_known);
    }
    if (!has_unknown) return failure;
    return {Error(sqlstate::object_not_in_prerequisite_state,
                  "it reads a record whose columns are only known when it runs")};
  }

  std::string read_sql(StatementContext& context, Shapes& filled) {
    const BodyStatement& statement = context.statement;

    const std::vector<Oid> result_types = statement.is_executed ? std::vector<Oid>{} : context.result_types();
    const UseOfParameter use_of = [&](int id) { return context.use_of(id - 1); };
    Analysis sql = analyse(
        statement.sql, statement.parse_mode, result_types, scratch_,
        [&](ParseState* parser) {
          parser->p_queryEnv = environment_;
          body_.prepare(context.index, flow_, parser);
        },
        use_of);
    read_enum_constants(sql, statement.is_executed ? nullptr : &context, enums_);
    triggers_.find_tests(context.index, sql);
    const std::optional<TextReading> reading = texts_.read(context.index, sql, [&](Node* node) {
      auto texts = triggers_.texts_of(context.index, node);
      if (texts) std::ranges::copy(*texts, std::back_inserter(trigger_texts_));
      return texts;
    });
    if (reading) context.spliced = reading->holes;
    show(sql, [&](Observer& observer, const Analysis& copy) { observer.see_sql(context, copy); });
    if (is_bare_expression(sql.result)) triggers_.note_assignment(context.index, first_column(sql));
    outcomes_ = take_trigger_tests(sql);
    note_refills(context, sql);
    Node* value = first_column(sql);
    value_types_[context.index] = value != nullptr ? type_of(value) : TEXTOID;
    std::string executed;
    if (statement.is_executed) {
      executed = read_executed(context, reading, filled);
      analysed_text_ = statement.sql;
    } else if (value != nullptr && statement.fill != Fill::none) {
      filled = fill(context, sql, value);
    }
    // The proof of what is executed takes the place of the constants that it is made of.
    if (reading && is_proven_) blank_constants(reading->leaves);
    if (reading && !statement.is_executed) assigned_constants_ = blank_constants(reading->leaves);
    return executed + (reading ? reading->formats : "") + meaning_of(sql, use_of);
  }

  Shapes fill(const StatementContext& context, const Analysis& sql, Node* value) {
    const BodyStatement& statement = context.statement;
    if (statement.fill == Fill::type) {
      const int32 modifier = guard([&] { return exprTypmod(value); });
      const Oid type = type_of(value);
      body_.set_type(statement.target, type, modifier, guard([&] { return get_typcollation(type); }));
    }
    if (!body_.is_shapeless(statement.target)) return {};
    if (statement.fill == Fill::row) return {shape_of_result(sql.result, sql.names)};
    if (statement.fill == Fill::element) return {shape_of_type(innermost_type(type_of(value)))};
    const auto* copied = NAMING_NODE_AS(Param, value);
    const auto* constant = NAMING_NODE_AS(Const, value);
    Shapes shapes{shape_of_value(value)};
    if (copied != nullptr && body_.is_shapeless(copied->paramid - 1))
      shapes = context.use_of(copied->paramid - 1).shapes;
    // A record that is set to NULL has no columns, like one that has not been assigned yet.
    if (constant != nullptr && constant->constisnull && !shapes.front().is_known) shapes.clear();
    return context.use_of(statement.target).type == REFCURSOROID ? or_unknown(std::move(shapes)) : shapes;
  }

  /// Text that is written in its place, whole, fails as a plain statement does. If any other cannot be
  /// analysed, the EXECUTE counts as one whose text is not known.
  std::string read_executed(const StatementContext& context, const std::optional<TextReading>& reading,
                            Shapes& filled) {
    std::optional<std::vector<ExecutedSql>> texts = reading ? executed_sql(reading->texts) : std::nullopt;
    std::vector<Analysis> analyses;
    std::string meaning;
    const Layouts before = scratch_.layouts();
    std::vector<ScratchTables> after;  // Only one of the texts runs.
    const auto analyse_all = [&] {
      for (ExecutedSql& text : *texts) {
        check_interrupt();
        const bool is_analysed = text.kind == ExecutedSql::Kind::analysed;
        scratch_.arrange(before);
        analyses.push_back(is_analysed ? analyse_executed(context, text.text) : Analysis{.server_text = ""});
        after.push_back(scratch_);
        meaning += "\ntext" + text.meaning;
        if (is_analysed) meaning += place_values(text, analyses.back(), subject_.relabelled_enums.empty());
      }
    };
    if (texts && reading->is_written_whole()) {
      analyse_all();
    } else if (!texts || try_with(scratch_, analysed_text_, analyse_all)) {
      for (Observer* observer : observers_) observer->see_executed(context, nullptr);
      return "computed ";
    }
    Shapes shapes;
    Layouts after_any;
    StatementContext inner = context;
    for (std::size_t i = 0; i < analyses.size(); ++i) {
      const Analysis& sql = analyses[i];
      inner.executed = &(*texts)[i];
      if (!inner.executed->runs()) continue;
      scratch_.arrange_as(after[i]);
      merge_layouts(after_any, after[i].layouts());
      show(sql, [&](Observer& observer, const Analysis& copy) { observer.see_executed(inner, &copy); });
      const Shape shape = sql.result != nullptr ? shape_of_result(sql.result, sql.names) : Shape{};
      if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
      meaning += sha256_hex(meaning_of(sql, [](int id) { return VariableUse{.number = id}; }));
    }
    scratch_.arrange(after_any);
    filled = or_unknown(std::move(shapes));
    is_proven_ = true;
    return meaning;
  }

  Analysis analyse_executed(const StatementContext& context, const std::string& text) {
    std::vector<Oid> types;
    for (const std::size_t argument : context.statement.arguments) {
      if (!value_types_.contains(argument))
        throw Error(sqlstate::feature_not_supported, "its USING list cannot be analysed");
      types.push_back(value_types_[argument]);
    }
    analysed_text_ = text;
    Analysis sql = analyse(
        text, RAW_PARSE_DEFAULT, context.result_types(), scratch_,
        [&](ParseState* parser) {
          parser->p_queryEnv = environment_;
          parser->p_paramref_hook = using_parameter;
          parser->p_ref_hook_state = &types;
        },
        nullptr);
    read_enum_constants(sql, &context, enums_);
    return sql;
  }

  const Subject& subject_;
  Body& body_;
  ShapeFlow flow_;
  TextFlow texts_;
  std::vector<TextUse> text_uses_;
  ScratchTables& scratch_;
  TableFlow tables_;
  const std::vector<Observer*>& observers_;
  Oid sample_type_;
  EnumHolders enums_;
  Oid trigger_;
  KnownTriggers triggers_;
  std::string outcomes_;                    ///< Those of the present statement.
  std::vector<std::string> trigger_texts_;  ///< Likewise.
  QueryEnvironment* environment_ = nullptr;
  std::map<std::size_t, Oid> value_types_;  ///< By statement, for the USING list of a later EXECUTE.
  std::string analysed_text_;               ///< The text in which the position of an error counts.
  std::vector<CommandTree> commands_;       ///< Those of the present statement.
  ClientNames names_;                       ///< Likewise.
  std::string assigned_constants_;          ///< Likewise.
  bool is_proven_ = false;                  ///< The present statement is an EXECUTE whose texts are all read.
};

std::vector<StatementDigest> digests_of_text(const Body& body, const ScratchTables& scratch) {
  std::vector<StatementDigest> digests;
  const ShapeFlow no_flow(body.statements());
  for (const BodyStatement& statement : body.statements()) {
    std::string text = statement.sql + '\0' + body.describe_variables_in(digests.size());
    for (const int datum : statement.datums) text += '\0' + body.use_of(digests.size(), datum, no_flow).field;
    // The form of a declaration has only numbers, and the type of a shared table has another OID each time.
    const bool has_scratch_type = std::ranges::count(scratch.oids(), statement.declared_type) > 0;
    const std::string form =
        has_scratch_type ? without_names(statement.form, scratch.oids()) : statement.form;
    digests.push_back({statement.line, sha256_hex(form), sha256_hex(text)});
  }
  return digests;
}

/// A statement must fail for the same trigger tables before and after, and bind the same for the others.
void merge(std::vector<StatementDigest>& digests, const std::vector<StatementDigest>& pass, bool is_first) {
  for (std::size_t i = 0; i < digests.size(); ++i) {
    digests[i].meaning = is_first ? pass[i].meaning : sha256_hex(digests[i].meaning + "," + pass[i].meaning);
    digests[i].constants += pass[i].constants;
    digests[i].outcomes += pass[i].outcomes;
    std::ranges::copy(pass[i].trigger_texts, std::back_inserter(digests[i].trigger_texts));
    std::ranges::copy(pass[i].commands, std::back_inserter(digests[i].commands));
    std::ranges::copy(pass[i].names.columns, std::back_inserter(digests[i].names.columns));
    std::ranges::copy(pass[i].names.keys, std::back_inserter(digests[i].names.keys));
    if (is_first || !pass[i].failure) digests[i].failure = pass[i].failure;
  }
}

void read_preamble(const Subject& subject, ScratchTables& scratch) {
  std::size_t place = ScratchTables::outside_the_body;
  for (const std::string& text : subject.preamble) {
    scratch.start_statement(--place);
    // One that fails makes no table, so the statements that need the table fail too.
    try_with(scratch, text, [&] {
      int count = 0;
      Oid* types = nullptr;
      const auto set_up = [&](ParseState* parser) {
        guard([&] { infer_parameter_types(parser, &types, &count); });
      };
      for (const Command& command : analyse(text, RAW_PARSE_DEFAULT, {}, scratch, set_up, nullptr).commands) {
        if (subject.keeps_result_names && command.created && !IsA(command.tree, CreateStmt))
          scratch.forget_origins(command.created->oid);
      }
    });
  }
}

/// The triggers of each pass for one table. Clones share a pass, unless each may execute SQL of its own.
std::vector<std::span<const TriggerId>> passes_for(const TriggerTable* table, bool reads_data,
                                                   bool is_each_apart) {
  if (table == nullptr || table->family.empty() || !reads_data) return {std::span<const TriggerId>{}};
  if (!is_each_apart) return {table->family};
  std::vector<std::span<const TriggerId>> passes;
  for (const TriggerId& each : table->family) passes.emplace_back(&each, 1);
  return passes;
}

void merge(std::vector<TextUse>& uses, const std::vector<TextUse>& pass) {
  uses.resize(pass.size());
  for (std::size_t i = 0; i < uses.size(); ++i) {
    uses[i].sources.insert(pass[i].sources.begin(), pass[i].sources.end());
    uses[i].kept.insert(pass[i].kept.begin(), pass[i].kept.end());
    uses[i].is_proven = uses[i].is_proven || pass[i].is_proven;
  }
}

void read_passes(const Subject& subject, const std::vector<Observer*>& observers, BodyDigest& digest) {
  std::vector<StatementDigest>& digests = digest.statements;
  std::vector<const TriggerTable*> tables;
  for (const TriggerTable& table : subject.trigger_tables) tables.push_back(&table);
  if (tables.empty()) tables.push_back(nullptr);
  ScratchTables scratch(subject.kept_columns);
  for (const auto& table : subject.shared_tables) scratch.expect(*table);
  for (const std::string& name : subject.unknown_tables) scratch.expect_anything(name);
  for (const std::string& name : subject.changed_unseen) scratch.expect_unseen_changes(name);
  read_preamble(subject, scratch);
  bool is_first = true;
  for (const Oid sample_type : sample_types_for(subject.routine)) {
    const std::unique_ptr<Body> body =
        (subject.is_plpgsql ? compile_plpgsql : compile_sql)(subject, sample_type);
    if (is_first) {
      digests = digests_of_text(*body, scratch);
      for (Observer* observer : observers) observer->see_body(subject, *body);
    }
    const std::set<std::string> words =
        tables[0] != nullptr ? names_spelt_in(subject.text) : std::set<std::string>{};
    const bool reads_table = words.contains("tg_table_name") || words.contains("tg_relid") ||
                             words.contains("tg_relname") || words.contains("tg_table_schema");
    const bool reads_data = reads_table || words.contains("tg_name") || words.contains("tg_argv");
    for (const TriggerTable* table : tables) {
      for (const auto known : passes_for(table, reads_data, reads_table && words.contains("execute"))) {
        BodyPass pass(subject, *body, table, known, sample_type, scratch, observers);
        merge(digests, pass.run(), std::exchange(is_first, false));
        merge(digest.text_uses, pass.text_uses());
      }
    }
  }
}

}  // namespace

BodyDigest digest_body(const Subject& subject, const std::vector<Observer*>& observers) {
  BodyDigest digest;
  in_sandbox(subject.search_path, subject.settings, [&] {
    digest.failure = try_to_analyse(subject.text, [&] { read_passes(subject, observers, digest); });
  });
  if (digest.failure) digest.failure->statement = subject.text;
  return digest;
}

bool is_fully_read(const BodyDigest& digest) {
  return !digest.failure && std::ranges::none_of(digest.statements, [](const StatementDigest& each) {
    return each.failure.has_value();
  });
}

std::vector<std::string> executed_trigger_data(const BodyDigest& digest, std::size_t index) {
  if (!digest.text_uses[index].is_proven) return {};
  std::vector<std::string> texts = digest.statements[index].trigger_texts;
  for (const std::size_t source : sources_of(digest.text_uses, {index})) {
    if (source != index)
      std::ranges::copy(digest.statements[source].trigger_texts, std::back_inserter(texts));
  }
  return texts;
}

std::optional<std::set<std::size_t>> differences(const BodyDigest& before, const BodyDigest& after,
                                                 Compared compared) {
  if (before.failure || after.failure || before.statements.size() != after.statements.size())
    return std::nullopt;
  const std::vector<bool> is_rewritable = rewritable_constants(before.text_uses);
  std::set<std::size_t> different;
  for (std::size_t i = 0; i < before.statements.size(); ++i) {
    const StatementDigest& was = before.statements[i];
    const StatementDigest& is = after.statements[i];
    const bool does_the_same =
        was.failure ? is.failure && was.text == is.text
                    : was.meaning == is.meaning && was.commands == is.commands && was.outcomes == is.outcomes;
    const bool looks_the_same = compared != Compared::all || was.names == is.names;
    const bool keeps_constants = is_rewritable[i] || was.constants == is.constants;
    if (was.form != is.form || !does_the_same || !looks_the_same || !keeps_constants) different.insert(i);
  }
  return different;
}

bool differs_only_where_unedited(const BodyDigest& before, const BodyDigest& after,
                                 const std::set<std::size_t>& different) {
  const auto is_unedited = [&](std::size_t i) {
    return before.statements[i].form == after.statements[i].form &&
           before.statements[i].text == after.statements[i].text;
  };
  // The constants that reach an EXECUTE are proven there, or not at all.
  const auto keeps_constants = [&](std::size_t i) {
    return before.statements[i].constants == after.statements[i].constants;
  };
  return std::ranges::all_of(different, is_unedited) &&
         std::ranges::all_of(sources_of(before.text_uses, {different.begin(), different.end()}),
                             keeps_constants);
}

}  // namespace naming::pg
