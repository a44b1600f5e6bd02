#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/guesser/evidence.hpp"
#include "pg/proof/checker/observer.hpp"

namespace naming::pg {

/// A column or field, and what it will be called.
struct FieldName {
  std::string name;
  std::string new_name;
};

/// Answers what a parse tree cannot tell: what the analyser found at a location, such as the overload that a
/// call chose, and what that will be called.
class TreeNames {
 public:
  /// `has_variables` is false for the text of an EXECUTE.
  TreeNames(const RenameContext& rename, const StatementContext& context, const Analysis& sql,
            bool has_variables);

  const RenameContext& rename() const { return rename_; }
  bool is_variable(int location) const { return variables_.contains(location); }
  /// The table of a transition table, or 0.
  Oid transition_table(const std::string& name) const;
  /// The function of that name that is called at a location, if it is a user's.
  const Object* function(int location, const std::string& name) const;
  bool is_call(int location) const { return calls_.contains(location); }
  /// The schema of any function of that name that is called at a location; empty if there is none.
  std::string schema_of_call(int location, const std::string& name) const;
  /// Whether a call of that name could find a function or a type after the rename.
  bool will_be_callable(const std::string& name) const;
  /// The entry of a function or XMLTABLE in FROM, or null.
  const RangeTblEntry* entry(int location) const;

  std::vector<FieldName> columns_of(Oid table) const;
  std::vector<FieldName> columns_of(const RangeTblEntry& function) const;
  /// The fields of the outermost row that is taken apart at a location, as by `(value).*`.
  std::vector<FieldName> fields_at(int location) const;
  /// The new name of a field of the value at a location, or of a function that is written as one.
  std::optional<std::string> member(int location, const std::string& name) const;

 private:
  std::vector<FieldName> names_of(const Shape& shape) const;
  std::vector<FieldName> fields_of(Node* value) const;

  const RenameContext& rename_;
  const StatementContext& context_;
  bool has_variables_;
  std::map<int, const Param*> variables_;
  std::multimap<int, Oid> calls_;
  std::multimap<int, Node*> rows_;  ///< The values of which a field is read.
  std::map<int, const RangeTblEntry*> entries_;
  std::map<std::string, Oid> transition_tables_;
};

}  // namespace naming::pg
