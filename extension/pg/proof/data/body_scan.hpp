#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/schema/name_changes.hpp"
#include "pg/proof/checker/observer.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg {

struct NameAsData {
  std::string reason;  ///< Follows a subject such as "line 3", so it starts with a verb.
  std::string remedy;  ///< Follows the word "Either", so it starts in lower case.
  bool is_computed_sql = false;
};

struct NameAsDataAtLine {
  int line = 0;
  NameAsData use;
};

bool calls_set_config_for_path(Node* node);

/// With SET, or with set_config() of a constant name.
bool sets_search_path(const Analysis& sql);

/// Finds the statements of a body whose names are bound only when they run, so that no tree shows them.
class BodyScan : public Observer {
 public:
  BodyScan(const RenameContext& rename, const Routine& routine) : rename_(rename), routine_(routine) {}

  void see_pass() override { found_before_pass_ = found_.size(); }
  void see_another_round() override { found_.resize(found_before_pass_); }
  void see_statement(const StatementContext& context) override;
  void see_sql(const StatementContext& context, const Analysis& sql) override { scan(context, sql); }
  void see_executed(const StatementContext& context, const Analysis* sql) override;

  std::vector<NameAsDataAtLine> take();
  /// For a statement that cannot be analysed. The answer follows a subject such as "line 3".
  std::optional<std::string> why_its_record_is_affected(const AnalysisFailure& failure) const;
  /// The patterns of the computed names of tables that it leaves to the search_path.
  const std::set<std::string>& unqualified_patterns() const { return unqualified_patterns_; }

 private:
  void add(int line, std::optional<NameAsData> use);
  void scan(const StatementContext& context, const Analysis& sql);
  void scan_field(int line, const std::string& field, const Shapes& shapes);
  std::optional<NameAsData> scan_table_pattern(const std::string& pattern, bool is_created) const;

  const RenameContext& rename_;
  const Routine& routine_;
  std::vector<NameAsDataAtLine> found_;
  std::map<std::pair<std::string, bool>, std::optional<NameAsData>> by_pattern_;
  std::set<std::string> unqualified_patterns_;
  std::map<std::string, std::string> fields_by_filler_;  ///< By the text of the statement that fails.
  std::size_t found_before_pass_ = 0;
};

}  // namespace naming::pg
