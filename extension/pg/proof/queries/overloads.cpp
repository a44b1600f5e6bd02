#include "pg/proof/queries/overloads.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "core/guesser/query_tokens.hpp"
#include "core/guesser/sites.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/namespace.h"
#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
}

namespace naming::pg {
namespace {

/// What a call can give a routine. That of a procedure has its output parameters too.
struct CallableParameters {
  std::vector<std::string> names;  ///< Empty where there is none.
  std::size_t defaults = 0;
  bool is_variadic = false;
  bool is_polymorphic = false;

  bool takes(std::size_t count) const {
    return count + defaults >= names.size() && (count <= names.size() || is_variadic);
  }
};

CallableParameters parameters_of(const Object& routine, bool has_outputs) {
  HeapTuple tuple = routine_tuple(routine.oid);
  const auto& row = *reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
  Oid* types = nullptr;
  char** names = nullptr;
  char* modes = nullptr;
  const int count = guard([&] { return get_func_arg_info(tuple, &types, &names, &modes); });
  CallableParameters parameters{
      {}, static_cast<std::size_t>(row.pronargdefaults), OidIsValid(row.provariadic)};
  for (int i = 0; i < count; ++i) {
    const bool is_output = modes != nullptr && (modes[i] == PROARGMODE_OUT || modes[i] == PROARGMODE_TABLE);
    if (is_output && !has_outputs) continue;
    parameters.names.push_back(names != nullptr ? from_server(names[i]) : "");
    parameters.is_polymorphic |= guard([&] { return get_typtype(types[i]); }) == TYPTYPE_PSEUDO;
  }
  return parameters;
}

struct AnalysedCall {
  Oid routine = InvalidOid;
  int location = -1;
  std::vector<Node*> arguments;
  bool is_variadic = false;
  bool is_aggregate = false;
};

AnalysedCall as_analysed_call(Node* node) {
  if (const auto* call = NAMING_NODE_AS(WindowFunc, node))
    return {call->winfnoid, call->location, values_of_arguments(call->args), false, call->winagg};
  if (const auto* call = NAMING_NODE_AS(Aggref, node)) {
    const List* arguments = call->aggdirectargs != NIL ? call->aggdirectargs : call->args;
    return {call->aggfnoid, call->location, values_of_arguments(arguments), call->aggvariadic, true};
  }
  const auto* call = NAMING_NODE_AS(FuncExpr, node);
  if (call == nullptr || call->funcformat != COERCE_EXPLICIT_CALL) return {};
  return {call->funcid, call->location, values_of_arguments(call->args), call->funcvariadic};
}

/// The tokens of an argument's value.
struct WrittenArgument {
  std::size_t first = 0;
  std::size_t last = 0;
  bool is_named = false;
  bool is_variadic = false;
};

/// What is to be written round one argument.
struct ArgumentEdit {
  std::string before;
  std::string cast;
  std::string after;
};

class OverloadFinder {
 public:
  OverloadFinder(const OverloadSearch& search, const Analysis& sql, AnalysedText& text)
      : search_(search), renames_(search.rename.renames()), sql_(sql), text_(text) {}

  std::vector<NewOverload> run() {
    for (const LocatedNode* located : sql_.nodes) {
      const AnalysedCall call = as_analysed_call(located->node);
      if (call.location < 0 || !analysed_.insert(sql_.offset_of(call.location)).second) continue;
      const Object* routine = search_.rename.snapshot().find(OidClass::routine, call.routine);
      if (routine != nullptr) read_call(call, *routine, located->parent == nullptr);
    }
    if (!edits_.empty()) write_repeated_calls();
    return std::move(found_);
  }

 private:
  /// Few statements need them.
  const QueryTokens& tokens() { return tokens_ ? *tokens_ : tokens_.emplace(sql_.text); }

