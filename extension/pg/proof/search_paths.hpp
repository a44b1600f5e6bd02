#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/schema/name_changes.hpp"
#include "pg/proof/checker/checker.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg {

using SearchPath = std::vector<std::string>;

/// Chooses the search_path under which a routine is proven. A routine without a setting of its own runs under
/// its caller's path, which can only be inferred.
class SearchPaths {
 public:
  SearchPaths(const RenameContext& rename, const std::string& caller_setting);

  /// The routine's own path, else the database's.
  SearchPath first_choice(const Routine& routine) const;
  /// That path after the routine's own schema; empty if it is on it already, or if the routine has a setting.
  SearchPath with_own_schema(const Routine& routine) const;
  /// The paths of the routines that call it, other than its first choice.
  std::vector<SearchPath> of_callers(const Routine& routine) const;
  /// What to try if names are not found: those, the schemas of its triggers' tables, and the roles' paths.
  std::vector<SearchPath> fallbacks(const Routine& routine) const;
  /// Its first choice, then the fallbacks.
  std::vector<SearchPath> candidates(const Routine& routine) const;
  /// The path, followed by each other schema that has an operator or a collation.
  SearchPath with_all_operators(SearchPath path) const;

  /// The same schemas after the renames.
  SearchPath renamed(const Routine& routine, const SearchPath& path) const;
  /// The schemas of its fallbacks after the renames, with those to which it or its triggers' tables move.
  std::set<std::string> fallback_schemas_afterwards(const Routine& routine) const;
  /// Whether a schema that is missing from the path comes into being.
  bool gains_schema(const SearchPath& path) const;
  /// The analyser passes over schemas that the caller may not use.
  bool has_closed_schema(const SearchPath& path) const;

 private:
  const RenameContext& rename_;
  SearchPath database_path_{"$user", "public"};
  std::vector<SearchPath> other_paths_;
  std::set<std::string> closed_schemas_;
  SearchPath schemas_with_operators_;
};

/// What the checker needs in order to read `body` as the routine's, under `path`.
Subject subject_of(const Routine& routine, const std::string& body, const SearchPath& path);

}  // namespace naming::pg
