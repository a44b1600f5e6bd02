// Commands are the utility statements that the server analyses only when it runs them, such as LOCK TABLE or
// CREATE VIEW. They are compared as raw parse trees, by the server's equal(), which knows every field.
//
// This file and table_clauses.cpp list where the names, expressions and queries are in each kind of command,
// and CommandNames replaces them with what they mean. All else must keep its spelling. That proves nothing if
// it names an object that changes, so pg/proof/run_time refuses the routine in that case.

#include <algorithm>
#include <utility>

#include "core/base/utf8.hpp"
#include "pg/proof/checker/table_clauses.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "utils/memutils.h"
}

namespace naming::pg {
namespace {

class CommandReader : TableClauses {
 public:
  using TableClauses::TableClauses;

  void read(Node* node) {
    if (const auto* lock = NAMING_NODE_AS(LockStmt, node)) read_clauses(InvalidOid, lock->relations);
    if (const auto* truncate = NAMING_NODE_AS(TruncateStmt, node))
      read_clauses(InvalidOid, truncate->relations);
    if (const auto* refresh = NAMING_NODE_AS(RefreshMatViewStmt, node)) read_relation(refresh->relation);
    if (const auto* sequence = NAMING_NODE_AS(AlterSeqStmt, node))
      read_clauses(read_relation(sequence->sequence), sequence->options);
    if (const auto* reindex = NAMING_NODE_AS(ReindexStmt, node))
      read_clauses(read_relation(reindex->relation), reindex->params);
    if (auto* cluster = NAMING_NODE_AS(ClusterStmt, node)) {
      read_index(read_relation(cluster->relation), cluster->indexname);
      read_clauses(InvalidOid, cluster->params);
    }
    if (const auto* vacuum = NAMING_NODE_AS(VacuumStmt, node)) {
      read_clauses(InvalidOid, vacuum->options);
      for (const auto* table : elements<VacuumRelation>(vacuum->rels))
        read_columns(read_relation(table->relation), table->va_cols);
    }
    if (const auto* alter = NAMING_NODE_AS(AlterTableStmt, node)) read_alter_table(*alter);
    if (auto* renaming = NAMING_NODE_AS(RenameStmt, node)) read_rename(*renaming);
    if (const auto* sequence = NAMING_NODE_AS(CreateSeqStmt, node)) read_create_sequence(*sequence);
    if (const auto* execute = NAMING_NODE_AS(ExecuteStmt, node)) read_execute(*execute);
    if (auto* trigger = NAMING_NODE_AS(CreateTrigStmt, node)) read_create_trigger(*trigger);
    if (auto* index = NAMING_NODE_AS(IndexStmt, node)) read_create_index(*index);
    if (auto* copy = NAMING_NODE_AS(CopyStmt, node)) read_copy(*copy);
    if (const auto* create = NAMING_NODE_AS(CreateStmt, node)) read_create_table(*create);
    if (auto* create = NAMING_NODE_AS(CreateTableAsStmt, node)) read_create_table_as(*create);
    if (auto* view = NAMING_NODE_AS(ViewStmt, node)) {
      Query* query = read_whole_query(view->query);
      read_columns(read_created(*view->view, shape_with_names(query, view->aliases), false, query),
                   view->aliases);
      read_clauses(InvalidOid, view->options);
    }
    if (auto* prepare = NAMING_NODE_AS(PrepareStmt, node))
      read_whole_query(prepare->query, prepare->argtypes);
    if (const auto* drop = NAMING_NODE_AS(DropStmt, node)) {
      for (const Oid table : read_objects(drop->removeType, drop->objects)) scratch_.drop(table);
    }
    if (auto* comment = NAMING_NODE_AS(CommentStmt, node)) {
      read_object(comment->objtype, comment->object);
      pass_over(comment->comment);
    }
    if (const auto* set = NAMING_NODE_AS(ConstraintsSetStmt, node)) {
      for (RangeVar* name : elements<RangeVar>(set->constraints)) read_constraints(*name);
    }
    if (const auto* grant = NAMING_NODE_AS(GrantStmt, node)) read_grant(*grant);
  }

 private:
  std::vector<Oid> read_objects(ObjectType type, const List* objects) {
    std::vector<Oid> relations;
    for (int i = 0; i < list_length(objects); ++i) {
      auto* object = static_cast<Node*>(list_nth(objects, i));
      relations.push_back(read_object(type, object));
      list_nth_cell(objects, i)->ptr_value = object;
    }
    return relations;
  }

  void read_grant(const GrantStmt& grant) {
    const bool is_in_schemas = grant.targtype == ACL_TARGET_ALL_IN_SCHEMA;
    const std::vector<Oid> tables =
        read_objects(is_in_schemas ? OBJECT_SCHEMA : grant.objtype, grant.objects);
    for (const auto* privilege : elements<AccessPriv>(grant.privileges)) {
      pass_over(privilege->priv_name);
      if (tables.size() == 1) read_columns(tables.front(), privilege->cols);
    }
    for (const auto* role : elements<RoleSpec>(grant.grantees)) pass_over(role->rolename);
  }

  /// For a command in which no other word can name an object.
  Query* read_whole_query(Node*& query, const List* parameter_types = NIL) {
    command_.is_resolved = true;
    return read_query(query, parameter_types);
  }

