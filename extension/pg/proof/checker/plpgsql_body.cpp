// PL/pgSQL compiles only what is in pg_proc, and keeps the result for the session. So each text is stored as
// a copy of its routine in a schema of its own, which the sandbox rolls back, and the copy is compiled.
// In a read-only transaction, a routine's present text is compiled in place, into a cache entry of its own.
//
// This file relies on PL/pgSQL's private state, which any major version may change: it points the compiled
// function at an execution state of its own, gives records their shapes, and frees the function as PL/pgSQL
// would.

#include <algorithm>

#include "pg/proof/checker/checker.hpp"
#include "pg/proof/checker/tokens.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "access/xact.h"
#include "catalog/pg_namespace.h"
#include "commands/proclang.h"
#include "nodes/makefuncs.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"
}

namespace naming::pg {
namespace {

template <typename Function>
Function* plpgsql_function(const char* name) {
  return reinterpret_cast<Function*>(
      guard([&] { return load_external_function("$libdir/plpgsql", name, true, nullptr); }));
}

/// A copy of an array column of pg_proc, or 0.
Datum array_column(HeapTuple tuple, AttrNumber column) {
  return guard([&] {
    bool is_null = false;
    const Datum value = SysCacheGetAttr(PROCOID, tuple, column, &is_null);
    return is_null ? Datum{0} : PointerGetDatum(DatumGetArrayTypePCopy(value));
  });
}

/// The copy stays polymorphic, since only such a function has the variable $0.
Oid store_copy(HeapTuple tuple, const std::string& text, Oid sample_type) {
  auto* original = reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
  RoutineCopy copy{.original = original,
                   .body = to_server(text),
                   .result_type = original->prorettype,
                   .input_types = &original->proargtypes,
                   .all_types = array_column(tuple, Anum_pg_proc_proallargtypes),
                   .modes = array_column(tuple, Anum_pg_proc_proargmodes),
                   .names = array_column(tuple, Anum_pg_proc_proargnames)};
  return guard([&] {
    const char* schema = psprintf("pg_naming_%d_%u", MyProcPid, sample_type);
    copy.schema = NamespaceCreate(schema, BOOTSTRAP_SUPERUSERID, true);
    CommandCounterIncrement();
    const Oid oid = store_routine(copy);
    CommandCounterIncrement();
    return oid;
  });
}

/// A DO block is compiled as a function that takes nothing and returns void, as pg_stat_reset() does.
HeapTuple block_tuple() {
  HeapTuple tuple = routine_tuple(F_PG_STAT_RESET);
  auto* routine = reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
  routine->prolang = guard([] { return get_language_oid("plpgsql", false); });
  return tuple;
}

/// The input collation is part of the key of PL/pgSQL's cache. No real call has this one.
constexpr Oid private_collation = 1;

bool has_source(HeapTuple tuple, const std::string& text) {
  const Datum source = guard([&] {
    bool is_null = false;
    return SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_prosrc, &is_null);
  });
  return from_text_datum(source) == text;
}

/// A call of the routine, from which PL/pgSQL takes the polymorphic types.
Node* sample_call(const FormData_pg_proc& routine, Oid sample_type) {
  List* arguments = NIL;
  for (int i = 0; i < routine.pronargs; ++i) {
    const Oid type = concrete_type(routine.proargtypes.values[i], sample_type);
    guard([&] { arguments = lappend(arguments, makeNullConst(type, -1, InvalidOid)); });
  }
  const Oid result = concrete_type(routine.prorettype, sample_type);
  return reinterpret_cast<Node*>(guard([&] {
    return makeFuncExpr(routine.oid, result, arguments, InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL);
  }));
}

void remove_private_collation(PLpgSQL_function& function) {
  for (PLpgSQL_datum* datum : std::span(function.datums, function.ndatums)) {
    if (datum->dtype != PLPGSQL_DTYPE_VAR && datum->dtype != PLPGSQL_DTYPE_PROMISE) continue;
    PLpgSQL_type& type = *reinterpret_cast<PLpgSQL_var*>(datum)->datatype;
    if (type.collation == private_collation)
      type.collation = guard([&] { return get_typcollation(type.typoid); });
  }
}

PLpgSQL_function* compile(Oid routine, const std::string& text, Oid sample_type) {
  static auto* const compile_function = plpgsql_function<decltype(plpgsql_compile)>("plpgsql_compile");
  HeapTuple tuple = OidIsValid(routine) ? routine_tuple(routine) : block_tuple();
  FmgrInfo function{};
  const auto& original = *reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
  const bool is_in_place = XactReadOnly && OidIsValid(routine) && has_source(tuple, text);
  function.fn_oid = is_in_place ? routine : store_copy(tuple, text, sample_type);
  function.fn_expr = sample_call(original, sample_type);
  function.fn_mcxt = CurrentMemoryContext;
  Trigger trigger{};
  TriggerData trigger_call{.type = T_TriggerData, .tg_trigger = &trigger};
  EventTriggerData event_call{.type = T_EventTriggerData};
  const Oid result = original.prorettype;
  PLpgSQL_function* compiled = guard([&] {
    auto* call = static_cast<FunctionCallInfo>(palloc0(SizeForFunctionCallInfo(0)));
    call->flinfo = &function;
    if (is_in_place) call->fncollation = private_collation;
    if (result == TRIGGEROID) call->context = reinterpret_cast<Node*>(&trigger_call);
    if (result == EVENT_TRIGGEROID) call->context = reinterpret_cast<Node*>(&event_call);
    return compile_function(call, false);
  });
  mark_stale(*compiled);
  remove_private_collation(*compiled);
  return compiled;
}

/// Leaves the cache entry as PL/pgSQL itself does when it discards a function.
struct Discard {
  void operator()(PLpgSQL_function* function) const {
    function->cur_estate = nullptr;
    function->ndatums = 0;
    function->action = nullptr;
    MemoryContextDelete(function->fn_cxt);
    function->fn_cxt = nullptr;
  }
};

class PlpgsqlBody : public Body {
 public:
  PlpgsqlBody(Oid routine, const std::string& text, Oid sample_type)
      : function_(compile(routine, text, sample_type)), numbers_(number_variables(*function_)) {
    statements_ = outline_of(*function_);
    // The analyser's hooks ask a running function for its variables' types.
    state_.func = function_.get();
    state_.ndatums = function_->ndatums;
    state_.datums = function_->datums;
    state_.datum_context = CurrentMemoryContext;
    function_->cur_estate = &state_;
    read_names();
    for (std::size_t i = 0; i < statements_.size(); ++i) spelt_variables_.push_back(variables_spelt_in(i));
  }