  void read_call(const AnalysedCall& call, const Object& routine, bool is_procedure) {
    const std::string& new_name = renames_.name_of(routine);
    std::vector<const Object*> rivals;
    for (const Object* other : search_.namesakes.afterwards(new_name)) {
      if (other->kind == Kind::routine && other->name != routine.name &&
          renames_.schema_of(*other) == renames_.schema_of(routine))
        rivals.push_back(other);
    }
    if (rivals.empty()) return;
    const std::size_t name = last_of_chain(tokens().at(sql_.offset_of(call.location)));
    // Otherwise it is written as a field of its one argument.
    const bool has_list = tokens()[name].value == routine.name && tokens()[name + 1].is_symbol("(");
    const std::vector<WrittenArgument> written =
        has_list ? arguments_after(name) : std::vector<WrittenArgument>(1);
    std::erase_if(rivals, [&](const Object* rival) {
      return !parameters_of(*rival, is_procedure).takes(written.size());
    });
    if (rivals.empty()) return;
    found_.push_back({routine.name, new_name, spell(*rivals.front())});
    if (!has_list) return;

    const CallableParameters own = parameters_of(routine, is_procedure);
    // Types do not tell apart two routines that differ only in parameters with defaults.
    bool needs_names = own.is_polymorphic || written.size() < own.names.size() ||
                       std::ranges::any_of(rivals, [&](const Object* rival) {
                         return parameters_of(*rival, is_procedure).names.size() > written.size();
                       });
    const bool is_qualified = name != tokens().at(sql_.offset_of(call.location));
    std::vector<Node*> values = call.arguments;
    std::vector<ArgumentEdit> edits(written.size());
    const auto* spread =
        call.is_variadic && !written.back().is_variadic ? NAMING_NODE_AS(ArrayExpr, values.back()) : nullptr;
    if (spread != nullptr) {
      values.pop_back();
      std::ranges::copy(elements<Node>(spread->elements), std::back_inserter(values));
      edits[written.size() - list_length(spread->elements)].before = "VARIADIC ARRAY[";
      edits.back().after = "]";
    }
    // A CALL has its arguments in another order, and those for output in a list of their own.
    if (is_procedure && IsA(sql_.trees.back(), List))
      std::ranges::copy(elements<Node>(castNode(List, sql_.trees.back())), std::back_inserter(values));
    for (Node* value : values) {
      // A row that gets its type from the parameter has no position of its own.
      const auto* row = NAMING_NODE_AS(RowExpr, value);
      Node* placed = row != nullptr && row->location < 0 ? reinterpret_cast<Node*>(row->args) : value;
      const int location = guard([&] { return exprLocation(placed); });
      const std::size_t token = location >= 0 ? tokens().at(sql_.offset_of(location)) : 0;
      const auto argument = std::ranges::lower_bound(written, token, {}, &WrittenArgument::last);
      if (argument == written.end() || token < argument->first || !lacks_type(value, *argument)) continue;
      const std::optional<std::string> cast =
          is_cut_by_cast(value) ? std::nullopt : cast_for(value, routine, is_qualified);
      edits[argument - written.begin()].cast = cast.value_or("");
      needs_names = needs_names || !cast;
    }
    if (needs_names && !own.is_variadic && !call.is_aggregate) add_names(own, written, edits);
    write(written, edits);
    edits_.emplace(words_of_call(name), std::move(edits));
  }

  /// Only the last arguments can have names.
  static void add_names(const CallableParameters& parameters, const std::vector<WrittenArgument>& written,
                        std::vector<ArgumentEdit>& edits) {
    for (std::size_t i = std::min(written.size(), parameters.names.size()); i-- > 0;) {
      if (written[i].is_named) continue;
      if (parameters.names[i].empty()) return;
      edits[i].before = quote_in_body(parameters.names[i]) + " => ";
    }
  }

  std::size_t last_of_chain(std::size_t token) {
    while (tokens()[token + 1].is_symbol(".")) token += 2;
    return token;
  }

