#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "pg/proof/checker/layouts.hpp"

namespace naming::pg {

/// Names of tables that a routine creates, each with the name of one of its columns.
using KeptColumns = std::set<std::pair<std::string, std::string>>;

/// A primary key or unique constraint. It only lets the analyser take GROUP BY and ON CONFLICT, which fail
/// both before and after the rename if the real table lacks it.
struct TableKey {
  std::string name;
  bool is_primary = false;
  std::vector<int> columns;
};

/// A table as any routine may have left it. A column with an origin has whatever name that column has.
struct SharedTable {
  std::string name;
  std::optional<Layout> layout;  ///< Nothing if no routine leaves it behind.
  std::vector<TableKey> keys;
  std::set<std::string> sequences;  ///< Those of its serial and identity columns.
};

/// How a command creates a table.
struct TableCreation {
  std::string name;       ///< Of the scratch table.
  std::string real_name;  ///< What the routine calls its own.
  std::vector<RowField> fields;
  std::set<Oid> sources;  ///< The tables from which it may take columns.
  bool if_not_exists = false;
  bool is_from_query = false;  ///< Only then can a column keep a name that its origin loses.
};

/// The columns that a query finds in any sequence.
std::vector<RowField> fields_of_sequence();

/// Empty temporary tables in place of those that routines create, so that the statements on them can be
/// analysed. Each creating command has a table of its own. Of those with one name, at most one has that name
/// at a time, and it has the columns of that name's present layout.
///
/// If the server rolls back what a call has done, the caller goes back to an earlier copy of this object.
class ScratchTables {
 public:
  /// The `kept` columns get no origin, so their names are compared.
  explicit ScratchTables(KeptColumns kept = {})
      : kept_(std::make_shared<const KeptColumns>(std::move(kept))) {}

  /// These two say what a name can stand for where the body has not created it: on entry, or after a DROP.
  void expect(const SharedTable& table);
  void expect_anything(const std::string& name);
  const Layouts& expected() const { return expected_; }
  /// Says that the table may become what is expected of its name whenever `meet_unseen_changes` is called.
  void expect_unseen_changes(const std::string& name);
  void meet_unseen_changes();

  /// In place of a statement's index, for what no statement of the body defines. Those below it are free too.
  static constexpr std::size_t outside_the_body = SIZE_MAX;
  /// The commands that follow are those of this statement.
  void start_statement(std::size_t index) { next_definition_ = {index, 0}; }
  const Layouts& layouts() const { return layouts_; }
  /// Makes the tables have these layouts. A name that is not among them stays as it is.
  void arrange(const Layouts& layouts);
  /// Makes all the tables of an earlier copy, also those that are set aside, what they were then.
  void arrange_as(const ScratchTables& earlier);
  /// Goes up whenever a column is dropped, renamed or retyped. The second is its value when that last
  /// happened to a table.
  int revision() const { return revision_; }
  int revision_of(Oid table) const { return contains(table) ? tables_.at(table)->revision : 0; }

  Oid create(const TableCreation& creation);
  /// The functions from here on take any table, and do nothing unless it is one of these.
  void drop(Oid table);
  void add_column(Oid table, RowField field, bool if_not_exists);
  /// With `cascades`, generated columns may go too.
  void drop_column(Oid table, const std::string& name, bool cascades);
  void rename_column(Oid table, const std::string& name, const std::string& new_name);
  /// Gives the column of that name the field's type.
  void retype_column(Oid table, const RowField& field);
  /// Does nothing if it has a key of that name.
  void add_key(Oid table, TableKey key);
  /// Notes the sequence of one of the table's columns, and stands in for it unless its name finds a relation.
  void add_sequence(Oid table, const std::string& name);
  /// Makes the table's columns have names of their own, which follow no rename.
  void forget_origins(Oid table);

  bool contains(Oid table) const { return tables_.contains(table); }
  const std::string& name_of(Oid table) const { return tables_.at(table)->real_name; }
  /// Null unless it is one of these.
  std::shared_ptr<const Layout> layout_of(Oid table) const {
    return contains(table) ? tables_.at(table)->layout : nullptr;
  }
  std::vector<RowField> fields_of(Oid table) const {
    return contains(table) ? layout_of(table)->fields() : std::vector<RowField>{};
  }
  const std::vector<TableKey>& keys_of(Oid table) const { return tables_.at(table)->keys; }
  const std::set<std::string>& sequences_of(Oid table) const { return tables_.at(table)->sequences; }
  /// The stored column that a column is named after: itself, unless it is of one of these tables.
  ColumnId origin_of(ColumnId column) const;
  /// Of the tables, their types and their keys, in the order of their making.
  const std::vector<Oid>& oids() const { return oids_; }

 private:
  struct Table {
    std::string name;
    std::string real_name;
    Definition place;                      ///< Of the command that creates it.
    std::shared_ptr<const Layout> layout;  ///< The one that its rows in the catalog have.
    std::vector<TableKey> keys;
    std::set<std::string> sequences;
    int revision = 0;
  };

  Oid define(const std::string& name, const std::string& real_name, Definition place, const Layout& layout);
  void arrange(const std::string& name, const std::shared_ptr<const Layout>& layout);
  void write(const std::shared_ptr<const Layout>& layout);
  void change(Layout layout);
  Table& edit(Oid table);
  LaidColumn new_column(RowField field);

  std::shared_ptr<const KeptColumns> kept_;
  std::map<Oid, std::shared_ptr<Table>> tables_;  ///< Copies of this object share them until they differ.
  std::vector<Oid> oids_;
  Layouts layouts_;
  Layouts expected_;
  std::vector<std::string> changed_unseen_;
  Definition next_definition_;
  int revision_ = 0;
};

}  // namespace naming::pg
