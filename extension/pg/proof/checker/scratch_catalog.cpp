#include "pg/proof/checker/scratch_catalog.hpp"

#include <algorithm>
#include <array>

#include "pg/server/text.hpp"

extern "C" {
#include "access/htup_details.h"
#include "access/sysattr.h"
#include "access/table.h"
#include "catalog/catalog.h"
#include "catalog/heap.h"
#include "catalog/indexing.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_constraint.h"
#include "commands/tablecmds.h"
#include "nodes/makefuncs.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"
}

namespace naming::pg {
namespace {

RangeVar* temporary_name(const std::string& name) {
  char* server_name = to_server(name);
  RangeVar* table = guard([&] { return makeRangeVar(pstrdup("pg_temp"), server_name, -1); });
  table->relpersistence = RELPERSISTENCE_TEMP;
  return table;
}

void count_columns(Oid table, AttrNumber count) {
  Relation catalog = table_open(RelationRelationId, RowExclusiveLock);
  HeapTuple row = SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(table));
  if (row == nullptr) elog(ERROR, "cache lookup failed for relation %u", table);
  reinterpret_cast<Form_pg_class>(GETSTRUCT(row))->relnatts = count;
  CatalogTupleUpdate(catalog, &row->t_self, row);
  table_close(catalog, RowExclusiveLock);
}

HeapTuple attribute_row(Oid table, AttrNumber number) {
  return SearchSysCacheCopy2(ATTNUM, ObjectIdGetDatum(table), Int16GetDatum(number));
}

/// A null `name` drops the column. A new row starts as a copy of that of ctid, and must be the next.
void store_column(Oid table, AttrNumber number, const char* name, const RowField& field) {
  if (name != nullptr)
    CheckAttributeType(name, field.type, field.collation, lappend_oid(NIL, get_rel_type_id(table)), 0);
  HeapTuple row = attribute_row(table, number);
  const bool is_new = row == nullptr;
  if (is_new) row = attribute_row(table, SelfItemPointerAttributeNumber);
  if (row == nullptr) elog(ERROR, "cache lookup failed for relation %u", table);

  auto* column = reinterpret_cast<Form_pg_attribute>(GETSTRUCT(row));
  namestrcpy(&column->attname, name != nullptr ? name : psprintf("........pg.dropped.%d........", number));
  column->attnum = number;
  column->attisdropped = name == nullptr;
  column->attnotnull = false;
  column->atttypid = name != nullptr ? field.type : InvalidOid;
  if (name != nullptr) {
    column->atttypmod = field.modifier;
    column->attcollation = field.collation;
    column->attstorage = get_typstorage(field.type);
    get_typlenbyvalalign(field.type, &column->attlen, &column->attbyval, &column->attalign);
  }
  Relation catalog = table_open(AttributeRelationId, RowExclusiveLock);
  is_new ? CatalogTupleInsert(catalog, row) : CatalogTupleUpdate(catalog, &row->t_self, row);
  table_close(catalog, RowExclusiveLock);
  if (is_new) count_columns(table, number);
  CommandCounterIncrement();
}

bool is_stored_alike(const RowField& one, const RowField& other) {
  return one.name == other.name &&
         (one.name.empty() ||
          (one.type == other.type && one.modifier == other.modifier && one.collation == other.collation));
}

}  // namespace

Oid find_temporary(const std::string& name) {
  const RangeVar* table = temporary_name(name);
  return guard([&] { return RangeVarGetRelid(table, NoLock, true); });
}

std::vector<Oid> define_scratch_table(const std::string& name, const std::vector<RowField>& fields) {
  auto* statement = guard([] { return makeNode(CreateStmt); });
  statement->relation = temporary_name(name);
  for (const RowField& field : fields) {
    const char* column = to_server(field.name);
    guard([&] {
      statement->tableElts =
          lappend(statement->tableElts, makeColumnDef(column, field.type, field.modifier, field.collation));
    });
  }
  ObjectAddress row_type{};
  const Oid table = guard([&] {
    const Oid oid = DefineRelation(statement, RELKIND_RELATION, InvalidOid, &row_type, nullptr).objectId;
    CommandCounterIncrement();
    return oid;
  });
  return {table, row_type.objectId, guard([&] { return get_array_type(row_type.objectId); })};
}

void rename_temporary(Oid relation, const std::string& name) {
  const char* new_name = to_server(name.empty() ? "pg_naming set aside " + std::to_string(relation) : name);
  guard([&] {
    RenameRelationInternal(relation, new_name, true, false);
    CommandCounterIncrement();
  });
}

bool write_columns(Oid table, std::span<const RowField> present, std::span<const RowField> wanted) {
  if (wanted.size() > MaxHeapAttributeNumber)
    throw Error(sqlstate::feature_not_supported, "its commands give a table too many columns to follow");
  const auto stays = [&](std::size_t i) {
    return i < present.size() && i < wanted.size() && is_stored_alike(present[i], wanted[i]);
  };
  // A name may move to another position, and no two rows can have it.
  bool has_changed = false;
  for (std::size_t i = 0; i < present.size(); ++i) {
    if (stays(i)) continue;
    has_changed = true;
    guard([&] { store_column(table, static_cast<AttrNumber>(i + 1), nullptr, present[i]); });
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (stays(i)) continue;
    const char* name = wanted[i].name.empty() ? nullptr : to_server(wanted[i].name);
    guard([&] { store_column(table, static_cast<AttrNumber>(i + 1), name, wanted[i]); });
  }
  return has_changed;
}

Oid store_key(Oid table, const std::string& name, bool is_primary, const std::vector<int>& columns) {
  const char* server_name = to_server(name);
  std::vector<Datum> numbers(columns.begin(), columns.end());
  return guard([&] {
    Relation catalog = table_open(ConstraintRelationId, RowExclusiveLock);
    const Oid oid = GetNewOidWithIndex(catalog, ConstraintOidIndexId, Anum_pg_constraint_oid);
    std::array<Datum, Natts_pg_constraint> values{};
    std::array<bool, Natts_pg_constraint> nulls{};
    std::fill(nulls.begin() + Anum_pg_constraint_conkey, nulls.end(), true);
    values[Anum_pg_constraint_oid - 1] = ObjectIdGetDatum(oid);
    values[Anum_pg_constraint_conname - 1] = DirectFunctionCall1(namein, CStringGetDatum(server_name));
    values[Anum_pg_constraint_contype - 1] =
        CharGetDatum(is_primary ? CONSTRAINT_PRIMARY : CONSTRAINT_UNIQUE);
    values[Anum_pg_constraint_conrelid - 1] = ObjectIdGetDatum(table);
    values[Anum_pg_constraint_conkey - 1] = PointerGetDatum(construct_array(
        numbers.data(), static_cast<int>(numbers.size()), INT2OID, sizeof(int16), true, TYPALIGN_SHORT));
    CatalogTupleInsert(catalog, heap_form_tuple(RelationGetDescr(catalog), values.data(), nulls.data()));
    table_close(catalog, RowExclusiveLock);
    CommandCounterIncrement();
    return oid;
  });
}

}  // namespace naming::pg
