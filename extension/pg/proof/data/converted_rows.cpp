// Rows whose column names become keys of a document, or elements of XML.

#include <fmt/core.h>

#include <algorithm>

#include "core/rename/refusal_words.hpp"
#include "core/sql/quoting.hpp"
#include "pg/proof/checker/row_keys.hpp"
#include "pg/proof/data/tree_reader.hpp"

extern "C" {
#include "access/transam.h"
}

namespace naming::pg::flow {
namespace {

constexpr const char* spell_keys_out =
    "spell the keys out, as with jsonb_build_object() or a subquery that gives each column an alias";

const Object* renamed_column(const RowKey& key, const TreeContext& context, const RenameContext& rename) {
  // A stored query keeps the names that it gave its own columns.
  if (context.sql == nullptr && !key.is_of_type) return nullptr;
  const ColumnId origin = context.scratch != nullptr ? context.scratch->origin_of(key.origin) : key.origin;
  const Object* column = rename.snapshot().find_column(origin.relation, origin.number);
  return column != nullptr && column->name == key.name && rename.renames().is_renamed(*column) ? column
                                                                                               : nullptr;
}

/// The new name of a key that a query took from a function or type. The checker compares that only where it
/// sees the query's row converted, and not in a table that is made from it, or in another routine.
std::optional<std::string> uncompared_new_name(const RowKey& key, const TreeContext& context,
                                               const RenameContext& rename, bool is_passed_on) {
  if (context.sql == nullptr || context.scratch == nullptr || !(key.is_of_type || is_passed_on))
    return std::nullopt;
  const ColumnId origin = context.scratch->origin_of(key.origin);
  if (OidIsValid(origin.relation)) return std::nullopt;
  std::string name = rename.inherited_name(origin.relation, origin.number, key.name);
  return name != key.name ? std::optional(std::move(name)) : std::nullopt;
}

/// A record with a field of the sample type, as unnest() gives, may really be a polymorphic argument's row.
bool may_be_polymorphic(Node* value, const TreeContext& context) {
  if (!context.has_sample_type) return false;
  if (innermost_type(type_of(value)) == first_sample_type) return true;
  const auto* variable = NAMING_NODE_AS(Param, value);
  if (variable == nullptr || variable->paramkind != PARAM_EXTERN || context.use_of == nullptr) return false;
  return std::ranges::any_of(context.use_of(variable->paramid).shapes, [](const Shape& shape) {
    return shape.type == RECORDOID &&
           std::ranges::count(shape.fields, first_sample_type, &RowField::type) > 0;
  });
}

}  // namespace

std::optional<Source> keys_of_row(Node* value, const QueryScope* scope, const TreeContext& context,
                                  const RenameContext& rename, const std::string& reader) {
  static const NameSources no_names;
  const KeySearch search{context.sql != nullptr ? context.sql->names : no_names, [&](const Param& parameter) {
                           const bool is_variable =
                               context.use_of != nullptr && parameter.paramkind == PARAM_EXTERN;
                           return is_variable ? context.use_of(parameter.paramid).shapes : Shapes{Shape{}};
                         }};
  const RowKeys found = keys_of(value, scope, search);
  Source source{.wording = Wording::keys, .noun = "the result", .is_nested = found.is_nested};
  std::string first;
  for (const RowKey& key : found.keys) {
    if (const auto name = uncompared_new_name(key, context, rename, !reader.empty())) {
      if (first.empty()) first = quote(key.name);
      source.changes.insert({key.name, *name, Referent::column});
    }
    const Object* column = renamed_column(key, context, rename);
    if (column == nullptr) continue;
    if (first.empty()) first = spell(*column);
    source.changes.insert({column->name, rename.renames().name_of(*column), Referent::column});
  }
  const bool is_polymorphic = may_be_polymorphic(value, context);
  if (is_polymorphic || found.is_incomplete) {
    source.kinds = only(Referent::column);
    source.is_nested = true;
    source.is_of_unknown_record = found.is_incomplete;
  } else if (first.empty()) {
    return std::nullopt;
  }

  if (!reader.empty()) {
    source.wording = Wording::definition;
    source.remedy = "pass a subquery that gives each column an alias";
    source.origin = fmt::format("passes a whole row to {}(), which can read {}", reader,
                                !first.empty() ? "the name of column " + first : "its columns' names");
    return source;
  }
  if (!found.is_incomplete && context.keys == KeyTreatment::kept) return std::nullopt;
  source.may_be_returned = !found.is_incomplete && context.keys == KeyTreatment::listed;
  source.remedy = spell_keys_out;
  if (!first.empty()) {
    source.origin = fmt::format("{}{}{}", refusal_words::converts_row, first, refusal_words::as_key);
  } else if (is_polymorphic) {
    source.origin =
        "converts a polymorphic argument, which may be a row with renamed columns, to or from JSON";
  } else {
    source.origin =
        "converts a record whose columns are only known when it runs, which makes their names keys";
  }
  return source;
}

std::optional<Source> elements_of_table(const FuncExpr& call, const std::string& function,
                                        const RenameContext& rename) {
  if (function.find("_to_xml") == std::string::npos) return std::nullopt;
  const bool has_schema = function.ends_with("xmlschema");
  const Kinds type_names = only(Referent::type) | only(Referent::relation) | only(Referent::schema);
  const auto* table = NAMING_NODE_AS(Const, static_cast<Node*>(linitial(call.args)));
  if (table != nullptr && table->consttype == REGCLASSOID && !table->constisnull) {
    const Oid oid = DatumGetObjectId(table->constvalue);
    if (oid < FirstNormalObjectId) {
      return Source{fmt::format("calls {}() on a system catalog, whose rows hold names", function),
                    "select the columns that you need", Wording::definition, all_kinds};
    }
    const Object* object = rename.snapshot().find(OidClass::relation, oid);
    const Renames& renames = rename.renames();
    // One that a routine creates is not in the snapshot, and may take its columns from any table.
    if (object != nullptr && !renames.changes(*object) && !renames.has_renamed_column(*object)) {
      const auto is_own_type = [](Oid type) { return type >= FirstNormalObjectId; };
      if (!has_schema || std::ranges::none_of(column_types(oid), is_own_type)) return std::nullopt;
      return Source{fmt::format("calls {}(), which writes the names of the columns' types", function),
                    "write the XML schema as a constant", Wording::definition, type_names};
    }
  }
  return Source{fmt::format("calls {}(), which makes XML elements of table and column names", function),
                "build the XML with xmlelement()", Wording::keys,
                only(Referent::column) | only(Referent::relation) | (has_schema ? type_names : 0)};
}

const Object* table_in_xml(const FuncExpr& call, const std::string& function, const RenameContext& rename) {
  if (function != "table_to_xml" && function != "table_to_xml_and_xmlschema") return nullptr;
  const auto* table = NAMING_NODE_AS(Const, static_cast<Node*>(linitial(call.args)));
  if (table == nullptr || table->constisnull) return nullptr;
  return rename.snapshot().find(OidClass::relation, DatumGetObjectId(table->constvalue));
}

}  // namespace naming::pg::flow
