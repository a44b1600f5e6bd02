#pragma once

// What the server's parser and analyser make of one SQL text, and the fingerprint by which two are compared.

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/schema/snapshot.hpp"
#include "pg/proof/checker/body.hpp"
#include "pg/proof/checker/scratch_tables.hpp"

namespace naming::pg {

/// One use of a database object by a statement.
struct Reference {
  OidClass oid_class = OidClass::relation;
  Oid oid = InvalidOid;
  int column = 0;     ///< The number of a column of the relation, or 0 for the object itself.
  int location = -1;  ///< As in the server's trees: a byte offset in the text, or -1 if it is not known.
  /// It is named in a string, as in '"Orders"'::regclass. `oid` is 0 if the string names nothing now, or if
  /// the checker cannot tell what it names.
  bool is_in_string = false;
};

/// A name that a command looks up or defines, and that nothing has now.
struct AbsentName {
  Kind kind = Kind::table;  ///< `table` stands for any relation.
  Oid holder = InvalidOid;  ///< The schema of a relation, or the table of anything else; 0 if it may be any.
  std::string name;
};

/// A table, view or sequence that a command creates.
struct CreatedTable {
  std::string name;
  bool is_temporary = false;
  bool has_schema = false;
  bool if_not_exists = false;
  std::vector<RowField> fields;
  std::set<Oid> sources;  ///< The tables from which it may take columns.
  Oid oid = InvalidOid;   ///< Of the permanent relation that has its name now, or else of its scratch table.
};

/// A utility statement that the server analyses only when it runs it; see commands.cpp.
struct Command {
  Node* tree = nullptr;  ///< Its raw parse tree, in which the resolved names are blank.
  std::string text;      ///< In the server's encoding, as is `resolved_names`.
  int offset = 0;        ///< Of `text` in the text of its analysis.

  std::vector<Reference> references;
  std::vector<AbsentName> absent_names;
  std::optional<CreatedTable> created;
  /// Set if it creates a scratch table or changes its columns: the layout that it leaves the table with.
  std::shared_ptr<const Layout> layout;
  std::vector<RowField> earlier_fields;  ///< Those of a scratch table before it changes them.
  std::vector<RowField> copied;          ///< The result of the query of a COPY.
  std::vector<const DefElem*> options;

  /// The words of `text` that are accounted for: all, or those with these spellings or at these offsets.
  bool is_resolved = false;
  std::multiset<std::string> resolved_names;
  std::set<int> resolved_offsets;
};

/// A copy of a command's tree that outlasts the sandbox. It is kept because not every server version can
/// print a raw tree, while each can compare two.
class CommandTree {
 public:
  explicit CommandTree(const Node* tree);
  bool operator==(const CommandTree& other) const;

 private:
  std::shared_ptr<MemoryContextData> memory_;
  const void* tree_;
};

/// A condition whose outcome is known for each trigger; see trigger_data.hpp.
struct TriggerTest {
  std::size_t first_node = 0;  ///< Its nodes are those from here up to `end_node`.
  std::size_t end_node = 0;
  Node* closed = nullptr;
  std::string outcomes;  ///< A letter for each trigger of the pass.
};

/// The trees are in server memory, and last until the checker moves on to the body's next statement.
struct Analysis {
  std::string text;                   ///< UTF-8.
  const char* server_text = nullptr;  ///< The text in which the trees' locations count.
  std::vector<Node*> trees;
  std::vector<LocatedNode*> nodes;  ///< Every node of `trees`.
  Query* result = nullptr;          ///< The last statement, if it returns rows.
  NameSources names;

  /// What utility statements say beyond `trees` and `commands`, with OIDs and numbers for resolved names.
  std::string utility;
  std::string layouts;  ///< A description of those of the scratch tables that it uses.
  /// The names that a query gives to the columns of a new table, or to the header of a COPY.
  std::string given_names;
  std::vector<Command> commands;
  std::vector<int> assigned;  ///< The parameters that a CALL gives new values.
  bool sets_search_path = false;
  std::vector<TriggerTest> trigger_tests;

  /// A location in the trees as an offset in `text`.
  std::size_t offset_of(int location) const;
  /// The same analysis with copies of all its trees.
  Analysis deep_copy() const;
  /// Fills `nodes` from `trees`.
  void find_nodes();
};

/// Tells which variable a Param node stands for.
using UseOfParameter = std::function<VariableUse(int id)>;

/// Parses and analyses `text`. `set_up` gives each parser its variables. `use_of` may be null.
Analysis analyse(const std::string& text, RawParseMode mode, const std::vector<Oid>& result_types,
                 ScratchTables& scratch, const std::function<void(ParseState*)>& set_up,
                 const UseOfParameter& use_of);

/// Adds the command `node`, which is written at `raw`, to `analysis`, and blanks names in its tree.
void add_command(const RawStmt& raw, Node* node, ScratchTables& scratch, Analysis& analysis);

/// The position of a field under each shape that its record can have. Under an unknown shape it is the name.
std::string describe(const VariableUse& use);

/// Text that is equal for two analyses only if their analysed trees bind to the same objects, columns and
/// variables, and do the same with them. It overwrites parts of the trees.
std::string fingerprint(const Analysis& analysis, const ScratchTables& scratch, const UseOfParameter& use_of);

/// The same without `given_names` and the keys of converted rows, for a caller that compares those itself.
std::string fingerprint_of_trees(const Analysis& analysis, const ScratchTables& scratch,
                                 const UseOfParameter& use_of);

/// The output of nodeToString without what a rename may change while the meaning stays: locations, and names
/// that the analyser has already turned into numbers. CTEs, and the OIDs in `scratch_oids`, are numbered.
/// Every other field is kept, so an unknown kind of node can only cause a refusal.
std::string without_names(std::string_view tree, std::span<const Oid> scratch_oids);

}  // namespace naming::pg
