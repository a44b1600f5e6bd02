#include "pg/proof/checker/references.hpp"

#include <algorithm>

#include "pg/proof/checker/lookups.hpp"
#include "pg/proof/checker/tokens.hpp"

extern "C" {
#include "access/transam.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

/// The kinds of expression whose type may have been written, or whose fields may have been.
bool may_name_its_type(const Node* node) {
  return IsA(node, Const) || IsA(node, Param) || IsA(node, Var) || IsA(node, FuncExpr) ||
         IsA(node, RelabelType) || IsA(node, CoerceViaIO) || IsA(node, CoerceToDomain) ||
         IsA(node, RowExpr) || IsA(node, ArrayExpr) || IsA(node, ArrayCoerceExpr) ||
         IsA(node, ConvertRowtypeExpr) || IsA(node, FieldSelect) || IsA(node, FieldStore);
}

}  // namespace

std::vector<Reference> references_at(const LocatedNode& located, const Analysis& sql) {
  Node* node = located.node;
  std::vector<Reference> references;
  const auto add = [&](OidClass oid_class, Oid oid, int column = 0, bool is_in_string = false) {
    if (!OidIsValid(oid) && !is_in_string) return;
    references.push_back({oid_class, oid, column, guard([&] { return exprLocation(node); }), is_in_string});
  };
  if (may_name_its_type(node)) add(OidClass::type, type_of(node));
  if (const auto* entry = NAMING_NODE_AS(RangeTblEntry, node)) add(OidClass::relation, entry->relid);
  if (const auto* call = NAMING_NODE_AS(FuncExpr, node)) add(OidClass::routine, call->funcid);
  if (const auto* call = NAMING_NODE_AS(Aggref, node)) add(OidClass::routine, call->aggfnoid);
  if (const auto* call = NAMING_NODE_AS(WindowFunc, node)) add(OidClass::routine, call->winfnoid);
  if (const auto* upsert = NAMING_NODE_AS(OnConflictExpr, node))
    add(OidClass::constraint, upsert->constraint);
  if (const auto* function = NAMING_NODE_AS(RangeTblFunction, node)) {
    for (int i = 0; i < list_length(function->funccoltypes); ++i)
      add(OidClass::type, list_nth_oid(function->funccoltypes, i));
  }
  if (const auto* var = NAMING_NODE_AS(Var, node)) {
    const ColumnId column = source_of(*var, var->varattno, located.scope).stored;
    add(OidClass::relation, column.relation, column.number);
  }
  if (const auto* field = NAMING_NODE_AS(FieldSelect, node))
    add(OidClass::relation, relation_of_type(type_of(reinterpret_cast<Node*>(field->arg))), field->fieldnum);
  const auto* constant = NAMING_NODE_AS(Const, node);
  if (constant != nullptr && !constant->constisnull && may_hold_names(constant->consttype)) {
    const std::optional<OidClass> named = class_named_by(constant->consttype);
    add(named.value_or(OidClass::other), named ? DatumGetObjectId(constant->constvalue) : InvalidOid, 0,
        true);
  }
  if (const std::optional<Lookup> lookup = as_lookup(node))
    add(lookup->oid_class, lookup->is_constant ? look_up(node, *lookup, sql.server_text) : InvalidOid, 0,
        true);
  return references;
}

void ReferenceObserver::see_statement(const StatementContext& context) {
  const Oid type = context.statement.declared_type;
  if (OidIsValid(type)) see_reference(context, nullptr, {OidClass::type, type});
  for (const int datum : context.statement.datums) {
    const ColumnId column = context.use_of(datum).origin();
    if (OidIsValid(column.relation))
      see_reference(context, nullptr, {OidClass::relation, column.relation, column.number});
  }
}

void ReferenceObserver::see_sql(const StatementContext& context, const Analysis& sql) {
  for (const Command& command : sql.commands) {
    for (const Reference& reference : command.references) see_reference(context, &sql, reference);
  }
  for (const LocatedNode* located : sql.nodes) {
    for (const Reference& reference : references_at(*located, sql)) see_reference(context, &sql, reference);
  }
}

void ReferenceObserver::see_executed(const StatementContext& context, const Analysis* sql) {
  if (sql != nullptr) see_sql(context, *sql);
}

// The trees show what each name is bound to now. They do not show a name that the analyser drops, such as the
// schema of a collation or the column in `"Orders"."Id"%TYPE`, nor that a new name will capture a name in the
// text. So a text is also affected if the scanner finds an old or a new name in it. A NATURAL join counts
// too, since under another search_path its tables may be others.
void ImpactCheck::see_spelling(const std::string& text) {
  const std::set<std::string> names = names_spelt_in(text);
  is_affected_ = is_affected_ || names.contains("natural") || std::ranges::any_of(names, is_old_or_new_);
}

void ImpactCheck::see_body(const Subject& subject, const Body& /*body*/) {
  is_affected_ = !subject.shared_tables.empty();
  see_spelling(subject.text);
}

void ImpactCheck::see_sql(const StatementContext& context, const Analysis& sql) {
  is_affected_ = is_affected_ || !sql.commands.empty() || context.triggers.has_values();
  if (!is_affected_) ReferenceObserver::see_sql(context, sql);
}

void ImpactCheck::see_executed(const StatementContext& context, const Analysis* sql) {
  is_affected_ = is_affected_ || sql == nullptr;
  if (is_affected_) return;
  see_spelling(sql->text);
  see_sql(context, *sql);
}

void ImpactCheck::see_reference(const StatementContext& /*context*/, const Analysis* /*sql*/,
                                const Reference& reference) {
  is_affected_ =
      is_affected_ || reference.is_in_string || changes(reference.oid_class, reference.oid) ||
      (reference.oid_class == OidClass::type && changes(OidClass::type, innermost_type(reference.oid)));
}

/// A relation counts if any of its columns is renamed, since `*` and NATURAL use columns without naming them.
bool ImpactCheck::changes(OidClass oid_class, Oid oid) const {
  const Object* object = snapshot_.find(oid_class, oid);
  return object != nullptr && (renames_.changes(*object) || renames_.has_renamed_column(*object) ||
                               (object->form == Form::enumeration && renames_.new_labels().contains(oid)));
}

bool ImpactCheck::is_affected(const BodyDigest& digest) const {
  return is_affected_ || !is_fully_read(digest);
}

}  // namespace naming::pg
