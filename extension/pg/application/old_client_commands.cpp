// The server finds the faults of a utility statement only as it runs it, so these are judged from their parse
// trees. The checker has looked their names up, and blanked those that it found.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/sql/lexer.hpp"
#include "core/sql/quoting.hpp"
#include "pg/application/old_client_notes.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/namespace.h"
#include "catalog/pg_trigger.h"
#include "tcop/utility.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

/// What a command does when it meets a view in place of a table.
enum class OnView { works, fails, skips, changes_view, copies_view };

OnView effect_on_view(Node* node) {
  if (IsA(node, LockStmt) || IsA(node, CreateTableAsStmt)) return OnView::works;
  if (IsA(node, VacuumStmt)) return OnView::skips;
  if (IsA(node, ViewStmt) || IsA(node, GrantStmt) || IsA(node, RenameStmt) || IsA(node, RuleStmt) ||
      IsA(node, AlterObjectSchemaStmt))
    return OnView::changes_view;
  if (const auto* comment = NAMING_NODE_AS(CommentStmt, node))
    return comment->objtype == OBJECT_VIEW || comment->objtype == OBJECT_COLUMN ? OnView::changes_view
                                                                                : OnView::fails;
  if (const auto* drop = NAMING_NODE_AS(DropStmt, node)) {
    const bool is_part = drop->removeType == OBJECT_TRIGGER || drop->removeType == OBJECT_POLICY ||
                         drop->removeType == OBJECT_RULE;
    if (is_part && drop->missing_ok) return OnView::skips;
    return drop->removeType == OBJECT_VIEW ? OnView::changes_view : OnView::fails;
  }
  if (const auto* trigger = NAMING_NODE_AS(CreateTrigStmt, node))
    return trigger->row && trigger->timing != TRIGGER_TYPE_INSTEAD ? OnView::fails : OnView::changes_view;
  if (const auto* alter = NAMING_NODE_AS(AlterTableStmt, node)) {
    const bool suits_views = std::ranges::all_of(elements<AlterTableCmd>(alter->cmds), [](const auto* part) {
      return part->subtype == AT_ColumnDefault || part->subtype == AT_ChangeOwner;
    });
    return suits_views ? OnView::changes_view : OnView::fails;
  }
  return OnView::fails;
}

/// The relations that a command cannot do without, where the checker leaves them or has not found them.
std::vector<RangeVar*> needed_relations(Node* node) {
  if (const auto* truncate = NAMING_NODE_AS(TruncateStmt, node))
    return elements<RangeVar>(truncate->relations);
  if (const auto* lock = NAMING_NODE_AS(LockStmt, node)) return elements<RangeVar>(lock->relations);
  if (const auto* create = NAMING_NODE_AS(CreateStatsStmt, node))
    return elements<RangeVar>(create->relations);
  std::vector<RangeVar*> relations;
  if (const auto* vacuum = NAMING_NODE_AS(VacuumStmt, node)) {
    for (const auto* table : elements<VacuumRelation>(vacuum->rels)) relations.push_back(table->relation);
  }
  if (const auto* copy = NAMING_NODE_AS(CopyStmt, node)) relations = {copy->relation};
  if (const auto* refresh = NAMING_NODE_AS(RefreshMatViewStmt, node)) relations = {refresh->relation};
  if (const auto* reindex = NAMING_NODE_AS(ReindexStmt, node)) relations = {reindex->relation};
  if (const auto* cluster = NAMING_NODE_AS(ClusterStmt, node)) relations = {cluster->relation};
  if (const auto* index = NAMING_NODE_AS(IndexStmt, node)) relations = {index->relation};
  if (const auto* trigger = NAMING_NODE_AS(CreateTrigStmt, node)) relations = {trigger->relation};
  if (const auto* policy = NAMING_NODE_AS(CreatePolicyStmt, node)) relations = {policy->table};
  if (const auto* policy = NAMING_NODE_AS(AlterPolicyStmt, node)) relations = {policy->table};
  if (const auto* rule = NAMING_NODE_AS(RuleStmt, node)) relations = {rule->relation};
  if (const auto* rename = NAMING_NODE_AS(RenameStmt, node); rename != nullptr && !rename->missing_ok)
    relations = {rename->relation};
  if (const auto* move = NAMING_NODE_AS(AlterObjectSchemaStmt, node); move != nullptr && !move->missing_ok)
    relations = {move->relation};
  if (const auto* alter = NAMING_NODE_AS(AlterTableStmt, node); alter != nullptr && !alter->missing_ok)
    relations = {alter->relation};
  std::erase_if(relations,
                [](RangeVar* relation) { return relation == nullptr || !IsA(relation, RangeVar); });
  return relations;
}

