#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "core/guesser/evidence.hpp"
#include "core/schema/name_changes.hpp"
#include "core/schema/namesakes.hpp"
#include "pg/proof/checker/observer.hpp"
#include "pg/proof/queries/column_orders.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg {

/// Gathers the guesser's evidence while a body is read before the rename: for each statement, which objects
/// it uses, what they will be called, and at which offsets the analyser found columns and variables.
class Hints : public Observer {
 public:
  /// Without `namesakes` it does not look for calls that get a new overload.
  Hints(const RenameContext& rename, const Routine& routine, const Namesakes* namesakes = nullptr);

  void see_body(const Subject& subject, const Body& body) override;
  void see_statement(const StatementContext& context) override;
  void see_sql(const StatementContext& context, const Analysis& sql) override;
  void see_executed(const StatementContext& context, const Analysis* sql) override;

  BodyEvidence take();

 private:
  /// A table that a query creates.
  struct MadeTable {
    std::string name;
    std::vector<RowField> fields;
    std::set<std::string> aliases;  ///< Those of the query.
  };
  /// What is known of the tables in which a statement looks for one name.
  struct Sightings {
    std::vector<SplitColumn::Side> found;
    std::vector<Oid> lacking;
  };

  void want(std::string_view text);
  void add_own_names(const Query& query);
  void add_name(UsedName name);
  void add_object(const Object* object, const std::string& alias = {});
  void add_array_of(const Object* type);
  void add_columns(const Object& table, const std::string& qualifier);
  void add_type(Oid type);
  void add_relation(const RangeTblEntry& entry, const StatementContext& context);
  void add_scratch_columns(Oid table, const std::string& qualifier, const StatementContext& context);
  void add_reference(const Reference& reference);
  void add_literals(Node* node, const Analysis& sql, AnalysedText& text);
  void add_column(const Var& var, const LocatedNode& located, const StatementContext& context,
                  const Analysis& sql, AnalysedText& text);
  void add_variable(const VariableUse& use, std::size_t offset, AnalysedText& text);
  void add_analysis(const StatementContext& context, const Analysis& sql, AnalysedText& text);
  void add_repeated_literals(const Analysis& sql, AnalysedText& text) const;
  void add_scopes(const StatementContext& context, const Analysis& sql, bool is_executed, AnalysedText& text);
  void require_names(const StatementContext& context, const Analysis& sql, QueryNames& query);
  void require_keys(const StatementContext& context, const Analysis& sql, bool is_executed,
                    QueryNames& query);
  void add_variables_in_sight(const StatementContext& context, QueryNames& query) const;
  void add_declared_type(Oid declared);
  void add_copied_tables(int line);
  void note_created(const Command& command, const StatementContext& context);
  void note_layout(const Layout& layout, const StatementContext& context);
  void note_field(const VariableUse& use, const StatementContext& context);
  void note_sighting(std::size_t statement, const std::string& holder, const std::string& name,
                     ColumnId column);
  std::optional<SplitColumn> find_split(const Sightings& sightings) const;
  void plan(AnalysedText& text);
  void find_collisions(const MadeTable& table, const QueryNames& query, const std::set<std::string>& aliases);
  UsedName field_name(const VariableUse& use, const StatementContext& context) const;
  std::string inherited_name(ColumnId origin, const std::string& name) const;
  std::string table_alias(const RangeTblEntry& entry) const;

  const RenameContext& rename_;
  const Namesakes* namesakes_;
  BodyEvidence evidence_;
  StatementEvidence* statement_ = nullptr;  ///< The statement that is being read.
  /// The names in that statement, and what they may become. Other objects cannot matter to the guess.
  std::set<std::string> wanted_;
  std::set<Oid> seen_types_;
  bool keeps_result_names_ = false;
  bool infers_parameters_ = false;
  ColumnOrders orders_;
  std::multimap<int, std::string> copied_tables_;  ///< The `t` of each `t.c%TYPE`, by its line.
  std::map<const QueryNames*, MadeTable> made_tables_;
  KeptColumns inherited_columns_;  ///< Under both their names.
  /// By the statement, the record or transition table, and the name.
  std::map<std::tuple<std::size_t, std::string, std::string>, Sightings> sightings_;
  /// The fields that statements read from the results of queries, by the statement.
  std::set<std::pair<std::size_t, std::string>> read_fields_;
  std::map<std::string, std::string> field_names_;  ///< For those that cannot each follow their own column.
};

}  // namespace naming::pg
