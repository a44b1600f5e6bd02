#pragma once

// A statement that cannot be analysed is never rewritten. Either it is broken already, which is a warning, or
// it works for the application, for example on a temporary table, and the rename may break it, which is an
// error. This file tells the two apart by the SQLSTATE of the failure and by the name at its position.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/schema/namesakes.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/run_time/made_names.hpp"
#include "pg/proof/search_paths.hpp"

namespace naming::pg {

/// Whether the error shows that a statement cannot work, and not just that it cannot be analysed.
bool is_a_fault(const Error& error);

/// Whether the failure says that there is no such table, type or routine.
bool is_missing_name(const AnalysisFailure& failure);

/// Whether the name at the failure's position is an old name. Without a position, any in the statement
/// counts.
bool fails_on_old_name(const AnalysisFailure& failure, const NameChanges& names);

/// The failures in `digest`, which was read under `path`, that an operator or a collation of another schema
/// mends. The application may have that schema on its path.
std::set<const AnalysisFailure*> failures_off_path(const Routine& routine, const SearchPath& path,
                                                   const BodyDigest& digest, const SearchPaths& paths);

/// The failures in `digest`, which was read under `path`, that the routine does not have under its first
/// choice.
std::set<const AnalysisFailure*> failures_of_fallback(const Routine& routine, const SearchPath& path,
                                                      const BodyDigest& digest, const SearchPaths& paths);

/// A statement, or a whole body, that could not be analysed before the rename.
struct FailedStatement {
  const Routine& routine;
  const SearchPath& path;
  bool own_commands_may_mend;
  bool is_caught;  ///< By a handler of the routine.
  const AnalysisFailure& failure;
};

class FailureTriage {
 public:
  FailureTriage(const RenameContext& rename, const Namesakes& namesakes, const SearchPaths& paths,
                const std::vector<Routine>& routines);

  /// Why the rename may concern the statement. The answer follows a subject such as "line 3".
  std::optional<std::string> why_it_is_affected(const std::string& statement,
                                                const std::set<std::string>& row_variables) const;
  /// Likewise, if the routine has a polymorphic argument.
  std::optional<std::string> why_its_argument_is_affected(const Routine& routine,
                                                          const std::string& statement) const;
  /// What in the database suggests that the statement works all the same.
  std::optional<std::string> why_it_may_work(const FailedStatement& failed) const;
  /// Whether the statement lacks only something that the application may create for its own session.
  std::optional<std::string> why_it_may_be_temporary(const FailedStatement& failed) const;
  /// What the statement would find after the rename, under a path that it is not proven with but may run
  /// under.
  const Object* find_new_target(const FailedStatement& failed) const;
  /// Why a body that can be analysed on a shadow may mean something else on the real server.
  std::optional<std::string> why_it_may_be_misread(const Routine& routine, const SearchPath& path) const;
  /// The part of the real database that a shadow lacks, and that the statement may need.
  std::optional<std::string> find_left_out(const FailedStatement& failed) const;

  const NameChanges& label_holders() const { return label_holders_; }

 private:
  /// The routines whose commands create something, by its name.
  using Makers = std::multimap<std::string, const Routine*>;

  /// An object of the real server that a shadow lacks.
  struct LeftOut {
    std::string schema;
    std::string part_of;
  };

  std::optional<std::string> find_capture(const std::vector<Token>& tokens,
                                          const std::multiset<std::string>& made) const;
  static void add_heirs(Makers& makers, const std::vector<TableLink>& links);
  const Routine* find_generator(const std::string& name) const;
  std::optional<std::string> find_maker(const FailedStatement& failed) const;
  std::vector<std::string> missing_name(const FailedStatement& failed) const;
  const Object* find_column_off_path(const FailedStatement& failed) const;
  const Object* find_named(const std::string& name, const SearchPath& path, bool is_on_path) const;

  const RenameContext& rename_;
  const Namesakes& namesakes_;
  const SearchPaths& paths_;
  NameChanges label_holders_;
  Makers object_makers_;
  Makers column_makers_;
  Makers
      reshapers_;  ///< By the name of the table whose columns they alter, which is empty if it is computed.
  Makers column_computers_;  ///< Those of them that compute the name of a new column.
  Makers extenders_;         ///< By the name of a table that they create, alter or index.
  Makers trigger_makers_;    ///< By the name of the trigger's function.
  Makers installers_;        ///< Of what has no name in a statement, so all by the empty one.
  Makers table_computers_;   ///< Of a permanent table whose name is computed, likewise.
  std::multimap<std::string, LeftOut> left_out_;  ///< By name.
};

}  // namespace naming::pg