/// Whether the command goes on without a name that it does not find: it has IF EXISTS, or defines the name.
bool does_without(const Command& command, const AbsentName& absent) {
  Node* node = command.tree;
  if (command.created && command.created->name == absent.name) return true;
  if (const auto* drop = NAMING_NODE_AS(DropStmt, node)) return drop->missing_ok;
  if (IsA(node, IndexStmt) || IsA(node, CreateTrigStmt)) return absent.kind != Kind::column;
  const auto* alter = NAMING_NODE_AS(AlterTableStmt, node);
  return alter != nullptr &&
         (alter->missing_ok || std::ranges::any_of(elements<AlterTableCmd>(alter->cmds),
                                                   [](const auto* part) { return part->missing_ok; }));
}

class CommandNoter {
 public:
  CommandNoter(const Command& command, const ScratchTables& scratch, ClientNotes& notes)
      : command_(command),
        node_(command.tree),
        scratch_(scratch),
        notes_(notes),
        key_("command at " + std::to_string(command.offset)),
        tag_(guard([&] { return CreateCommandName(node_); })) {}

  void note_all() {
    for (const RangeVar* relation : needed_relations(node_)) note_needed(*relation);
    for (const AbsentName& absent : command_.absent_names) note_absent(absent);
    for (const Reference& reference : command_.references) note_reference(reference);
    if (command_.created) note_created(*command_.created);
    if (const auto* copy = NAMING_NODE_AS(CopyStmt, node_)) note_copy(*copy);
    if (const auto* block = NAMING_NODE_AS(DoStmt, node_)) return note_block(*block);
    if (command_.references.empty() && command_.absent_names.empty() && !command_.is_resolved) note_words();
  }

 private:
  void note_needed(const RangeVar& relation) {
    if (*relation.relname == '\0') return;
    const Oid oid = guard([&] { return RangeVarGetRelid(&relation, NoLock, true); });
    if (OidIsValid(oid)) return note_reference({OidClass::relation, oid});
    const std::string schema = relation.schemaname != nullptr ? from_server(relation.schemaname) : "";
    notes_.fail(fmt::format("relation \"{}{}{}\" does not exist", schema, schema.empty() ? "" : ".",
                            from_server(relation.relname)));
  }

  void note_absent(const AbsentName& absent) {
    const std::string what = fmt::format(
        "{} \"{}\"", absent.kind == Kind::table ? "relation" : to_string(absent.kind), absent.name);
    const std::string key = notes_.place + key_ + ' ' + what;
    if (does_without(command_, absent)) {
      notes_.reading.changes[key] = fmt::format("{} no longer finds {}", tag_, what);
    } else if (!IsA(node_, AlterTableStmt) && !IsA(node_, CreateStmt)) {
      notes_.fail(what + " does not exist");
    } else {
      // The command may define the name, and then it was absent before the run too.
      notes_.reading.faults[key] = what + " does not exist";
    }
  }

  void note_reference(const Reference& reference) {
    const StandInCatalog& stand_ins = notes_.stand_ins;
    if (reference.oid_class == OidClass::relation && stand_ins.is_view(reference.oid))
      return note_view(reference.oid);
    const bool is_target = IsA(node_, DropStmt) || IsA(node_, CommentStmt) || IsA(node_, GrantStmt);
    if (is_target && (stand_ins.is_stand_in(ProcedureRelationId, reference.oid) ||
                      stand_ins.is_stand_in(TypeRelationId, reference.oid)))
      return notes_.differ(tag_ + " reaches a stand-in, and not the object itself");
    if (reference.oid_class == OidClass::type || reference.oid_class == OidClass::schema ||
        scratch_.contains(reference.oid))
      return;
    notes_.rest_on(key_, fmt::format("{} {} {}", references_++, reference.oid, reference.column),
                   "a name in " + tag_ + " finds another object");
  }

