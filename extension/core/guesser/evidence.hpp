#pragma once

// What the analysis of a body before the rename tells the guesser. None of it has to be right: a wrong
// hint leads to a guess that the checker turns down.

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/guesser/text_edits.hpp"
#include "core/schema/name_changes.hpp"

namespace naming {

/// Appends an element unless it is there already, for lists that keep the likeliest first.
template <typename Element>
void add_once(std::vector<Element>& all, Element element) {
  if (std::find(all.begin(), all.end(), element) == all.end()) all.push_back(std::move(element));
}

/// An object that a statement uses, renamed or not.
struct UsedName {
  Referent kind = Referent::other;
  std::string old_name;
  std::string new_name;
  std::string qualifier;  ///< Its schema after the rename; for a column, what its table is called there.
  bool is_moved = false;  ///< To another schema.

  bool operator==(const UsedName&) const = default;
};

/// What one name of a dotted chain, such as `o."UserId"`, stood for.
struct BoundName {
  enum class Role {
    column,
    field,
    local_variable,
    parameter,  ///< Its qualifier is another way to write it, such as `$1`.
    label,
    object,  ///< A table, type or routine.
    item,    ///< Any other name, which takes no qualifier.
    syntax,  ///< A `TextEdit`. One round an argument has its text as the qualifier, until a repair asks for
             ///< it.
  };

  std::size_t offset = 0;  ///< Of the chain, in the text that was analysed.
  Role role = Role::column;
  UsedName name;
  bool needs_qualifier = false;  ///< Its new name alone would find something else.
  bool is_conflict_key = false;  ///< In the list of ON CONFLICT, where a qualifier needs brackets.

  bool operator==(const BoundName&) const = default;
};

struct QueryNames;

/// SQL text as it was analysed.
struct AnalysedText {
  std::string text;
  std::vector<BoundName> mentions;
  std::set<std::size_t> name_literals;  ///< Offsets of strings that name an object, such as '"T"'::regclass.
  std::map<std::size_t, std::string> relabelled;  ///< The new values of strings with enum labels, by offset.

  /// What the scopes of a query tell. These come before `mentions`, and are by the offset of the name itself.
  std::map<std::size_t, BoundName> placed;
  std::set<std::size_t> fixed_words;  ///< Offsets of key words, and of the names that the text defines.
  std::vector<TextEdit> edits;
  /// Casts, names and brackets, which are written only if a call would find another overload without them.
  std::vector<TextEdit> before_arguments;
  std::vector<TextEdit> after_arguments;
  /// By the offset of a variable's name: the alias that a result needs if the variable is written otherwise.
  std::map<std::size_t, TextEdit> kept_names;
  bool has_new_column_list = false;   ///< An edit names the columns of a table by their order.
  std::shared_ptr<QueryNames> query;  ///< Set until `plan_names` has turned it into the above.
};

/// A stretch of executed SQL that a string of the body supplies.
struct WrittenPart {
  std::size_t begin = 0;  ///< In the executed SQL.
  std::size_t end = 0;
  std::size_t statement = 0;
  std::size_t string = 0;  ///< The offset of the string in that statement's SQL.
  std::size_t offset = 0;  ///< Where the stretch starts in the string's value.
  bool is_quoted = false;  ///< It is a name or a string that gets its quotes when the routine runs.

  bool operator==(const WrittenPart&) const = default;
};

/// One of the texts that an EXECUTE can run.
struct ExecutedText {
  AnalysedText sql;
  std::vector<WrittenPart> parts;  ///< In order.
};

/// A name that stands for columns of two tables, as a field of NEW can, and that no new spelling fits.
struct SplitColumn {
  struct Side {
    std::string table;
    std::string old_name;
    std::string new_name;

    bool operator==(const Side&) const = default;
  };

  std::array<Side, 2> sides;  ///< The statement has the old name of the first.
};

/// A routine that a statement calls, and another that the call could find once they share a name.
struct NewOverload {
  std::string old_name;
  std::string new_name;
  std::string rival;
};

/// One statement, declaration or condition of a body.
struct StatementEvidence {
  int line = 0;
  /// A copy of a part of the body, except that INTO is blanked and that PL/pgSQL has added some tokens.
  AnalysedText sql;
  std::size_t added_before = 0;
  std::size_t added_after = 0;
  bool has_targets = false;  ///< It names variables outside its SQL, as after INTO.
  bool is_rebuilt = false;   ///< Cursor arguments, which PL/pgSQL puts together anew.
  std::vector<ExecutedText> executed;
  std::vector<UsedName> names;       ///< The likeliest first.
  std::set<std::string> aliases;     ///< Names that the statement itself defines.
  std::set<std::string> own_tables;  ///< The aliases that are CTEs, transition tables or temporary tables.
  bool frozen = false;               ///< It could not be analysed, so it must stay as it is.
  std::optional<SplitColumn> split;
  std::optional<NewOverload> overload;
};

struct BodyEvidence {
  bool is_plpgsql = false;
  std::string old_name;  ///< The routine's, which qualifies its parameters.
  std::string new_name;
  std::set<std::string> variables;  ///< With the parameters.
  std::set<std::string> parameters;
  std::vector<StatementEvidence> statements;
  /// By table and column, of the tables that the body creates: those that cannot follow the column that they
  /// are named after, and those that are named after none.
  std::set<std::pair<std::string, std::string>> colliding_columns;
  std::set<std::pair<std::string, std::string>> own_columns;
};

}  // namespace naming
