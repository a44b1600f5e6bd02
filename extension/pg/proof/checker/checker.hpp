#pragma once

// The checker reads SQL with the server's own parser and analyser before a rename, reads the proposed text
// after it, and compares the two. It runs nothing, and leaves nothing behind. A proof rests on this folder
// alone, which uses neither the guesser nor our own lexer. docs/proof.md gives the argument and its
// assumptions.

#include <cstddef>
#include <optional>
#include <set>
#include <string>

#include <vector>

#include "pg/proof/checker/client_names.hpp"
#include "pg/proof/checker/observer.hpp"
#include "pg/proof/checker/text_flow.hpp"

namespace naming::pg {

struct TriggerTable {
  Oid oid = InvalidOid;
  std::vector<std::string> transition_tables;
  Oid trigger = InvalidOid;
  /// The trigger and its clones. If this is empty, TG_TABLE_NAME and its kin may have any value.
  std::vector<TriggerId> family;
};

/// SQL text, and all that gives it its meaning.
struct Subject {
  std::string text;
  std::string search_path;
  SettingValues settings;  ///< Others that change how the text is read.

  /// The routine whose body the text is, which supplies the parameters. If it is 0, the text is any list of
  /// SQL statements, and $1, $2 and so on have `parameter_types`; or, in PL/pgSQL, the code of a DO block.
  Oid routine = InvalidOid;
  std::vector<Oid> parameter_types;
  /// Parameters that have no type there, or 0, get the one that the server infers, as for a client.
  bool infers_parameters = false;
  bool is_plpgsql = false;
  std::vector<TriggerTable> trigger_tables;  ///< A trigger function is read once for each.

  /// Whether the text is a client's, which sees the names of result columns and all keys of converted rows.
  bool compares_result_names = false;
  /// Statements that ran earlier in the session. They count only for the tables that they create.
  std::vector<std::string> preamble;
  /// A hint for the guesser: results, and tables that are made from a query, are to keep their columns'
  /// names.
  bool keeps_result_names = false;
  /// Constant text that is converted to one of these enums as it runs is compared as the value it becomes.
  std::set<Oid> relabelled_enums;
  /// The tables that routines create, as the text may find them where it has not created them itself.
  std::vector<std::shared_ptr<const SharedTable>> shared_tables;
  std::set<std::string> unknown_tables;  ///< The names that may there stand for any table, or for none.
  /// Those of both kinds that may change at any statement, for example in a routine that the text calls.
  std::set<std::string> changed_unseen;
  /// Columns of its new tables that must keep their names. Any set is sound, and two readings may differ in
  /// it.
  KeptColumns kept_columns;
};

/// What one statement of a body does.
struct StatementDigest {
  int line = 0;
  std::string form;     ///< A hash of all that is not SQL: the kind of statement, its targets, its labels.
  std::string text;     ///< A hash of its SQL as written, and of the variables that the SQL's names can mean.
  std::string meaning;  ///< A hash of the fingerprints of its SQL.
  std::vector<CommandTree> commands;
  ClientNames names;  ///< Empty unless the subject compares them.
  /// A hash of the constants that it assigns to a variable with SQL in it. `meaning` does not have them.
  std::string constants;
  std::string outcomes;                    ///< Of its conditions on trigger data.
  std::vector<std::string> trigger_texts;  ///< The trigger data that it puts into a text.
  /// Set if it could be analysed for none of the trigger tables and sample types.
  std::optional<AnalysisFailure> failure;
};

struct BodyDigest {
  std::optional<AnalysisFailure> failure;  ///< Set if the text does not compile.
  std::vector<StatementDigest> statements;
  std::vector<TextUse> text_uses;  ///< By statement.
};

BodyDigest digest_body(const Subject& subject, const std::vector<Observer*>& observers = {});

/// Whether the text compiles, and each statement can be analysed.
bool is_fully_read(const BodyDigest& digest);

/// The trigger data in the texts that a statement executes, if those are known.
std::vector<std::string> executed_trigger_data(const BodyDigest& digest, std::size_t index);

enum class Compared { all, all_but_client_names };

/// The indexes of the statements that do not do the same in both; nothing if the bodies cannot be compared. A
/// statement that could not be analysed before counts as the same only if its text is the same and it
/// still cannot be.
std::optional<std::set<std::size_t>> differences(const BodyDigest& before, const BodyDigest& after,
                                                 Compared compared = Compared::all);

/// Whether each of the `different` statements is written as it was before. If so, `after` has no code that is
/// both new and unproven, and may be stored in a routine whose findings the user has accepted.
bool differs_only_where_unedited(const BodyDigest& before, const BodyDigest& after,
                                 const std::set<std::size_t>& different);

}  // namespace naming::pg
