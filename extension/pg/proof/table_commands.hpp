#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/schema/name_changes.hpp"
#include "pg/proof/checker/checker.hpp"
#include "pg/proof/run_time/reshaped_tables.hpp"

namespace naming::pg {

/// Layouts of tables with one name, merged so that they hold in any reading, before or after the rename.
class CommonLayout {
 public:
  void add(const Layout& layout, const ScratchTables& scratch, const RenameContext& rename);
  void add(const CommonLayout& other);
  /// Records that a column, or what a command takes for one, has these names before and after the rename.
  void pair(const std::string& name, const std::string& new_name);
  void give_up() { is_usable_ = false; }

  /// False if the layouts cannot be merged, for example since a column would get two names.
  bool is_usable() const;
  /// The columns that would get two names, or one that another has.
  const std::set<std::string>& disputed() const { return disputed_; }
  /// Nothing until one has been added.
  const std::optional<Layout>& layout() const { return layout_; }

 private:
  void merge(const Layout& layout);

  std::optional<Layout> layout_;
  std::map<std::string, std::string> new_names_;
  std::map<std::string, std::string> old_names_;
  std::set<std::string> disputed_;
  bool is_usable_ = true;
};

/// Collects, by the table's name, what a body's commands do to the tables that routines create.
class TableCommands : public Observer {
 public:
  /// A key whose columns go by their names, since another layout may have them elsewhere.
  struct Key {
    bool is_primary = false;
    std::vector<std::string> columns;
  };

  struct Table {
    CommonLayout at_any_time;
    CommonLayout on_exit;
    bool has_sure_order = true;   ///< False if it takes all the columns of a stored table that may change.
    bool has_sure_types = true;   ///< False if it is made from a stored table whose columns may be retyped.
    std::set<bool> is_temporary;  ///< For each command that creates it where its bare name can find it.
    bool may_be_found = false;    ///< By IF NOT EXISTS.
    std::map<std::string, Key> keys;
    std::set<std::string> sequences;
    /// The passes in which each command was read, by its statement and offset.
    std::map<std::pair<std::size_t, int>, std::set<std::size_t>> passes;
  };

  TableCommands(const RenameContext& rename, const ReshapedTables& reshaped)
      : rename_(rename), reshaped_(reshaped) {}

  void see_pass() override { ++passes_; }
  void see_statement(const StatementContext& /*context*/) override {}
  void see_sql(const StatementContext& context, const Analysis& sql) override;
  void see_executed(const StatementContext& context, const Analysis* sql) override;
  void see_exit(const ScratchTables& scratch) override;
  /// Call this with the result of the reading.
  void see_failures(const BodyDigest& digest);

  const Table& on(const std::string& name) const;
  /// Whether all the `commands` that create or change the table were read, for every trigger table and sample
  /// type.
  bool has_read_all(const std::string& name, std::size_t commands) const;
  bool is_whole() const { return is_whole_; }
  /// Whether the body may create or change a table in a way that was not seen.
  bool has_unread_commands() const { return has_unread_commands_; }

 private:
  void note_creation(const Command& command, Table& table) const;
  void note_unread(const std::string& text);
  void note_parts(Oid oid, const ScratchTables& scratch);

  const RenameContext& rename_;
  const ReshapedTables& reshaped_;
  std::size_t passes_ = 0;
  bool is_whole_ = false;
  bool has_unread_commands_ = false;
  std::set<std::string> unread_tables_;  ///< Those that such commands spell out.
  std::map<std::string, Table> tables_;
};

}  // namespace naming::pg