  void note_view(Oid view) {
    const std::string name = shown_relation(view);
    OnView effect = effect_on_view(node_);
    if (const auto* create = NAMING_NODE_AS(CreateStmt, node_)) effect = effect_in_creation(*create, view);
    switch (effect) {
      case OnView::works:
        return;
      case OnView::fails:
        return notes_.fail(fmt::format("{} does not work on the stand-in {}, which is a view", tag_, name));
      case OnView::skips:
        return notes_.differ(fmt::format("{} skips the stand-in {}, which is a view", tag_, name));
      case OnView::changes_view:
        return notes_.differ(
            fmt::format("{} changes the stand-in {}, and not what it stands for", tag_, name));
      case OnView::copies_view:
        return notes_.differ(fmt::format("LIKE finds no constraints or indexes on the stand-in {}", name));
    }
  }

  OnView effect_in_creation(const CreateStmt& create, Oid view) const {
    if (command_.created && command_.created->oid == view)
      return create.if_not_exists ? OnView::works : OnView::fails;
    const bool is_like = std::ranges::any_of(elements<Node>(create.tableElts),
                                             [](Node* element) { return IsA(element, TableLikeClause); });
    return is_like ? OnView::copies_view : OnView::fails;
  }

  void note_created(const CreatedTable& table) {
    for (std::size_t i = 0; i < table.fields.size() && scratch_.contains(table.oid); ++i) {
      notes_.rest_on(key_ + " columns", fmt::format("{} {}", i, table.fields[i].name),
                     fmt::format("the columns of {} get other names", quote_if_needed(table.name)));
    }
    if (table.is_temporary || table.has_schema || !scratch_.contains(table.oid)) return;
    const std::string schema = first_schema_of_path();
    notes_.rest_on(
        key_ + " schema", schema,
        fmt::format("it creates {} in schema {}", quote_if_needed(table.name), quote_if_needed(schema)));
  }

  void note_copy(const CopyStmt& copy) {
    const bool has_header = std::ranges::any_of(command_.options, [](const DefElem* option) {
      return std::string_view(option->defname) == "header";
    });
    std::vector<RowField> fields = command_.copied;
    if (copy.relation != nullptr && copy.attlist == NIL && has_header && !copy.is_from &&
        !command_.references.empty())
      fields = shape_of_type(guard([&] { return get_rel_type_id(command_.references.front().oid); })).fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      notes_.rest_on(key_ + " columns", fmt::format("{} {}", i, has_header ? fields[i].name : ""),
                     has_header ? "COPY writes another header" : "COPY writes more columns");
    }
  }

  void note_block(const DoStmt& block) {
    std::string code;
    bool is_plpgsql = true;
    for (const auto* option : elements<DefElem>(block.args)) {
      const std::string value = from_server(strVal(option->arg));
      if (std::string_view(option->defname) == "as") {
        code = value;
      } else {
        is_plpgsql = value == "plpgsql";
      }
    }
    if (!is_plpgsql) return note_words();
    notes_.blocks.push_back(code);
  }

  /// Any name in a command that is not understood may be that of an object.
  void note_words() {
    // Roles are never renamed, and the USER of these is a key word.
    if (IsA(node_, CreateRoleStmt) || IsA(node_, AlterRoleStmt) || IsA(node_, DropRoleStmt) ||
        IsA(node_, GrantRoleStmt))
      return;
    const auto* set = NAMING_NODE_AS(VariableSetStmt, node_);
    const bool sets_path =
        set != nullptr && set->name != nullptr && pg_strcasecmp(set->name, "search_path") == 0;
    if (!sets_path && !IsA(node_, ConstraintsSetStmt) && !IsA(node_, DoStmt) &&
        guard([&] { return GetCommandLogLevel(node_); }) != LOGSTMT_DDL)
      return;
    for (const Token& token : lex_sql_and_strings(from_server(command_.text))) {
      if (token.is_name()) notes_.catalog_names.insert(token.value);
    }
  }

  const Command& command_;
  Node* node_;
  const ScratchTables& scratch_;
  ClientNotes& notes_;
  std::string key_;
  std::string tag_;
  int references_ = 0;
};

}  // namespace

void note_commands(const Analysis& sql, const ScratchTables& scratch, ClientNotes& notes) {
  for (const Command& command : sql.commands) CommandNoter(command, scratch, notes).note_all();
}

}  // namespace naming::pg
