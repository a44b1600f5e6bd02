#pragma once

// One reading of one of an application's statements by the checker, in the present state of the schema.

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pg/application/set_paths.hpp"
#include "pg/proof/checker/checker.hpp"

namespace naming::pg {

/// Calls a function with each analysis.
class AnalysisVisitor : public Observer {
 public:
  using Visit = std::function<void(const StatementContext&, const Analysis&)>;

  explicit AnalysisVisitor(Visit visit) : visit_(std::move(visit)) {}

  void see_statement(const StatementContext& /*context*/) override {}
  void see_sql(const StatementContext& context, const Analysis& sql) override { visit_(context, sql); }
  void see_executed(const StatementContext& /*context*/, const Analysis* /*sql*/) override {}

 private:
  Visit visit_;
};

struct StatementReading {
  BodyDigest digest;
  /// Also set for a command that lacks an object which it needs, although the checker can read that.
  std::optional<AnalysisFailure> failure;
  int absent_names = 0;  ///< How many names it looks up, or defines, that nothing has.
  bool is_drop = false;
  bool misses_table = false;  ///< It is a command on a table that is not there, and may not fail for that.
  std::string created_table;
  bool keeps_existing_table = false;  ///< It creates that table with IF NOT EXISTS.
  std::string altered_table;          ///< A table of the preamble whose columns it changes.
  std::set<std::string> sequences;    ///< Those of the serial and identity columns of either table.
  std::string triggered_table;        ///< A table of the preamble on which it puts a trigger.
  std::vector<SetPath> set_paths;

  bool parses() const { return !digest.failure && !digest.statements.empty(); }
  /// It must not have failed.
  const ClientNames& names() const { return digest.statements.front().names; }
};

/// The subject's text is a single statement.
StatementReading read_statement(const Subject& subject, std::vector<Observer*> observers = {});

/// Whether both can be analysed, and do the same.
bool do_the_same(const BodyDigest& before, const BodyDigest& after, Compared compared);

/// A part of a text, by its bytes.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The statements of a text, without the comments and semicolons around them. A text that does not parse is
/// one statement. Throws an Error for a parameter that no client could send.
std::vector<TextRange> split_statements(const std::string& text, const SettingValues& settings);

}  // namespace naming::pg
