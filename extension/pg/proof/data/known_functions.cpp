#include "pg/proof/data/known_functions.hpp"

#include <algorithm>
#include <array>

#include "pg/proof/checker/lookups.hpp"
#include "pg/server/spi.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "access/transam.h"
#include "catalog/dependency.h"
#include "catalog/pg_aggregate.h"
#include "catalog/pg_language.h"
#include "commands/extension.h"
#include "commands/proclang.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
}

namespace naming::pg::flow {
namespace {

/// Names with spaces between them. A name may start or end with a star, which stands for any text.
struct Listed {
  Role role;
  std::string_view names;
};

/// Functions of the server and of the extensions below. The first entry that has a name counts.
constexpr std::array listed_functions{
    Listed{
        Role::takes_name,
        "has_table_privilege has_column_privilege has_any_column_privilege has_sequence_privilege "
        "pg_get_object_address "
        "has_function_privilege has_schema_privilege has_type_privilege pg_get_viewdef row_security_active"},
    Listed{Role::takes_sql, "ts_stat ts_rewrite query_to_xml*"},
    Listed{Role::sends, "pg_notify set_config pg_logical_emit_message lo_put lowrite lo_from_bytea"},
    Listed{Role::reads_setting, "current_setting"},
    Listed{
        Role::ignores,
        "count array_length array_lower array_upper array_ndims array_dims cardinality generate_subscripts "
        "num_nulls num_nonnulls json_typeof jsonb_typeof json_array_length jsonb_array_length"},
    Listed{Role::keeps,
           "text name varchar bpchar citext array_agg array_append array_prepend array_cat unnest trim_array "
           "any_value first_value last_value nth_value lag lead jsonb_concat hs_concat jsonb_strip_nulls "
           "json_strip_nulls json_array_elements jsonb_array_elements"},
    Listed{Role::picks, "min max"},
    Listed{Role::concatenates, "textcat textanycat anytextcat concat"},
    Listed{Role::formats, "format"},
    Listed{Role::quotes_name, "quote_ident"},
    Listed{Role::quotes_string, "quote_literal quote_nullable"},
    Listed{Role::lowers, "lower"},
    Listed{Role::uppers, "upper"},
    Listed{Role::builds_object, "json_build_object jsonb_build_object"},
    Listed{Role::builds,
           "concat_ws string_agg array_to_string to_json to_jsonb row_to_json array_to_json json_agg* "
           "jsonb_agg* "
           "json_object_agg* jsonb_object_agg* json_build_array jsonb_build_array json_object jsonb_object "
           "jsonb_pretty hstore hstore_to_json* xmlagg"},
    Listed{Role::reads_key,
           "json_object_field* jsonb_object_field* json_array_element* jsonb_array_element "
           "jsonb_array_element_text "
           "jsonb_exists fetchval exist defined"},
    Listed{Role::searches, "starts_with strpos position regexp_like array_position"},
    // An immutable function needs no entry. These depend on settings, the session or what is never renamed.
    Listed{
        Role::computes,
        "json* to_char to_date to_number to_timestamp date* time* interval* make_timestamptz extract age "
        "generate_series length convert* pg_column_size enum_* money numeric cash_* xml* xpath* *tsvector "
        "*tsquery ts_headline ts_match* ts_debug ts_parse ts_token_type *send current_database current_user "
        "session_user system_user getpgusername pg_get_userbyid to_regrole pg_has_role "
        "has_database_privilege "
        "has_language_privilege has_tablespace_privilege has_server_privilege has_parameter_privilege "
        "has_foreign_data_wrapper_privilege aclexplode version *description *encoding pg_encoding_* "
        "pg_database_size pg_relation_size pg_relation_filepath pg_tablespace_* pg_read_* pg_ls_* "
        "pg_stat_file lo_* loread txid_* pg_xact_status pg_current_logfile pg_export_snapshot "
        "pg_get_keywords "
        "pg_timezone_* pg_options_to_table *replication_slot *replication_slots pg_replication_origin_* "
        "pg_sleep* pg_stat_reset*"},
};

/// Their functions work on values alone, except where they are given a whole row.
constexpr std::string_view plain_extensions =
    "btree_gin btree_gist citext cube earthdistance fuzzystrmatch hstore intarray isn ltree pg_trgm pgcrypto "
    "seg unaccent uuid-ossp vector xml2";
/// The same goes for the immutable functions of these.
constexpr std::string_view mixed_extensions = "postgis postgis_raster postgis_sfcgal";
/// Extensions' functions that are known to run any text that they get.
constexpr std::string_view sql_runners = "crosstab* connectby xpath_table";

/// And those that look their first argument up as a table or index.
constexpr std::string_view table_readers =
    "pgstattuple pgstatindex pg_relpages pgrowlocks get_raw_page bt_metap bt_page_stats bt_page_items "
    "dblink_get_pkey dblink_build_sql_*";

bool is_listed(std::string_view list, std::string_view name) {
  for (std::size_t begin = 0, end = 0; begin < list.size(); begin = end + 1) {
    end = std::min(list.find(' ', begin), list.size());
    const std::string_view entry = list.substr(begin, end - begin);
    if (entry.starts_with('*') ? name.ends_with(entry.substr(1))
        : entry.ends_with('*') ? name.starts_with(entry.substr(0, entry.size() - 1))
                               : name == entry) {
      return true;
    }
  }
  return false;
}

struct CatalogFacts {
  const char* name = "";
  const char* extension = nullptr;
  bool is_immutable = false;
  bool is_followed = false;
  bool has_arguments = false;
  bool takes_any = false;
  Oid transition = InvalidOid;
  Oid final = InvalidOid;
};

CatalogFacts read_facts(Oid oid) {
  return guard([&] {
    CatalogFacts facts;
    HeapTuple tuple = SearchSysCacheCopy1(PROCOID, ObjectIdGetDatum(oid));
    if (tuple == nullptr) return facts;
    const auto* routine = reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
    facts.name = NameStr(routine->proname);
    facts.has_arguments = routine->pronargs > 0;
    facts.is_immutable = routine->provolatile == PROVOLATILE_IMMUTABLE;
    for (int i = 0; i < routine->pronargs; ++i)
      facts.takes_any = facts.takes_any || get_typtype(routine->proargtypes.values[i]) == TYPTYPE_PSEUDO;
    if (oid < FirstNormalObjectId) return facts;
    const Oid extension = getExtensionOfObject(ProcedureRelationId, oid);
    if (OidIsValid(extension)) facts.extension = get_extension_name(extension);
    facts.is_followed =
        routine->prolang == SQLlanguageId || routine->prolang == get_language_oid("plpgsql", true);
    if (HeapTuple parts = SearchSysCacheCopy1(AGGFNOID, ObjectIdGetDatum(oid))) {
      facts.transition = reinterpret_cast<Form_pg_aggregate>(GETSTRUCT(parts))->aggtransfn;
      facts.final = reinterpret_cast<Form_pg_aggregate>(GETSTRUCT(parts))->aggfinalfn;
    }
    return facts;
  });
}

Role listed_role(const std::string& name, Role otherwise) {
  const auto* found = std::ranges::find_if(listed_functions,
                                           [&](const Listed& entry) { return is_listed(entry.names, name); });
  return found != listed_functions.end() ? found->role : otherwise;
}

Role role_of(Oid oid, const std::string& name, const CatalogFacts& facts) {
  if (oid < FirstNormalObjectId)
    return listed_role(name, facts.is_immutable ? Role::computes : Role::reads_catalog);
  if (facts.extension == nullptr && facts.is_followed) return Role::followed;
  if (facts.extension == nullptr && OidIsValid(facts.transition)) return Role::aggregates;
  if (is_listed(sql_runners, name)) return Role::takes_sql;
  if (facts.extension == nullptr) return Role::unknown;
  if (is_listed(table_readers, name) && facts.has_arguments) return Role::takes_name;
  if (is_listed(plain_extensions, facts.extension)) return listed_role(name, Role::computes);
  return is_listed(mixed_extensions, facts.extension) && facts.is_immutable && !facts.takes_any
             ? Role::computes
             : Role::unknown;
}

Kinds kinds_named_by(Oid type) {
  constexpr Kinds types = only(Referent::type) | only(Referent::relation);
  if (type == REGCLASSOID) return only(Referent::relation);
  if (type == REGTYPEOID || type == REGOPERATOROID) return types;
  if (type == REGPROCOID) return only(Referent::routine);
  if (type == REGPROCEDUREOID) return only(Referent::routine) | types;
  return type == REGNAMESPACEOID ? only(Referent::schema) : 0;
}

}  // namespace

std::vector<Oid> column_types(Oid relation) {
  std::vector<Oid> types;
  for (bool is_there = true; is_there;) {
    const auto number = static_cast<AttrNumber>(types.size() + 1);
    const Oid type = guard([&] {
      HeapTuple tuple = SearchSysCache2(ATTNUM, ObjectIdGetDatum(relation), Int16GetDatum(number));
      is_there = tuple != nullptr;
      if (!is_there) return InvalidOid;
      const Oid found = reinterpret_cast<Form_pg_attribute>(GETSTRUCT(tuple))->atttypid;
      ReleaseSysCache(tuple);
      return found;
    });
    if (is_there) types.push_back(type);
  }
  return types;
}

KnownFunctions::KnownFunctions(const RenameContext& rename) : snapshot_(rename.snapshot()) {
  const auto is_renamed = [&](const Object* schema) { return rename.renames().is_renamed(*schema); };
  if (std::ranges::none_of(rename.snapshot().schemas, is_renamed)) return;
  for (const Row& row :
       query("SELECT cfgnamespace FROM pg_ts_config UNION SELECT dictnamespace FROM pg_ts_dict "
             "UNION SELECT collnamespace FROM pg_collation UNION SELECT oprnamespace FROM pg_operator"))
    moves_other_objects_ = moves_other_objects_ || rename.changes(OidClass::schema, row.oid(0));
}

const Function& KnownFunctions::function(Oid oid) {
  if (const auto found = functions_.find(oid); found != functions_.end()) return found->second;
  CatalogFacts facts = read_facts(oid);
  // A vendor's bodies are not read, so values cannot be followed into them.
  if (const Object* routine = snapshot_.find(OidClass::routine, oid))
    facts.is_followed = facts.is_followed && routine->fixed != Fixed::vendor;
  Function function{from_server(facts.name)};
  function.role = role_of(oid, function.name, facts);
  function.prints = facts.takes_any;
  for (const Oid part : {facts.transition, facts.final}) {
    if (OidIsValid(part)) function.parts.push_back(part);
  }
  return functions_[oid] = std::move(function);
}

const Type& KnownFunctions::type(Oid oid) {
  if (const auto found = types_.find(oid); found != types_.end()) return found->second;
  check_recursion();
  Type facts;
  if (!OidIsValid(oid)) return types_[oid] = facts;
  const Oid inner = innermost_type(oid);
  const Oid relation = relation_of_type(inner);
  constexpr std::array<Oid, 5> named_in_schema{REGCONFIGOID, REGDICTIONARYOID, REGCOLLATIONOID, REGOPEROID,
                                               REGOPERATOROID};
  constexpr std::array<Oid, 9> documents{JSONOID,    JSONBOID,    JSONPATHOID, XMLOID,      BYTEAOID,
                                         CSTRINGOID, TSVECTOROID, ANYARRAYOID, REFCURSOROID};
  facts.printed = kinds_named_by(inner);
  facts.is_reg = facts.printed != 0 || std::ranges::count(named_in_schema, inner) != 0;
  if (facts.is_reg && facts.printed == 0 && moves_other_objects_) facts.printed = only(Referent::schema);
  facts.is_array = guard([&] { return getBaseType(oid); }) != inner;
  facts.is_row = inner == RECORDOID || OidIsValid(relation);
  if (facts.is_reg || inner == OIDOID) {
    facts.content = Type::Content::oid;
  } else if (inner == INT2OID || inner == INT4OID || inner == INT8OID) {
    facts.content = Type::Content::number;
  } else if (facts.is_row || is_string_type(inner) || std::ranges::count(documents, inner) != 0 ||
             (inner >= FirstNormalObjectId && guard([&] { return get_typtype(inner); }) == TYPTYPE_BASE)) {
    facts.content = Type::Content::text;
  }
  if (OidIsValid(relation)) {
    for (const Oid column : column_types(relation)) facts.printed |= type(column).printed;
  }
  return types_[oid] = facts;
}

}  // namespace naming::pg::flow
