#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/schema/snapshot.hpp"

namespace naming::pg {

enum class Language { sql, plpgsql, other };

struct MadeNames;
struct ReshapedTables;
struct SharedTable;

/// How an argument that changes holds names. Unless it is `other`, it changes as each object of that name
/// does.
enum class ArgumentForm { other, bare, column, spelt };

struct TriggerArgument {
  std::string text;
  std::string new_text;
  ArgumentForm form = ArgumentForm::other;
};

/// A trigger that calls a routine.
struct CallingTrigger {
  ObjectOid trigger = 0;
  ObjectOid table = 0;
  bool is_clone = false;  ///< On a partition, which has the same columns as its parent.
  std::vector<std::string> transition_tables;
  ObjectOid original = 0;  ///< The trigger that it is a clone of, at any depth, or else itself.
  /// These two are set by describe_triggers.
  std::string new_name;
  std::vector<TriggerArgument> arguments;
};

/// A routine whose body is stored as text, as it is before the run.
struct Routine {
  using Settings = std::vector<std::pair<std::string, std::string>>;

  const Object* object = nullptr;
  Language language = Language::other;
  std::string language_name;
  std::string body;
  std::string owner;
  bool is_trigger = false;
  std::optional<std::string> search_path;  ///< Its own setting.
  /// The other settings that change how a body is read, with names in lower case. A later one overrides.
  Settings inherited_settings;  ///< From the server, the database and the caller's role.
  Settings own_settings;
  /// If it has no search_path of its own, those that it may get from the routines that call it.
  std::set<std::string> callers_paths;
  std::vector<CallingTrigger> triggers;
  bool has_known_triggers = false;       ///< It has triggers, all are described, and no routine creates more.
  std::set<ObjectOid> relabelled_enums;  ///< The enums of which the run renames a value.
  /// These three are for the fields of Subject that have their names.
  std::vector<std::shared_ptr<const SharedTable>> shared_tables;
  std::set<std::string> unknown_tables;
  std::set<std::string> changed_unseen;
  std::set<std::string> executed_commands;  ///< The texts with a command that its EXECUTEs are known to run.
  bool knows_executed_commands = false;     ///< Those are all that it puts together.
  std::set<std::string> executed_patterns;  ///< Of the tables whose names those compute; see texts.hpp.
  mutable std::shared_ptr<const MadeNames> made_names;         ///< Kept by `names_made_by`.
  std::shared_ptr<const ReshapedTables> reshaped_tables;       ///< By any routine; null if that is not known.
  std::set<std::pair<std::string, std::string>> kept_columns;  ///< For Subject::kept_columns.

  /// The inherited settings, then its own.
  Settings settings() const;
  /// The value of standard_conforming_strings that it runs with.
  bool has_conforming_strings() const;
};

/// The routines that a run looks after, by name: all that are not in C, BEGIN ATOMIC or fixed.
std::vector<Routine> read_routines(const SchemaSnapshot& snapshot);

/// The routine's own search_path as it is now.
std::optional<std::string> read_search_path(ObjectOid routine);

/// The defaults of its parameters as a list of SQL expressions; empty if it has none.
std::string read_defaults(ObjectOid routine);

/// The statements that give a routine another body, and keep all else about it.
std::vector<std::string> statements_to_replace_body(ObjectOid routine, const std::string& body);

bool is_security_definer(const Routine& routine);

/// Who can write the history. The server is asked once for each owner, since a run asks while it holds its
/// locks.
class HistoryWriters {
 public:
  /// Whether every such role could also have replaced the routine's body.
  bool could_all_replace(const Routine& routine) const;

 private:
  mutable std::map<std::string, bool> by_owner_;
};

}  // namespace naming::pg
