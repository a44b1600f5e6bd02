#include "pg/proof/run_time/moved_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/sql/lexer.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/generated_names.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "catalog/pg_inherits.h"
}

namespace naming::pg {
namespace {

/// As in `CREATE INDEX name ON t`, `DROP CONSTRAINT IF EXISTS name` and `CLUSTER t USING name`.
bool is_named_with_its_table(const std::vector<Token>& tokens, std::size_t at) {
  const auto follows = [&](std::size_t distance, std::string_view word) {
    return at >= distance && tokens[at - distance].is_word(word);
  };
  return (at + 1 < tokens.size() && tokens[at + 1].is_word("on")) || follows(1, "constraint") ||
         (follows(1, "exists") && follows(3, "constraint")) || follows(1, "using") ||
         (follows(1, "index") && follows(2, "using")) || (follows(1, "on") && follows(2, "cluster"));
}

std::vector<MovedPart> named_parts(const Command& command, const Object* table) {
  const std::vector<Token> tokens = lex_sql(from_server(command.text));
  std::vector<MovedPart> parts;
  bool has_index = false;
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    has_index = has_index || tokens[i].is_word("primary") || tokens[i].is_word("unique") ||
                tokens[i].is_word("exclude");
    if (!tokens[i - 2].is_word("sequence") || !tokens[i - 1].is_word("name")) continue;
    const bool has_schema = i + 2 < tokens.size() && tokens[i + 1].is_symbol(".");
    parts.push_back({table, tokens[has_schema ? i + 2 : i].value});
  }
  for (const AbsentName& absent : command.absent_names) {
    if (absent.kind == Kind::table || absent.kind == Kind::constraint)
      parts.push_back({table, absent.name, absent.kind == Kind::constraint && !has_index});
  }
  return parts;
}

}  // namespace

std::vector<MovedPart> moved_parts_of(const Command& command, const RenameContext& rename) {
  const Oid oid = table_built_by(command);
  const Object* table = rename.snapshot().find(OidClass::relation, oid);
  if (table == nullptr || !rename.names().has_moves()) return {};
  std::vector<MovedPart> parts = named_parts(command, table);
  if (parts.empty() && labels_generated_by(command).empty()) return {};
  if (!rename.renames().is_moved(*table)) parts.clear();
  // The server names the indexes of the partitions, also if the command names that of their parent.
  const List* family = guard([&] { return find_all_inheritors(oid, NoLock, nullptr); });
  for (int i = 0; i < list_length(family); ++i) {
    const Object* member = rename.snapshot().find(OidClass::relation, list_nth_oid(family, i));
    if (member != nullptr && rename.renames().is_moved(*member)) parts.push_back({member, ""});
  }
  return parts;
}

const MovedParts::Maker* MovedParts::find_maker(const std::string& name, bool sets_constraints) const {
  if (name.empty()) return nullptr;
  for (auto [maker, end] = makers_.equal_range(name); maker != end; ++maker) {
    if (sets_constraints || !maker->second.part.is_plain_constraint) return &maker->second;
  }
  // One that exists is rewritten.
  if (label_of_generated(name).empty() || !context_.namesakes.now(name).empty()) return nullptr;
  for (auto [maker, end] = makers_.equal_range(""); maker != end; ++maker) {
    if (may_be_generated_for(name, maker->second.part.table->name)) return &maker->second;
  }
  return nullptr;
}

Hazards MovedParts::find_uses_in(std::string_view body) const {
  if (makers_.empty()) return {};
  Hazards hazards;
  std::set<std::string> seen;
  const std::vector<Token> tokens = lex_sql_and_strings(body);
  bool sets_constraints = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    sets_constraints = tokens[i].is_word("constraints") || (sets_constraints && !tokens[i].is_symbol(";"));
    const Maker* maker =
        is_named_with_its_table(tokens, i) ? nullptr : find_maker(tokens[i].value, sets_constraints);
    if (maker == nullptr || !seen.insert(tokens[i].value).second) continue;
    hazards.push_back({fmt::format("has \"{}\", which {} may create for {}; that moves to another schema",
                                   tokens[i].value, spell(*maker->routine), spell(*maker->part.table)),
                       "create it before the run, so that it moves with its table", tokens[i].line});
  }
  return hazards;
}

std::optional<Hazard> find_sequence_apart_from_owner(const Command& command, const RenameContext& rename) {
  if (!IsA(command.tree, CreateSeqStmt) && !IsA(command.tree, AlterSeqStmt)) return std::nullopt;
  // Without OWNED BY, the command refers to one relation at most.
  std::set<const Object*> schemas;
  const Object* moved = nullptr;
  bool has_new_relation = command.created || !command.absent_names.empty();
  for (const Reference& reference : command.references) {
    if (reference.oid_class != OidClass::relation) continue;
    const Object* relation = rename.snapshot().find(OidClass::relation, reference.oid);
    has_new_relation = has_new_relation || relation == nullptr;
    if (relation == nullptr) continue;
    schemas.insert(rename.renames().schema_of(*relation));
    if (rename.renames().is_moved(*relation)) moved = relation;
  }
  if (moved == nullptr || (schemas.size() < 2 && !has_new_relation)) return std::nullopt;
  return Hazard{
      fmt::format("ties a sequence to a table with OWNED BY, and {} moves to another schema", spell(*moved)),
      "have the sequence and the table in one schema"};
}

}  // namespace naming::pg