  void enter(ShapeFlow& flow, const Shape& trigger_row) override {
    for (int i = 0; i < function_->fn_nargs; ++i) flow.set_on_entry(function_->fn_argvarnos[i], {});
    if (function_->fn_is_trigger != PLPGSQL_DML_TRIGGER) return;
    flow.set_on_entry(function_->new_varno, trigger_row);
    flow.set_on_entry(function_->old_varno, trigger_row);
  }

  void prepare(std::size_t statement, const ShapeFlow& flow, ParseState* parser) override {
    static auto* const set_up = plpgsql_function<decltype(plpgsql_parser_setup)>("plpgsql_parser_setup");
    for (const int dno : records_in(statement))
      give_shape(*record(dno), statement, flow.shapes_at(statement, dno));
    auto* expr = const_cast<PLpgSQL_expr*>(statements_[statement].expr);
    expr->func = function_.get();
    set_up(parser, expr);
  }

  VariableUse use_of(std::size_t statement, int dno, const ShapeFlow& flow) const override {
    VariableUse use;
    if (function_->datums[dno]->dtype == PLPGSQL_DTYPE_RECFIELD) {
      const auto* field = reinterpret_cast<PLpgSQL_recfield*>(function_->datums[dno]);
      use.field = from_server(field->fieldname);
      dno = field->recparentno;
    }
    use.number = numbers_[dno];
    for (auto* name = names_at(statement); name != nullptr; name = name->prev) {
      if (name->itemtype != PLPGSQL_NSTYPE_LABEL && name->itemno == dno)
        use.names.push_back(from_server(name->name));
    }
    if (is_shapeless(dno)) {
      use.shapes = flow.shapes_at(statement, dno);
    } else if (record(dno) != nullptr) {
      use.shapes = {shape_of_type(record(dno)->rectypeid)};
    } else if (function_->datums[dno]->dtype == PLPGSQL_DTYPE_PROMISE) {
      use.promise = variable(dno).promise;
    }
    if (record(dno) == nullptr) {
      use.type = variable(dno).datatype->typoid;
      use.is_error_message = variable(dno).isconst && std::string_view(variable(dno).refname) == "sqlerrm";
    }
    for (const Shape& shape : use.shapes) {
      const int position = use.field.empty() ? 0 : shape.position_of(use.field);
      if (position != 0) use.type = shape.fields[position - 1].type;
    }
    return use;
  }

  bool is_shapeless(int dno) const override {
    if (record(dno) != nullptr) return record(dno)->rectypeid == RECORDOID;
    return function_->datums[dno]->dtype == PLPGSQL_DTYPE_VAR &&
           variable(dno).datatype->typoid == REFCURSOROID;
  }

  void set_type(int dno, Oid type, int32 modifier, Oid collation) override {
    PLpgSQL_type& declared = *variable(dno).datatype;
    declared.typoid = type;
    declared.atttypmod = modifier;
    declared.collation = collation;
  }

