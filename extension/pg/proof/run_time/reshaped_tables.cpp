#include "pg/proof/run_time/reshaped_tables.hpp"

#include <algorithm>

#include "pg/server/spi.hpp"

namespace naming::pg {

std::vector<TableLink> find_heirs(const std::vector<std::string>& names,
                                  const std::vector<TableLink>& links) {
  if (names.empty()) return {};
  std::vector<std::string> parents;
  std::vector<std::string> children;
  for (const TableLink& link : links) {
    parents.push_back(link.parent);
    children.push_back(link.child);
  }
  std::vector<TableLink> heirs;
  for (const Row& row : query(R"(
    WITH RECURSIVE types (parent, child) AS (
      SELECT p.reltype, c.reltype FROM pg_inherits JOIN pg_class p ON p.oid = inhparent JOIN pg_class c ON c.oid = inhrelid
      UNION ALL SELECT reloftype, reltype FROM pg_class WHERE reloftype <> 0
      UNION ALL SELECT atttypid, reltype FROM pg_attribute JOIN pg_class c ON c.oid = attrelid WHERE atttypid >= 16384
      UNION ALL SELECT greatest(typbasetype, typelem), oid FROM pg_type WHERE oid >= 16384),
    links (parent, child) AS (
      SELECT p.typname, c.typname FROM types JOIN pg_type p ON p.oid = parent JOIN pg_type c ON c.oid = child
      UNION ALL SELECT * FROM unnest($2::name[], $3::name[])),
    heirs (name, heir) AS (
      SELECT name, name FROM unnest($1::name[]) AS name
      UNION SELECT name, child FROM heirs JOIN links ON parent = heir)
    SELECT name, heir FROM heirs WHERE heir <> name ORDER BY 1, 2)",
                              {names, parents, children}))
    heirs.push_back({row.text(0), row.text(1)});
  return heirs;
}

ReshapedTables::ReshapedTables(const std::vector<Routine>& routines) {
  std::vector<TableLink> links;
  for (const Routine& routine : routines) {
    const MadeNames& made = names_made_by(routine);
    for (const Reshaping& each : made.reshapings) (each.only_adds ? widened : reordered).insert(each.table);
    rebuilt.insert(made.objects.begin(), made.objects.end());
    std::ranges::copy(made.links, std::back_inserter(links));
  }
  for (std::set<std::string>* tables : {&widened, &reordered}) {
    for (const TableLink& heir : find_heirs({tables->begin(), tables->end()}, links)) {
      tables->insert(heir.child);
      heirs.insert(heir.child);
    }
  }
}

bool ReshapedTables::may_move_columns_of(const std::string& table) const {
  return reordered.contains(table) || reordered.contains("") || rebuilt.contains(table);
}

bool ReshapedTables::may_change(const std::string& table) const {
  return may_move_columns_of(table) || widened.contains(table) || widened.contains("");
}

}  // namespace naming::pg