  void read_copy(CopyStmt& copy) {
    const Oid table = read_relation(copy.relation);
    if (copy.query != nullptr) {
      command_.copied = shape_of_result(read_query(copy.query), analysis_.names).fields;
      command_.is_resolved = !copy.is_program;
    }
    read_columns(table, copy.attlist);
    read_clauses(table, copy.options);
    read_expression(table, copy.whereClause);
    if (!copy.is_program) pass_over(copy.filename);
    std::string names;
    for (const RowField& field : command_.copied) names += field.name + '\0';
    for (const DefElem* option : command_.options) {
      if (std::string_view(option->defname) == "header") analysis_.given_names += names;
      if (option->arg != nullptr && IsA(option->arg, List)) analysis_.utility += names;
    }
  }

  void read_create_index(IndexStmt& index) {
    const Oid table = read_relation(index.relation);
    read_index(table, index.idxname);
    for (const List* clauses : {index.indexParams, index.indexIncludingParams, index.options})
      read_clauses(table, clauses);
    read_expression(table, index.whereClause);
  }

  /// Its arguments are data, and must keep their spelling. So must all of it if the table is not known.
  void read_create_trigger(CreateTrigStmt& trigger) {
    if (!OidIsValid(find_relation(*trigger.relation))) return;
    const Oid table = read_relation(trigger.relation);
    read_relation(trigger.constrrel);
    // A constraint trigger has the name of its constraint.
    char* constraint = trigger.trigname;
    if (trigger.isconstraint) read_part(Kind::constraint, table, constraint);
    read_part(Kind::trigger, table, trigger.trigname);
    read_columns(table, trigger.columns);
    read_expression(table, trigger.whenClause, InvalidOid, {"old", "new"});
    ObjectWithArgs function{.type = T_ObjectWithArgs, .objname = trigger.funcname};
    if (read_routine(OBJECT_FUNCTION, function)) trigger.funcname = NIL;
  }

  void read_execute(const ExecuteStmt& execute) {
    pass_over(execute.name);
    for (int i = 0; i < list_length(execute.params); ++i) {
      auto* argument = static_cast<Node*>(list_nth(execute.params, i));
      read_argument(argument);
      list_nth_cell(execute.params, i)->ptr_value = argument;
    }
  }

  /// A stored sequence is not taken to be built again, so the command must then keep its spelling.
  void read_create_sequence(const CreateSeqStmt& create) {
    const Oid found = find_relation(*create.sequence);
    if (OidIsValid(found) && !scratch_.contains(found)) return;
    read_clauses(read_created(*create.sequence, {.fields = fields_of_sequence()}, create.if_not_exists),
                 create.options);
  }

  /// The columns of a query's result, of which the first get `names`.
  Shape shape_with_names(Query* query, const List* names) {
    Shape shape = shape_of_result(query, analysis_.names);
    const bool names_only_some = names != NIL && std::cmp_less(list_length(names), shape.fields.size());
    for (const Oid table :
         tables_seen_in(nodes_in(names_only_some ? reinterpret_cast<Node*>(query) : nullptr))) {
      if (scratch_.contains(table) && !scratch_.layout_of(table)->is_settled())
        throw Error(sqlstate::feature_not_supported, "it names only some columns, and those of \"" +
                                                         scratch_.name_of(table) +
                                                         "\" can be at other positions");
    }
    for (int i = 0; i < std::min(list_length(names), static_cast<int>(shape.fields.size())); ++i) {
      shape.fields[i].name = from_server(strVal(list_nth(names, i)));
      shape.fields[i].origin = {};
      analysis_.names.aliases.insert(shape.fields[i].name);
    }
    return shape;
  }

  /// The server has analysed the query already, since the routine's variables can stand in it.
  void read_create_table_as(CreateTableAsStmt& create) {
    if (!IsA(create.query, Query)) return;
    command_.is_resolved = true;
    Query* query = castNode(Query, create.query);
    const Shape shape = shape_with_names(query, create.into->colNames);
    create.query = nullptr;
    create.into->viewQuery = nullptr;
    read_columns(read_created(*create.into->rel, shape, create.if_not_exists, query), create.into->colNames);
    read_clauses(InvalidOid, create.into->options);
  }
};

}  // namespace

CommandTree::CommandTree(const Node* tree)
    : memory_(guard([] {
                return AllocSetContextCreate(TopMemoryContext, "pg_naming command", ALLOCSET_SMALL_SIZES);
              }),
              MemoryContextDelete),
      tree_(guard([&] {
        MemoryContext outer = MemoryContextSwitchTo(memory_.get());
        const void* copy = copyObjectImpl(tree);
        MemoryContextSwitchTo(outer);
        return copy;
      })) {}

bool CommandTree::operator==(const CommandTree& other) const {
  return guard([&] { return equal(tree_, other.tree_); });
}

void add_command(const RawStmt& raw, Node* node, ScratchTables& scratch, Analysis& analysis) {
  Command& command = analysis.commands.emplace_back();
  command.tree = node;
  command.offset = std::max(raw.stmt_location, 0);
  command.text = std::string_view(analysis.server_text + command.offset)
                     .substr(0, raw.stmt_len > 0 ? raw.stmt_len : std::string::npos);
  analysis.utility += "command ";
  CommandReader(scratch, analysis, command).read(node);
  const auto* set = NAMING_NODE_AS(VariableSetStmt, node);
  analysis.sets_search_path |=
      set != nullptr && set->name != nullptr && ascii_lower(set->name) == "search_path";
}

}  // namespace naming::pg