  std::vector<int> records_in(std::size_t statement) const override {
    std::vector<int> records;
    for (const PLpgSQL_nsitem* name : spelt_variables_[statement]) {
      if (name->itemtype == PLPGSQL_NSTYPE_REC && is_shapeless(name->itemno)) records.push_back(name->itemno);
    }
    return records;
  }

  int number_of(int dno) const override {
    const PLpgSQL_datum* datum = function_->datums[dno];
    const bool is_field = datum->dtype == PLPGSQL_DTYPE_RECFIELD;
    return numbers_[is_field ? reinterpret_cast<const PLpgSQL_recfield*>(datum)->recparentno : dno];
  }

  std::vector<int> variables_in(std::size_t statement) const override {
    std::vector<int> variables;
    for (const PLpgSQL_nsitem* name : spelt_variables_[statement]) variables.push_back(name->itemno);
    return variables;
  }

  std::string describe_variables_in(std::size_t statement) const override {
    std::string text;
    for (const PLpgSQL_nsitem* name : spelt_variables_[statement]) {
      text += std::to_string(numbers_[name->itemno]) + ' ' + name->name + '\0';
      if (function_->resolve_option == PLPGSQL_RESOLVE_VARIABLE) text += "before columns ";
    }
    return text;
  }

 private:
  /// The variables in reach of a statement whose names stand in its SQL, innermost first.
  std::vector<const PLpgSQL_nsitem*> variables_spelt_in(std::size_t statement) const {
    if (statements_[statement].sql.empty()) return {};
    const std::set<std::string> words = names_spelt_in(statements_[statement].sql);
    std::vector<const PLpgSQL_nsitem*> found;
    for (auto* name = names_at(statement); name != nullptr; name = name->prev) {
      if (name->itemtype != PLPGSQL_NSTYPE_LABEL && words.contains(from_server(name->name)))
        found.push_back(name);
    }
    return found;
  }

  PLpgSQL_rec* record(int dno) const {
    PLpgSQL_datum* datum = function_->datums[dno];
    return datum->dtype == PLPGSQL_DTYPE_REC ? reinterpret_cast<PLpgSQL_rec*>(datum) : nullptr;
  }
  PLpgSQL_var& variable(int dno) const { return *reinterpret_cast<PLpgSQL_var*>(function_->datums[dno]); }
  const PLpgSQL_nsitem* names_at(std::size_t statement) const {
    return statements_[statement].expr != nullptr ? statements_[statement].expr->ns : nullptr;
  }

  /// Chooses the shape that has the most of the fields that the statement reads. The choice only lets the
  /// analysis go on: the digest has the position of each field under every shape.
  void give_shape(PLpgSQL_rec& record, std::size_t statement, const Shapes& shapes) const {
    const auto tokens =
        shapes.size() > 1 ? scan_tokens(statements_[statement].expr->query) : std::vector<ScannedToken>{};
    const std::string_view name = record.refname;
    const Shape* best = nullptr;
    int most = -1;
    for (const Shape& shape : shapes) {
      int found = 0;
      for (std::size_t i = 2; i < tokens.size(); ++i) {
        found += tokens[i - 2].value == name && shape.position_of(from_server(tokens[i].value)) != 0 ? 1 : 0;
      }
      if (!shape.is_known || found <= most) continue;
      best = &shape;
      most = found;
    }
    if (record.erh != nullptr) MemoryContextDelete(record.erh->hdr.eoh_context);
    record.erh = nullptr;
    if (best == nullptr) return;
    TupleDesc descriptor = tuple_descriptor(*best);
    record.erh = guard([&] { return make_expanded_record_from_tupdesc(descriptor, state_.datum_context); });
  }

  void read_names() {
    std::set<const PLpgSQL_nsitem*> seen;
    for (std::size_t statement = 0; statement < statements_.size(); ++statement) {
      for (auto* name = names_at(statement); name != nullptr && seen.insert(name).second; name = name->prev) {
        if (name->itemtype != PLPGSQL_NSTYPE_LABEL) variable_names_.insert(from_server(name->name));
      }
    }
    for (int dno = 0; dno < function_->ndatums; ++dno) {
      if (numbers_[dno] < 0) continue;
      const auto& datum = *reinterpret_cast<PLpgSQL_variable*>(function_->datums[dno]);
      variable_names_.insert(from_server(datum.refname));
      if (dno <= function_->found_varno) parameter_names_.insert(from_server(datum.refname));
    }
  }

  std::unique_ptr<PLpgSQL_function, Discard> function_;
  std::vector<int> numbers_;
  std::vector<std::vector<const PLpgSQL_nsitem*>> spelt_variables_;  ///< By statement.
  PLpgSQL_execstate state_{};
};

}  // namespace

std::unique_ptr<Body> compile_plpgsql(const Subject& subject, Oid sample_type) {
  return std::make_unique<PlpgsqlBody>(subject.routine, subject.text, sample_type);
}

}  // namespace naming::pg