  std::vector<WrittenArgument> arguments_after(std::size_t name) {
    const QueryTokens& all = tokens();
    const std::size_t end = all.after(name + 1) - 1;
    std::vector<WrittenArgument> arguments;
    for (std::size_t next = name + 2; next < end && !all[next].is_symbol("*"); ++next) {
      WrittenArgument& argument = arguments.emplace_back();
      argument.is_variadic = all[next].is_word("variadic");
      if (argument.is_variadic || all[next].is_word("distinct") || all[next].is_word("all")) ++next;
      argument.is_named = all[next + 1].is_symbol("=>") || all[next + 1].is_symbol(":=");
      argument.first = next += argument.is_named ? 2 : 0;
      const auto starts_order = [&] { return all[next].is_word("order") && all[next + 1].is_word("by"); };
      while (next < end && !all[next].is_symbol(",") && !starts_order()) next = all.after(next);
      argument.last = next - 1;
      if (starts_order()) break;
    }
    return arguments;
  }

  /// Whether the value has its type only because the parameter has it.
  bool lacks_type(Node* value, const WrittenArgument& argument) {
    while (const auto* collate = NAMING_NODE_AS(CollateExpr, value))
      value = reinterpret_cast<Node*>(collate->arg);
    const Oid type = type_of(value);
    if (guard([&] { return get_typtype(type); }) == TYPTYPE_PSEUDO) return false;
    if (guard([&] { return strip_implicit_coercions(value); }) != value) return true;
    if (const auto* row = NAMING_NODE_AS(RowExpr, value)) return row->row_format == COERCE_IMPLICIT_CAST;
    std::size_t first = argument.first;
    while (tokens()[first].is_symbol("(")) ++first;
    for (std::size_t i = first + 1; i <= argument.last && !tokens()[i].is_word("collate"); ++i) {
      if (!tokens()[i].is_symbol(")")) return false;
    }
    if (const auto* parameter = NAMING_NODE_AS(Param, value))
      return search_.infers_parameters || parameter->paramkind != PARAM_EXTERN;
    return tokens()[first].kind == TokenKind::string || tokens()[first].is_word("null");
  }

  /// A cast to a domain over varchar(3) cuts a longer text, where an argument raises an error. So does a cast
  /// of ROW(…) to a type with such a field.
  static bool is_cut_by_cast(Node* value) {
    const auto has_length = [](const RowField& field) {
      int32 modifier = field.modifier;
      const Oid base = innermost_type(guard([&] { return getBaseTypeAndTypmod(field.type, &modifier); }));
      return modifier >= 0 &&
             (base == VARCHAROID || base == BPCHAROID || base == BITOID || base == VARBITOID);
    };
    if (!IsA(value, RowExpr)) return has_length({.type = type_of(value)});
    return std::ranges::any_of(shape_of_value(value).fields, [&](const RowField& field) {
      return !field.name.empty() && has_length(field);
    });
  }

  /// A cast of ARRAY[…] goes to its elements, so the array first gets the type that it has already.
  std::optional<std::string> cast_for(Node* value, const Object& routine, bool is_qualified) const {
    Node* inner = guard([&] { return strip_implicit_coercions(value); });
    std::vector<Oid> types{type_of(value)};
    if (IsA(inner, ArrayExpr)) types.insert(types.begin(), type_of(inner));
    std::string cast;
    for (const Oid type : types) {
      const std::optional<std::string> name = new_type_name(type, routine, is_qualified);
      if (!name) return std::nullopt;
      cast += "::" + *name;
    }
    return cast;
  }

  /// The name must work wherever the call of `routine` does: under any search path that finds the routine,
  /// and for any role that may use its schema. Nothing is returned if there is no such name.
  std::optional<std::string> new_type_name(Oid type, const Object& routine, bool is_qualified) const {
    const SchemaSnapshot& snapshot = search_.rename.snapshot();
    const Oid element = guard([&] { return get_element_type(type); });
    const Oid base = OidIsValid(element) ? element : type;
    const auto* row = reinterpret_cast<Form_pg_type>(
        guard([&] { return GETSTRUCT(SearchSysCacheCopy1(TYPEOID, ObjectIdGetDatum(base))); }));
    const Object* object = snapshot.find(OidClass::type, base);
    const Object* schema =
        object != nullptr ? renames_.schema_of(*object) : snapshot.find(OidClass::schema, row->typnamespace);
    if (schema == nullptr) return from_server(guard([&] { return format_type_with_typemod(type, -1); }));
    const bool is_beside_routine = schema == renames_.schema_of(routine);
    if (!is_beside_routine && !is_open_to_all(*schema)) return std::nullopt;
    const std::string name =
        object != nullptr ? renames_.name_of(*object) : from_server(NameStr(row->typname));
    const bool needs_schema =
        is_qualified || !is_beside_routine || (object != nullptr && renames_.is_moved(*object)) ||
        snapshot.built_in_types.contains(name) || !guard([&] { return TypeIsVisible(type); });
    return (needs_schema ? quote_in_body(renames_.name_of(*schema)) + "." : "") + quote_in_body(name) +
           (OidIsValid(element) ? "[]" : "");
  }

