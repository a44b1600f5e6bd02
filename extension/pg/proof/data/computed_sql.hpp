#pragma once

// An EXECUTE of computed text cannot be proven. But often enough of the text is known to show that it has
// nothing to do with a rename, as in format('CREATE TABLE %I PARTITION OF ev …', 'ev_' || year).

#include <set>
#include <string>
#include <vector>

#include "core/sql/lexer.hpp"
#include "pg/proof/data/changing_names.hpp"

namespace naming::pg::flow {

class ComputedSql {
 public:
  ComputedSql(const RenameContext& rename, ChangingNames& names, const std::set<std::string>& made_tables)
      : rename_(rename), names_(names), made_tables_(made_tables) {}

  /// `inputs` are the text, and then the USING list. Whatever is not understood may reach anything.
  bool may_reach(const std::vector<const Value*>& inputs);

 private:
  /// What a statement can do with names that it does not spell.
  struct Exposure {
    bool shows_columns;
    bool uses_changed_rows;
    bool has_changing_name;  ///< The server supplies the name of a table that is renamed.
    bool has_only_tables;    ///< All the names that the server supplies are those of tables.
    bool is_code;            ///< It is the body of a routine, in which the place of a name tells nothing.
  };

  void survey();
  bool may_use_changed_rows(const std::vector<Token>& tokens) const;
  bool may_reach(const std::vector<Token>& tokens, const Exposure& exposure);
  bool finds_table(const Piece& piece);
  bool may_reach(const Text& text);
  bool name_may_reach(const std::vector<Token>& tokens, std::size_t at, const Exposure& exposure);

  const RenameContext& rename_;
  ChangingNames& names_;
  const std::set<std::string>& made_tables_;  ///< See Program.
  bool is_surveyed_ = false;
  std::set<std::string> routines_;  ///< The names of all that may do something with a name.
  std::set<std::string>
      rows_;  ///< Relations and types in which a renamed column or label lies, at any depth.
  bool changes_labels_ = false;  ///< A statement can use a label without naming it or its column.
  bool renames_schema_ = false;
  bool changes_paths_ = false;  ///< A name without a schema may find something else.
};

}  // namespace naming::pg::flow
