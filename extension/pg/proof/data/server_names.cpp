#include "pg/proof/data/server_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "pg/proof/checker/lookups.hpp"

extern "C" {
#include "access/transam.h"
#include "utils/lsyscache.h"
}

namespace naming::pg::flow {
namespace {

constexpr const char* find_by_oid = "find the object by its OID, as with 'name'::regclass";
constexpr const char* test_sqlstate = "test SQLSTATE";
constexpr Kinds type_kinds = only(Referent::type) | only(Referent::relation);

/// How the names of catalog columns start or end that hold what is never renamed: roles, databases and so on.
constexpr std::array never_renamed{"rol",           "roles",        "role_name",
                                   "usename",       "_user",        "dat",
                                   "catalog",       "catalog_name", "owner",
                                   "grant",         "extname",      "lanname",
                                   "amname",        "enumlab",      "slot",
                                   "pubname",       "subname",      "spc",
                                   "tablespace",    "plugin",       "coll",
                                   "opr",           "opc",          "opf",
                                   "srv",           "fdw",          "foreign_server_name",
                                   "foreign_data",  "evt",          "cfgname",
                                   "dictname",      "gro",          "parameter_name",
                                   "character_set", "authorization"};

/// Columns of another type than `name` that hold SQL or a setting.
constexpr std::array hold_definitions{"definition",
                                      "indexdef",
                                      "prosrc",
                                      "qual",
                                      "with_check",
                                      "column_default",
                                      "view_definition",
                                      "check_clause",
                                      "domain_default",
                                      "routine_definition",
                                      "action_statement",
                                      "action_condition",
                                      "generation_expression",
                                      "proconfig",
                                      "setconfig",
                                      "tgargs",
                                      "typdefault",
                                      "rowfilter",
                                      "exprs",
                                      "expr",
                                      "objname",
                                      "parameter_default"};

struct KindOfColumn {
  const char* part;
  Kinds kinds;
};

/// The first part that a column's name has says what it names.
constexpr std::array kinds_of_columns{
    KindOfColumn{"column", only(Referent::column)},
    KindOfColumn{"attname", only(Referent::column)},
    KindOfColumn{"attribute_name", only(Referent::column)},
    KindOfColumn{"table", only(Referent::relation) | only(Referent::constraint)},
    KindOfColumn{"relname", only(Referent::relation) | only(Referent::constraint)},
    KindOfColumn{"index", only(Referent::relation) | only(Referent::constraint)},
    KindOfColumn{"view", only(Referent::relation)},
    KindOfColumn{"sequence", only(Referent::relation)},
    KindOfColumn{"conname", only(Referent::constraint)},
    KindOfColumn{"constraint", only(Referent::constraint)},
    KindOfColumn{"proname", only(Referent::routine)},
    KindOfColumn{"funcname", only(Referent::routine)},
    KindOfColumn{"routine", only(Referent::routine)},
    KindOfColumn{"typname", type_kinds},
    KindOfColumn{"udt", type_kinds},
    KindOfColumn{"domain", type_kinds},
    KindOfColumn{"tgname", only(Referent::trigger)},
    KindOfColumn{"trigger", only(Referent::trigger)},
    KindOfColumn{"pol", only(Referent::other)},
    KindOfColumn{"rule", only(Referent::other)},
};

bool has_within(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether errors of this SQLSTATE, or class of them, always have a name in their text.
bool always_has_name(int code) { return ERRCODE_TO_CATEGORY(code) == ERRCODE_INTEGRITY_CONSTRAINT_VIOLATION; }

/// Whether they have only the names that a RAISE has put there.
bool has_no_name(int code) {
  return ERRCODE_TO_CATEGORY(code) == ERRCODE_PLPGSQL_ERROR || code == ERRCODE_DIVISION_BY_ZERO ||
         code == ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE;
}

void add_change(const Object& object, const Renames& renames, Source& source) {
  if (renames.is_renamed(object)) source.changes.insert({object.name, renames.name_of(object)});
}

void add_schema_change(const Object& object, const Renames& renames, Source& source) {
  if (object.schema == nullptr) return;
  const std::string& after = renames.name_of(*renames.schema_of(object));
  if (after != object.schema->name) source.changes.insert({object.schema->name, after});
}

void add_qualified_change(const Object& object, const Renames& renames, Source& source) {
  add_schema_change(object, renames, source);
  add_change(object, renames, source);
  if (object.schema != nullptr && renames.is_moved(object))
    source.changes.insert({object.name, renames.name_of(object)});
}

}  // namespace

std::optional<Source> catalog_column(const std::string& column, Oid type) {
  Source source{.origin = "reads names from a catalog",
                .remedy = find_by_oid,
                .noun = column,
                .is_catalog_column = true};
  if (innermost_type(type) != NAMEOID) {
    const bool is_query = column == "query" || column == "statement";
    if (!is_query && std::ranges::find(hold_definitions, column) == hold_definitions.end())
      return std::nullopt;
    source.wording = is_query ? Wording::message : Wording::definition;
    if (is_query) source.leaving = Leaving::nothing;  // It is the text of a client.
    source.kinds = all_kinds;
    return source;
  }
  if ((has_within(column, "schema") && column != "schema_owner") || has_within(column, "nsp")) {
    source.kinds = only(Referent::schema);
    return source;
  }
  const auto is_other = [&](const char* part) { return column.starts_with(part) || column.ends_with(part); };
  // The views of available extensions call their column just "name".
  if (column == "name" || column == "requires" || std::ranges::any_of(never_renamed, is_other))
    return std::nullopt;
  const auto* known = std::ranges::find_if(
      kinds_of_columns, [&](const KindOfColumn& each) { return has_within(column, each.part); });
  source.kinds = known != kinds_of_columns.end() ? known->kinds : all_kinds & ~only(Referent::schema);
  return source;
}

std::optional<Source> catalog_function(const std::string& function, const std::string& column) {
  if (column == "object_type" || column == "command_tag" || column == "type") return std::nullopt;
  Source source{fmt::format("gets names from {}()", function), find_by_oid, Wording::definition, all_kinds};
  if (!column.empty()) source.noun = column;
  if (function.starts_with("current_schema") || column.starts_with("schema")) {
    source.wording = Wording::bare;
    source.kinds = only(Referent::schema);
  } else if (function == "current_setting") {
    source.origin = "reads the setting search_path";
    source.remedy = "use a SET clause on the routine";
    source.wording = Wording::spelt;
    source.kinds = only(Referent::schema);
  } else if (function == "format_type" || function == "oidvectortypes") {
    source.wording = Wording::spelt;
    source.kinds = type_kinds | only(Referent::schema);
  } else if (function == "current_query" || function.starts_with("pg_stat_get_")) {
    source.wording = Wording::message;
    source.leaving = Leaving::nothing;
  } else if (column.ends_with("identity") || column == "name") {
    source.wording = Wording::spelt;
    source.is_identity = column != "name";
  } else if (column.ends_with("_name") || column.ends_with("_names")) {
    source.wording = Wording::bare;
  }
  return source;
}

std::optional<Source> trigger_datum(PLpgSQL_promise_type promise, const Routine& routine,
                                    const RenameContext& rename) {
  Source source{.remedy = "compare TG_RELID with 'name'::regclass"};
  if (promise == PLPGSQL_PROMISE_TG_TABLE_NAME) source.origin = "reads TG_TABLE_NAME";
  if (promise == PLPGSQL_PROMISE_TG_TABLE_SCHEMA) source.origin = "reads TG_TABLE_SCHEMA";
  if (promise == PLPGSQL_PROMISE_TG_NAME)
    source = {"reads TG_NAME", "tell the triggers apart by an argument"};
  if (source.origin.empty() && promise != PLPGSQL_PROMISE_TG_RELID) return std::nullopt;
  const Renames& renames = rename.renames();
  for (const CallingTrigger& caller : routine.triggers) {
    const Object* object = promise == PLPGSQL_PROMISE_TG_NAME
                               ? rename.snapshot().find(OidClass::trigger, caller.trigger)
                               : rename.snapshot().find(OidClass::relation, caller.table);
    if (object == nullptr) continue;
    if (promise == PLPGSQL_PROMISE_TG_RELID) {
      add_qualified_change(*object, renames, source);
    } else if (promise == PLPGSQL_PROMISE_TG_TABLE_SCHEMA) {
      add_schema_change(*object, renames, source);
    } else {
      add_change(*object, renames, source);
    }
  }
  return source;
}

Source trigger_argument(const CallingTrigger& trigger, const TriggerArgument& argument,
                        const RenameContext& rename) {
  const Object* object = rename.snapshot().find(OidClass::trigger, trigger.trigger);
  Source source{object != nullptr ? "reads an argument of trigger " + spell(*object) : "reads TG_ARGV",
                "use the argument only as a name, as with format('%I')"};
  if (argument.text == argument.new_text) return source;
  source.changes = {{argument.text, argument.new_text}};
  if (argument.form == ArgumentForm::column) source.kinds = only(Referent::column);
  if (argument.form == ArgumentForm::spelt) source.wording = Wording::spelt;
  if (argument.form == ArgumentForm::other) source.wording = Wording::definition;
  return source;
}

std::optional<std::string> changing_trigger_data(const Routine& routine, const RenameContext& rename) {
  for (const CallingTrigger& caller : routine.triggers) {
    const Object* table = rename.snapshot().find(OidClass::relation, caller.table);
    if (table == nullptr) continue;
    if (rename.renames().changes(*table)) return "the name of " + spell(*table);
    if (rename.renames().has_renamed_column(*table)) return "the names of the columns of " + spell(*table);
    const Object* trigger = rename.snapshot().find(OidClass::trigger, caller.trigger);
    if (trigger != nullptr && rename.renames().is_renamed(*trigger)) return "the name of " + spell(*trigger);
  }
  return std::nullopt;
}

std::optional<Source> error_field(std::optional<PLpgSQL_getdiag_kind> item, const Handler& handler) {
  Source source{"reads a name that may change with GET STACKED DIAGNOSTICS", test_sqlstate};
  if (item == PLPGSQL_GETDIAG_COLUMN_NAME) source.kinds = only(Referent::column);
  if (item == PLPGSQL_GETDIAG_CONSTRAINT_NAME)
    source.kinds =
        only(Referent::constraint) | only(Referent::relation);  // A unique index has no constraint.
  if (item == PLPGSQL_GETDIAG_DATATYPE_NAME) source.kinds = only(Referent::type);
  if (item == PLPGSQL_GETDIAG_TABLE_NAME) source.kinds = only(Referent::relation);
  if (item == PLPGSQL_GETDIAG_SCHEMA_NAME) source.kinds = only(Referent::schema);
  if (source.kinds != 0) return source;

  source.wording = Wording::message;
  source.kinds = all_kinds;
  source.leaving = Leaving::warning;
  if (item && (*item == PLPGSQL_GETDIAG_CONTEXT || *item == PLPGSQL_GETDIAG_ERROR_CONTEXT)) {
    source.origin = "reads the call stack with GET DIAGNOSTICS";
    source.remedy = "let the caller say who it is, by an argument or a setting";
    return source;
  }
  if (item && item != PLPGSQL_GETDIAG_MESSAGE_TEXT && item != PLPGSQL_GETDIAG_ERROR_DETAIL &&
      item != PLPGSQL_GETDIAG_ERROR_HINT) {
    return std::nullopt;
  }
  source.origin = item ? "reads the text of an error with GET STACKED DIAGNOSTICS" : "uses SQLERRM";
  const auto catches_only = [&](bool (*test)(int)) {
    return !handler.caught.empty() && std::ranges::all_of(handler.caught, test);
  };
  if (catches_only(has_no_name)) source.kinds = 0;
  if (source.kinds == 0 || !handler.guards_writes || item == PLPGSQL_GETDIAG_ERROR_HINT) {
    source.leaving = Leaving::warning_if_raised;
  } else if (catches_only(always_has_name)) {
    source.leaving = Leaving::error;
  }
  return source;
}

void add_spelling_changes(Oid type, Oid object, const RenameContext& rename, Source& source) {
  const std::optional<OidClass> oid_class = class_named_by(type);
  if (!oid_class) {
    // A text search configuration or the like, which only its schema can rename.
    if (object >= FirstNormalObjectId) source.kinds |= only(Referent::schema);
    return;
  }
  const Object* found = rename.snapshot().find(*oid_class, object);
  if (found == nullptr && type == REGTYPEOID && object >= FirstNormalObjectId) {
    found = rename.snapshot().find(*oid_class, guard([&] { return get_element_type(object); }));
  }
  if (found == nullptr) return;
  add_qualified_change(*found, rename.renames(), source);
  for (const TypeReference& argument : found->arguments) {
    if (type == REGPROCEDUREOID && argument.object != nullptr)
      add_qualified_change(*argument.object, rename.renames(), source);
  }
}

}  // namespace naming::pg::flow