  static bool is_open_to_all(const Object& schema) {
    return guard([&] {
      const Datum everyone = DirectFunctionCall1(namein, CStringGetDatum("public"));
      return DatumGetBool(DirectFunctionCall3(has_schema_privilege_name_id, everyone,
                                              ObjectIdGetDatum(schema.oid), CStringGetTextDatum("USAGE")));
    });
  }

  /// Whether `::` after the argument would apply to all of it. In computed SQL, 0 stands for any number, and
  /// so for one with a sign.
  bool is_one_operand(const WrittenArgument& argument) {
    const QueryTokens& all = tokens();
    if (all[argument.first].value == "0") return false;
    std::size_t next =
        all.after(all[argument.first].is_name() ? last_of_chain(argument.first) : argument.first);
    if (all[argument.first].is_name() && (all[next].is_symbol("(") || all[next].is_symbol("[")))
      next = all.after(next);
    return next > argument.last;
  }

  void write(const std::vector<WrittenArgument>& written, const std::vector<ArgumentEdit>& edits) {
    for (std::size_t i = 0; i < std::min(written.size(), edits.size()); ++i) {
      const bool needs_brackets = !edits[i].cast.empty() && !is_one_operand(written[i]);
      const std::string before = edits[i].before + (needs_brackets ? "(" : "");
      const std::string after = (needs_brackets ? ")" : "") + edits[i].cast + edits[i].after;
      const std::size_t begin = tokens()[written[i].first].begin;
      const std::size_t end = tokens()[written[i].last].end;
      if (!before.empty()) add_once(text_.before_arguments, {begin, begin, before});
      if (!after.empty()) add_once(text_.after_arguments, {end, end, after});
    }
  }

  /// Without qualifiers, which a repetition may lack.
  std::vector<std::string> words_of_call(std::size_t name) {
    std::vector<std::string> words;
    for (std::size_t i = name; i < tokens().after(name + 1); ++i)
      words.push_back(tokens()[i = last_of_chain(i)].value);
    return words;
  }

  /// The analyser drops a call that GROUP BY or ORDER BY repeats.
  void write_repeated_calls() {
    const QueryTokens& all = tokens();
    for (std::size_t first = 1; first < all.size(); first = last_of_chain(first) + 1) {
      const std::size_t name = last_of_chain(first);
      if (std::ranges::count(found_, all[name].value, &NewOverload::old_name) == 0 ||
          !all[name + 1].is_symbol("(") || analysed_.contains(all[first].begin) ||
          all[first - 1].is_word("into") || all[first - 1].is_word("on"))
        continue;
      if (const auto twin = edits_.find(words_of_call(name)); twin != edits_.end())
        write(arguments_after(name), twin->second);
    }
  }

  const OverloadSearch& search_;
  const Renames& renames_;
  const Analysis& sql_;
  AnalysedText& text_;
  std::optional<QueryTokens> tokens_;
  std::set<std::size_t> analysed_;                                       ///< The offsets of all calls.
  std::map<std::vector<std::string>, std::vector<ArgumentEdit>> edits_;  ///< By the words of the call.
  std::vector<NewOverload> found_;
};

}  // namespace

std::vector<NewOverload> settle_overloads(const OverloadSearch& search, const Analysis& sql,
                                          AnalysedText& text) {
  return OverloadFinder(search, sql, text).run();
}

}  // namespace naming::pg
