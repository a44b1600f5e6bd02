#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/guesser/evidence.hpp"
#include "core/guesser/sites.hpp"

namespace naming {

/// A change to a draft.
struct Repair {
  std::map<std::size_t, Spelling> spellings;  ///< By site.
  bool prefer_columns = false;

  bool operator==(const Repair&) const = default;
  void add(const Repair& other);
  void apply_to(Draft& draft) const;
};

/// Proposes a first draft of a body, and repairs for the statements in which that was wrong.
class Proposals {
 public:
  Proposals(const Sites& sites, const BodyEvidence& evidence, const NameChanges& renamed);

  const Draft& first_draft() const { return first_draft_; }

  /// Another draft to start from, in which one side wins every conflict of a variable with a column, and the
  /// other side is qualified.
  Draft draft_under(Conflict conflict) const;
  /// Whether one of the statement's new names is that of a variable.
  bool meets_variable(std::size_t statement) const;
  bool reads_field(std::size_t statement) const;

  /// At most `most` changes to the first draft of a statement, the likeliest first.
  std::vector<Repair> repairs(std::size_t statement, std::size_t most) const;
  /// A few changes that each combine all the repairs that seldom do harm. They spoil the text more than is
  /// needed, so they are for when the tries are spent.
  std::vector<Repair> sweeping_repairs(std::size_t statement) const;
  /// As `repairs`, for a first draft that does not compile.
  std::vector<Repair> repairs_of_declarations(std::size_t most) const;

 private:
  const UsedName* used_name(const Site& site, const StatementEvidence& statement) const;
  std::string name_in_sql(const Site& site, const StatementEvidence& statement, bool keep_aliases) const;
  std::string name_in_plpgsql(const Site& site, const StatementEvidence& statement) const;
  std::string declared_type_name(const Site& site) const;
  std::vector<Spelling> alternatives(std::size_t site, const StatementEvidence& statement) const;
  void follow_move(std::size_t site);
  bool follows_routine_name(std::size_t site) const;
  std::string fresh_name(const std::string& name) const;

  Repair rename_aliases_too(std::size_t statement) const;
  Repair free_captured_variables(const std::set<std::string>& arriving, std::size_t statement) const;
  Repair qualify_clashing_names(std::size_t statement) const;
  Repair qualify_objects(std::size_t statement, bool with_tables) const;
  Repair settle_overloads(std::size_t statement) const;
  Repair number_parameters(std::size_t statement) const;
  std::vector<Repair> respell_names(const std::vector<std::size_t>& sites,
                                    const StatementEvidence& statement) const;
  std::vector<Repair> move_aliases_aside(std::size_t statement) const;
  std::set<std::string> arriving_names(std::size_t statement, bool only_columns = false) const;

  const Sites& sites_;
  const BodyEvidence& evidence_;
  const NameChanges& renamed_;
  Draft first_draft_;
};

}  // namespace naming
