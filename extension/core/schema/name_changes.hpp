#pragma once

// The one search for old names in text. `Renames` says what becomes of each object; `NameChanges` says the
// same by spelling alone, for text in which we cannot tell which object a name stands for: a trigger's
// argument, a body in another language, a statement that cannot be analysed.

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/schema/renames.hpp"

namespace naming {

/// What a name in SQL text can stand for.
enum class Referent { schema, relation, column, type, routine, constraint, trigger, other };

Referent referent_of(const Object& object);

class NameChanges {
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  template <typename Value>
  using ByName = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

 public:
  struct NewName {
    Referent kind;
    std::string new_name;

    bool operator==(const NewName&) const = default;
  };

  NameChanges() = default;
  NameChanges(const SchemaSnapshot& snapshot, const Renames& renames);

  /// `parent` is the old name of a column's table. What moves to another schema may keep its name.
  void add(Referent kind, const std::string& old_name, const std::string& new_name,
           const std::string& parent = {});

  void add_move(const std::string& table, const std::string& schema) { moves_[table] = schema; }
  bool has_moves() const { return !moves_.empty(); }
  /// The schema that a table of this name moves to; empty if none does.
  std::string destination_of(const std::string& table) const {
    return moves_.contains(table) ? moves_.at(table) : "";
  }

  /// The different things that become of objects called `old_name`.
  std::span<const NewName> changes_of(std::string_view old_name) const;
  std::optional<std::string> new_column_name(const std::string& table, const std::string& column) const;
  /// In no fixed order.
  const ByName<std::vector<NewName>>& all() const { return changes_; }

  bool has_renamed_columns(const std::string& table) const { return columns_.contains(table); }
  bool has(Referent kind) const { return kinds_.contains(kind); }
  bool is_old(std::string_view name) const { return changes_.contains(name); }
  bool is_old(std::string_view name, Referent kind) const;
  bool is_new(std::string_view name) const { return new_names_.contains(name); }
  bool is_new(std::string_view name, Referent kind) const;

  struct Occurrence {
    std::string name;
    int line = 1;
    std::size_t offset = 0;  ///< Set by the searches in text of any language.
  };

  /// The first old name in SQL text: as an identifier, as a string, or as an identifier inside a string.
  /// An unquoted reserved word, as in ORDER BY, is no identifier.
  std::optional<Occurrence> old_name_in_sql(std::string_view text) const;
  /// The first old name that stands as whole words in text of any language, such as `{Unit Price,Total}`.
  std::optional<Occurrence> old_name_in_text(std::string_view text) const;
  /// All of them, in order. A name within a longer one, as `Unit` in `Unit Price`, does not count.
  std::vector<Occurrence> old_names_in_text(std::string_view text) const;
  /// Whether SQL text spells an old name, a new name or a NATURAL join, also in a string. This chooses what
  /// to tell the user. The checker decides by itself whether a routine needs a proof.
  bool is_mentioned_in(std::string_view text) const;

 private:
  ByName<std::vector<NewName>> changes_;
  ByName<std::map<std::string, std::string>> columns_;  ///< The new names, by table and column.
  ByName<std::set<Referent>> new_names_;
  /// Old names that are more than one word, by each way in which text may spell them.
  std::map<std::string, std::string, std::less<>> phrases_;
  std::map<std::string, std::string> moves_;
  std::set<Referent> kinds_;
};

/// What a rename does, looked up by OID or by spelling. The arguments must outlive it.
class RenameContext {
 public:
  RenameContext(const SchemaSnapshot& snapshot, const Renames& renames)
      : snapshot_(snapshot), renames_(renames) {}

  const SchemaSnapshot& snapshot() const { return snapshot_; }
  const Renames& renames() const { return renames_; }
  /// Built on first use, since that is costly and a database without routines seldom needs it.
  const NameChanges& names() const;
  /// The labels of enum values. They are not among `names`, because no identifier can stand for one.
  const NameChanges& labels() const;

  /// Whether the object's schema-qualified name changes.
  bool changes(OidClass oid_class, ObjectOid oid) const;
  /// The new name of a column that is now called `name`, or `name` if the column keeps it.
  std::string column_name(ObjectOid relation, int number, const std::string& name) const;
  /// Likewise for a result column, which takes its name from that column. With a number but no relation, it
  /// takes its name from a function or a type.
  std::string inherited_name(ObjectOid relation, int number, const std::string& name) const;
  std::string schema_name(const std::string& name) const;

 private:
  const SchemaSnapshot& snapshot_;
  const Renames& renames_;
  mutable std::optional<NameChanges> names_;
  mutable std::optional<NameChanges> labels_;
};

}  // namespace naming
