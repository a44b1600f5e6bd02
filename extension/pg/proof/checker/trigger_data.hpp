#pragma once

// TG_TABLE_NAME, TG_TABLE_SCHEMA, TG_NAME and TG_ARGV have one value for each trigger. So a condition that is
// made only of them and of constants has one outcome for each trigger. The checker has the server work those
// out, and compares them in place of the condition's strings, which may therefore be rewritten.

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "pg/proof/checker/analysis.hpp"

namespace naming::pg {

/// A trigger, or its clone on a partition.
struct TriggerId {
  Oid oid = InvalidOid;
  Oid table = InvalidOid;
  /// A constraint trigger gets other arguments only with another OID. It is then found by this name.
  std::string later_name;
};

/// What one trigger tells its function. All is UTF-8.
struct TriggerValues {
  std::string name;
  std::string table;
  std::string schema;
  std::vector<std::string> arguments;
  bool is_table_hidden = false;  ///< One of its transition tables has the table's name.
};

/// In a closed expression, these are the numbers of the only parameters.
enum class TriggerDatum { name = 1, table, schema, arguments };

/// The value of a closed expression for each trigger, as text in the server's encoding, or nothing for NULL.
using Outcomes = std::vector<std::optional<std::string>>;

/// Nothing if it fails for one of them.
std::optional<Outcomes> evaluate_for(std::span<const TriggerValues> triggers, Node* closed);

/// What is known during one pass over a body, which is for these triggers.
class KnownTriggers {
 public:
  /// It reads their values from the catalog. Without triggers nothing is known.
  KnownTriggers(const Body& body, const ShapeFlow& flow, std::span<const TriggerId> triggers);

  bool has_values() const { return !triggers_.empty(); }
  /// Whether a statement of the body may put something into the variable.
  bool is_written(int number) const { return writes_.contains(number); }

  /// Notes the statement's value if it is trigger data, and goes into a variable that gets nothing else.
  void note_assignment(std::size_t statement, Node* value);
  /// Fills in `sql.trigger_tests`.
  void find_tests(std::size_t statement, Analysis& sql) const;
  /// For TextInputs::fixed: the one text of trigger data, or of a function of it, or the elements of TG_ARGV.
  std::optional<std::vector<std::string>> texts_of(std::size_t statement, Node* node) const;

 private:
  class Closer;

  bool may_hide_own_table() const;
  std::optional<std::vector<std::string>> own_table(std::size_t statement, Node* node) const;

  const Body& body_;
  const ShapeFlow& flow_;
  Oid table_;  ///< That of the first trigger.
  std::vector<TriggerValues> triggers_;
  MemoryContext memory_ = CurrentMemoryContext;
  std::map<int, std::vector<std::size_t>> writes_;  ///< The statements, by the number of the variable.
  std::map<int, Node*> definitions_;                ///< Closed expressions, likewise.
};

/// Takes the strings out of the tests of `sql`, and returns the outcomes that stand for them.
std::string take_trigger_tests(const Analysis& sql);

}  // namespace naming::pg
