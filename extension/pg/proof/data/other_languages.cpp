#include "pg/proof/data/other_languages.hpp"

#include <algorithm>
#include <set>

#include "core/base/unicode.hpp"
#include "core/base/utf8.hpp"
#include "core/sql/sealed_code.hpp"
#include "pg/proof/data/body_reader.hpp"

extern "C" {
#include "access/transam.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

/// A row has the names of its columns, the text of a regclass is a name, and a polymorphic type may be
/// either. The check of a domain, and the input function of a user's type, may look a string up.
bool has_only_nameless_types(Oid routine, flow::KnownFunctions& known) {
  const flow::Signature signature(routine);
  const auto& facts = *reinterpret_cast<Form_pg_proc>(GETSTRUCT(routine_tuple(routine)));
  std::vector<Oid> types(facts.proargtypes.values, facts.proargtypes.values + facts.pronargs);
  std::ranges::copy(signature.output_types, std::back_inserter(types));
  const Oid result = signature.result_type;
  if (result != VOIDOID && result != TRIGGEROID && (result != RECORDOID || signature.output_types.empty()))
    types.push_back(result);
  return std::ranges::all_of(types, [&](Oid type) {
    const flow::Type& content = known.type(type);
    return type < FirstNormalObjectId && !content.is_row && !content.is_reg && type != REFCURSOROID &&
           guard([&] { return get_typtype(type); }) != TYPTYPE_PSEUDO;
  });
}

}  // namespace

std::map<Oid, std::vector<std::string>> find_sealed_routines(const std::vector<Routine>& routines,
                                                             const RenameContext& rename) {
  std::map<Oid, std::vector<std::string>> sealed;
  std::optional<flow::KnownFunctions> known;
  for (const Routine& routine : routines) {
    if (routine.language != Language::other || !is_sealed_code(routine.language_name, routine.body)) continue;
    if (!known) known.emplace(rename);
    if (!has_only_nameless_types(routine.object->oid, *known)) continue;
    std::vector<std::string>& names = sealed[routine.object->oid];
    for (const auto& old_name : rename.names().old_names_in_text(routine.body))
      names.push_back(old_name.name);
  }
  return sealed;
}

std::optional<std::string> table_read_whole(const Routine& routine, const RenameContext& rename) {
  const auto is_in_word = [](char c) {
    return is_ascii_alnum(c) || c == '_' || static_cast<unsigned char>(c) > 127;
  };
  std::set<std::string> words;
  for (auto at = routine.body.begin(), end = routine.body.end(); at != end;) {
    const auto first = std::find_if(at, end, is_in_word);
    at = std::find_if_not(first, end, is_in_word);
    words.insert(ascii_lower(*words.emplace(first, at).first));
  }
  if (!words.contains("select") && !words.contains("table") && !words.contains("returning"))
    return std::nullopt;
  for (const auto& table : routine.shared_tables) {
    const auto is_renamed = [](const RowField& field) { return OidIsValid(field.origin.relation); };
    if (table->layout && std::ranges::any_of(table->layout->fields(), is_renamed)) return table->name;
  }
  const auto table = std::ranges::find_if(
      words, [&](const std::string& word) { return rename.names().has_renamed_columns(word); });
  return table != words.end() ? std::optional(*table) : std::nullopt;
}

}  // namespace naming::pg
