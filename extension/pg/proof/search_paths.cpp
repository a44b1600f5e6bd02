#include "pg/proof/search_paths.hpp"

#include <algorithm>

#include "core/sql/lexer.hpp"
#include "core/sql/quoting.hpp"
#include "pg/server/spi.hpp"
#include "pg/server/transaction.hpp"

namespace naming::pg {
namespace {

SearchPath for_owner(SearchPath path, const Routine& routine) {
  std::replace(path.begin(), path.end(), std::string("$user"), routine.owner);
  return path;
}

SearchPath starting_with(const std::string& schema, SearchPath path) {
  if (std::find(path.begin(), path.end(), schema) != path.end()) return {};
  path.insert(path.begin(), schema);
  return path;
}

bool may_create_tables(std::string_view body) {
  return std::ranges::any_of(lex_sql_and_strings(body), [](const Token& token) {
    return token.depth <= 1 &&
           (token.is_word("create") || token.is_word("temp") || token.is_word("temporary"));
  });
}

}  // namespace

SearchPaths::SearchPaths(const RenameContext& rename, const std::string& caller_setting) : rename_(rename) {
  other_paths_.push_back(rename.snapshot().default_search_path);
  for (const SearchPathSetting& setting : rename.snapshot().search_path_settings) {
    if (setting.routine != nullptr) continue;
    if (setting.role.empty()) {
      database_path_ = setting.schemas;
    } else {
      other_paths_.push_back(setting.schemas);
    }
  }
  other_paths_.push_back(split_search_path(caller_setting));
  for (const Row& row :
       query("SELECT nspname FROM pg_namespace WHERE NOT has_schema_privilege(oid, 'USAGE')")) {
    closed_schemas_.insert(row.text(0));
  }
  for (const Row& row :
       query("SELECT nspname FROM pg_namespace WHERE oid IN (SELECT oprnamespace FROM pg_operator "
             "UNION SELECT collnamespace FROM pg_collation) AND nspname <> 'pg_catalog' ORDER BY 1"))
    schemas_with_operators_.push_back(row.text(0));
}

SearchPath SearchPaths::first_choice(const Routine& routine) const {
  return for_owner(routine.search_path ? split_search_path(*routine.search_path) : database_path_, routine);
}

SearchPath SearchPaths::with_own_schema(const Routine& routine) const {
  return routine.search_path ? SearchPath{}
                             : starting_with(routine.object->schema->name, first_choice(routine));
}

std::vector<SearchPath> SearchPaths::of_callers(const Routine& routine) const {
  std::vector<SearchPath> paths;
  for (const std::string& setting : routine.callers_paths)
    paths.push_back(for_owner(split_search_path(setting), routine));
  std::erase(paths, first_choice(routine));
  return paths;
}

std::vector<SearchPath> SearchPaths::fallbacks(const Routine& routine) const {
  constexpr std::size_t most = 8;
  std::vector<SearchPath> paths;
  if (routine.search_path) return paths;
  const SearchPath first = first_choice(routine);
  const auto add = [&](const SearchPath& path) {
    const bool is_new = path != first && std::find(paths.begin(), paths.end(), path) == paths.end();
    if (!path.empty() && is_new && paths.size() < most) paths.push_back(path);
  };
  std::ranges::for_each(of_callers(routine), add);
  add(with_own_schema(routine));
  for (const CallingTrigger& trigger : routine.triggers) {
    const Object* table = rename_.snapshot().find(OidClass::relation, trigger.table);
    if (table != nullptr) add(starting_with(table->schema->name, first));
  }
  for (const SearchPath& path : other_paths_) add(for_owner(path, routine));
  return paths;
}

std::vector<SearchPath> SearchPaths::candidates(const Routine& routine) const {
  std::vector<SearchPath> paths = fallbacks(routine);
  paths.insert(paths.begin(), first_choice(routine));
  return paths;
}

SearchPath SearchPaths::with_all_operators(SearchPath path) const {
  for (const std::string& schema : schemas_with_operators_) {
    if (std::ranges::count(path, schema) == 0) path.push_back(schema);
  }
  return path;
}

SearchPath SearchPaths::renamed(const Routine& routine, const SearchPath& path) const {
  if (routine.search_path)
    return for_owner(split_search_path(read_search_path(routine.object->oid).value_or("")), routine);
  SearchPath renamed;
  for (const std::string& schema : path) renamed.push_back(rename_.schema_name(schema));
  return renamed;
}

std::set<std::string> SearchPaths::fallback_schemas_afterwards(const Routine& routine) const {
  if (routine.search_path) return {};
  const Renames& renames = rename_.renames();
  std::set<std::string> schemas{renames.name_of(*renames.schema_of(*routine.object))};
  for (const CallingTrigger& trigger : routine.triggers) {
    if (const Object* table = rename_.snapshot().find(OidClass::relation, trigger.table))
      schemas.insert(renames.name_of(*renames.schema_of(*table)));
  }
  for (const SearchPath& path : fallbacks(routine)) {
    for (std::string& schema : renamed(routine, path)) schemas.insert(std::move(schema));
  }
  return schemas;
}

bool SearchPaths::gains_schema(const SearchPath& path) const {
  return std::any_of(path.begin(), path.end(), [&](const std::string& schema) {
    return rename_.names().is_new(schema, Referent::schema);
  });
}

bool SearchPaths::has_closed_schema(const SearchPath& path) const {
  return std::any_of(path.begin(), path.end(),
                     [&](const std::string& schema) { return closed_schemas_.contains(schema); });
}

Subject subject_of(const Routine& routine, const std::string& body, const SearchPath& path) {
  Subject subject{.text = body,
                  .settings = routine.settings(),
                  .routine = routine.object->oid,
                  .is_plpgsql = routine.language == Language::plpgsql,
                  .relabelled_enums = routine.relabelled_enums};
  subject.shared_tables = routine.shared_tables;
  subject.unknown_tables = routine.unknown_tables;
  subject.changed_unseen = routine.changed_unseen;
  subject.kept_columns = routine.kept_columns;
  SearchPath full = path;
  // The temporary tables of the session that renames must not hide real ones, but the routine's own do.
  if (!may_create_tables(body)) full.emplace_back("pg_temp");
  for (const std::string& schema : full)
    subject.search_path += (subject.search_path.empty() ? "" : ", ") + delimit(schema, postgresql());
  std::map<ObjectOid, std::vector<TriggerId>> families;
  for (const CallingTrigger& trigger : routine.triggers) {
    if (routine.has_known_triggers)
      families[trigger.original].push_back({trigger.trigger, trigger.table, trigger.new_name});
  }
  for (const CallingTrigger& trigger : routine.triggers) {
    if (trigger.is_clone) continue;
    subject.trigger_tables.push_back(
        {trigger.table, trigger.transition_tables, trigger.trigger, std::move(families[trigger.trigger])});
  }
  return subject;
}

}  // namespace naming::pg
