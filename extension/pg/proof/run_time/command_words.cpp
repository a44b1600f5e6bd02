// A word of a command that the checker has not resolved is proven only to keep its spelling. It may be a
// name of any kind. So it is a hazard if the rename takes that name from an object or gives it to one, and
// also if it is the name of a table with a renamed column, since the command may use the column unnamed.

#include "pg/proof/run_time/command_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/utf8.hpp"
#include "core/engines/reserved.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/checker/tokens.hpp"
#include "pg/server/text.hpp"
#include "pg/server/transaction.hpp"

extern "C" {
#include "parser/parser.h"
}

namespace naming::pg {
namespace {

/// These name only roles, channels, cursors, savepoints or prepared statements, which are never renamed.
constexpr std::array commands_without_objects{
    T_VariableShowStmt, T_NotifyStmt,     T_ListenStmt,      T_UnlistenStmt,      T_CreateRoleStmt,
    T_AlterRoleStmt,    T_DropRoleStmt,   T_GrantRoleStmt,   T_ReassignOwnedStmt, T_DropOwnedStmt,
    T_TransactionStmt,  T_DeallocateStmt, T_ClosePortalStmt, T_FetchStmt,         T_DiscardStmt};

constexpr std::string_view other_name_remedy = "use another name, in the command or for that object";

bool names_no_object(Node* tree) {
  // search_path is reported with the other names used as data.
  if (const auto* set = NAMING_NODE_AS(VariableSetStmt, tree))
    return set->name == nullptr || pg_strcasecmp(set->name, "default_text_search_config") != 0;
  return std::ranges::count(commands_without_objects, nodeTag(tree)) > 0;
}

/// Null unless the text parses in that mode.
List* parse_tree_of(const std::string& server_text, RawParseMode mode) {
  List* statements = NIL;
  try_in_subtransaction(Outcome::commit,
                        [&] { statements = guard([&] { return raw_parser(server_text.c_str(), mode); }); });
  return statements;
}

/// Whether the key word at `offset` is used as a name, as `type` is in `ALTER TABLE t DROP type`. It is if
/// the statement has the same tree when the word is put in double quotes.
bool is_used_as_name(const std::string& statement, std::size_t offset, const std::string& word,
                     RawParseMode mode = RAW_PARSE_DEFAULT) {
  std::string quoted = statement;
  quoted.replace(offset, word.size(), " \"" + word + "\" ");
  const List* one = parse_tree_of(statement, mode);
  const List* other = parse_tree_of(quoted, mode);
  return guard([&] { return equal(one, other); });
}

Hazard new_name_in_command(const std::string& name, const Object& object) {
  return {fmt::format("has \"{}\" in a command, and {} gets that name", name, spell(object)),
          std::string(other_name_remedy)};
}

/// A column's name is left to the caller.
std::optional<Hazard> judge_name(const std::string& name, const HazardContext& context) {
  const Renames& renames = context.rename.renames();
  for (const Object* object : context.namesakes.now(name)) {
    if (renames.is_touched(*object)) return old_name_in_command(name);
  }
  for (const Object* object : context.namesakes.afterwards(name)) {
    if (renames.is_touched(*object)) return new_name_in_command(name, *object);
  }
  for (const Object* object : context.namesakes.now(name)) {
    if (!context.namesakes.renamed_parts(*object).empty()) return unread_use_of(*object);
  }
  return std::nullopt;
}

std::optional<Hazard> judge_word(const ScannedToken& token, const HazardContext& context) {
  const NameChanges& names = context.rename.names();
  const std::string word = from_server(token.value);
  if (names.is_old(word)) return old_name_in_command(word);
  if (std::optional<Hazard> hazard = judge_name(word, context); hazard || token.is_name()) return hazard;
  // A string may hold SQL, as a routine's body does, or a list of names, as an option may.
  std::optional<NameChanges::Occurrence> old_name = names.old_name_in_sql(word);
  if (!old_name) old_name = names.old_name_in_text(word);
  return old_name ? old_name_in_command(old_name->name) : find_name_in_block(word, context);
}

/// Names the part of a command that is not analysed, where the routine can do without that part.
Hazard with_cause(Hazard hazard, Node* tree) {
  const auto* filled = NAMING_NODE_AS(CreateTableAsStmt, tree);
  const auto* explain = NAMING_NODE_AS(ExplainStmt, tree);
  Node* inner = filled != nullptr ? filled->query : explain != nullptr ? explain->query : tree;
  if (inner != nullptr && IsA(inner, ExecuteStmt)) {
    hazard.reason += ", since the EXECUTE of a prepared statement is not analysed in full";
    hazard.remedy = "run the query itself in place of the prepared statement";
  }
  return hazard;
}

/// Whether `object` is where the command would find or put something of that name, under those names.
bool is_in_reach(const Object& object, const AbsentName& absent, const Object* holder, const Renames& names) {
  // A table has a type of the same name.
  const bool is_of_kind = absent.kind == Kind::table ? object.is_relation() || object.kind == Kind::type
                                                     : object.kind == absent.kind;
  // ADD UNIQUE USING INDEX gives a constraint the name of the index.
  if (absent.kind == Kind::constraint && !OidIsValid(absent.holder) && object.kind == Kind::index)
    return true;
  if (!is_of_kind || !OidIsValid(absent.holder)) return is_of_kind;
  return holder == (object.is_part() ? object.parent : names.schema_of(object));
}

std::optional<Hazard> judge_absent(const AbsentName& absent, const HazardContext& context) {
  const Renames& renames = context.rename.renames();
  const Object* holder = context.rename.snapshot().find(
      absent.kind == Kind::table ? OidClass::schema : OidClass::relation, absent.holder);
  if (absent.kind == Kind::column) {
    for (const Object* column :
         holder != nullptr ? Namesakes::Objects(holder->columns) : Namesakes::Objects()) {
      if (renames.name_of(*column) == absent.name) return new_name_in_command(absent.name, *column);
    }
    return std::nullopt;
  }
  // Under the application's search_path, the command may find what it does not find here.
  for (const Object* object : context.namesakes.now(absent.name)) {
    if (renames.is_touched(*object) && is_in_reach(*object, absent, holder, Renames()))
      return old_name_in_command(absent.name);
  }
  for (const Object* object : context.namesakes.afterwards(absent.name)) {
    if (renames.is_touched(*object) && is_in_reach(*object, absent, holder, renames))
      return new_name_in_command(absent.name, *object);
  }
  return std::nullopt;
}

}  // namespace

Hazard old_name_in_command(const std::string& name) {
  return {fmt::format("has \"{}\" in a command whose names cannot be checked", name), "take the command out"};
}

Hazard unread_use_of(const Object& object) {
  return {fmt::format("has a command that is not understood in full, and that uses {}, which changes",
                      spell(object)),
          "take the command out"};
}

std::optional<Hazard> find_name_in_block(std::string_view block, const HazardContext& context) {
  bool follows_dot = false;
  for (const Token& token : lex_sql_and_strings(block)) {
    const bool is_field = std::exchange(follows_dot, token.is_symbol("."));
    if (!token.is_name() && token.kind != TokenKind::string) continue;
    if (token.kind == TokenKind::word && !is_field && is_reserved(token.value)) continue;
    if (std::optional<Hazard> hazard = judge_name(token.value, context)) return hazard;
  }
  return std::nullopt;
}

std::string without_key_words(const std::string& statement, const NameChanges& names) {
  constexpr int most_tries = 32;  // Each parses the whole statement.
  std::string text = statement;
  std::optional<RawParseMode> mode;
  int tries = 0;
  for (const Token& token : lex_sql(statement)) {
    if (token.kind != TokenKind::word || !(names.is_old(token.value) || names.is_new(token.value))) continue;
    if (!is_ascii(token.value) || is_reserved(token.value) || token.value == "natural") continue;
    const std::string source = to_server(statement);
    for (const RawParseMode each : {RAW_PARSE_DEFAULT, RAW_PARSE_PLPGSQL_EXPR, RAW_PARSE_PLPGSQL_ASSIGN3}) {
      if (!mode && parse_tree_of(source, each) != NIL) mode = each;
    }
    if (!mode || ++tries > most_tries) break;
    const std::size_t offset = std::string_view(to_server(statement.substr(0, token.begin))).size();
    if (!is_used_as_name(source, offset, token.value, *mode))
      text.replace(token.begin, token.value.size(), token.value.size(), ' ');
  }
  return text;
}

Hazards find_unread_names(const Command& command, const HazardContext& context) {
  if (command.is_resolved || names_no_object(command.tree)) return {};
  Hazards hazards;
  std::multiset<std::string> resolved = command.resolved_names;
  std::set<int> offsets = command.resolved_offsets;
  for (const DefElem* option : command.options) offsets.insert(option->location);
  bool is_resolved = false;  // The present token is in a dotted name that starts at a resolved offset.
  bool follows_dot = false;
  for (const ScannedToken& token : scan_tokens(command.text.c_str())) {
    const bool is_dot = command.text[token.offset] == '.';
    is_resolved = offsets.contains(command.offset + token.offset) || (is_resolved && (is_dot || follows_dot));
    follows_dot = is_dot;
    if (is_resolved || token.kind == ScannedToken::Kind::other) continue;
    std::optional<Hazard> hazard = judge_word(token, context);
    if (!hazard || (token.kind == ScannedToken::Kind::keyword &&
                    !is_used_as_name(command.text, token.offset, token.value)))
      continue;
    if (resolved.extract(token.value).empty())
      hazards.push_back(with_cause(std::move(*hazard), command.tree));
  }
  return hazards;
}

Hazards find_absent_names(const Command& command, const HazardContext& context) {
  Hazards hazards;
  for (const AbsentName& absent : command.absent_names) {
    if (std::optional<Hazard> hazard = judge_absent(absent, context)) hazards.push_back(std::move(*hazard));
  }
  return hazards;
}

}  // namespace naming::pg
