#pragma once

// Functions that walk and question the server's trees. All are guarded, and allocate in server memory.

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "pg/server/boundary.hpp"
#include "pg/server/compat_plpgsql.hpp"

namespace naming::pg {

template <typename Element>
std::vector<Element*> elements(const List* list) {
  std::vector<Element*> all;
  for (int i = 0; i < list_length(list); ++i) all.push_back(static_cast<Element*>(list_nth(list, i)));
  return all;
}

/// The node as a `Type`, or null if it is something else.
#define NAMING_NODE_AS(Type, node) \
  ((node) != nullptr && IsA(node, Type) ? reinterpret_cast<Type*>(node) : static_cast<Type*>(nullptr))

/// Every recursion whose depth the user's text or types decide calls this. It also answers a cancellation.
void check_recursion();

/// As `guard`, but an error gets the position of `location` in `server_text`.
void guard_at(const char* server_text, int location, const std::function<void()>& work);

/// A query and the queries that enclose it, which together give a Var its meaning.
struct QueryScope {
  Query* query;
  const QueryScope* outer;
};

/// A node, and where it is in its tree.
struct LocatedNode {
  Node* node;
  const QueryScope* scope;
  const LocatedNode* parent;  ///< The nearest node above that is no list.
};

/// Every expression, query and range table entry of a tree, parents first.
std::vector<LocatedNode*> nodes_in(Node* tree, const QueryScope* scope = nullptr);

/// The tables whose columns these nodes can see, also through a function or a variable.
std::set<Oid> tables_seen_in(const std::vector<LocatedNode*>& nodes);

/// Whether a raw statement is a SELECT, INSERT, UPDATE, DELETE or MERGE.
bool is_raw_query(const Node* statement);

/// The names that a raw statement defines: of result columns, tables, CTEs and column lists.
std::set<std::string> aliases_in(Node* raw_statement);

/// The tables that a raw SELECT, INSERT, UPDATE, DELETE or MERGE names.
std::vector<RangeVar*> tables_in(Node* raw_query);

Oid type_of(const Node* expression);
/// The type beneath any domains and arrays.
Oid innermost_type(Oid type);
/// The table or composite type that gives a type its columns, or 0.
Oid relation_of_type(Oid type);
bool is_string_type(Oid type);
/// Empty if it has been dropped since the tree was made: no lock prevents that.
std::string function_name(Oid function);
/// The name of a built-in function; empty for any other.
std::string built_in_name(Oid function);
/// The expression beneath casts that leave a value as it is.
Node* without_relabelling(Node* expression);
/// The text of a string constant that is not null, in the server's encoding; else null.
const char* constant_text(Node* expression);
/// The result columns of a query, or its RETURNING list.
std::vector<TargetEntry*> result_columns(const Query& query);
/// The arguments of a call, without their names and the columns that only sort an aggregate's input.
std::vector<Node*> values_of_arguments(const List* arguments);

/// A column of a table, view or composite type. The relation is 0 if there is none.
struct ColumnId {
  Oid relation = InvalidOid;
  int number = 0;

  bool operator==(const ColumnId&) const = default;
};

/// What a Var reads: a stored column, or an expression of a subquery, CTE or join.
struct ColumnSource {
  const RangeTblEntry* entry = nullptr;
  std::string name;
  ColumnId stored;
  Node* expression = nullptr;
  const QueryScope* scope = nullptr;
};

/// Column `number` of the range table entry that `var` is from; the entry alone for a number below 1.
ColumnSource source_of(const Var& var, int number, const QueryScope* scope);

/// Where the result columns of a statement can get their names, other than from its tables.
struct NameSources {
  std::set<std::string> aliases;
  std::function<ColumnId(int parameter)> origin_of_field;  ///< May be null.
};

/// The stored column from which `expression` inherits the name `name`, unless an alias gave it.
/// A name that comes from a function or a type instead has a number, but no relation.
ColumnId origin_of(Node* expression, const QueryScope* scope, const std::string& name,
                   const NameSources& names);

}  // namespace naming::pg
