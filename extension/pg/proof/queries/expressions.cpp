// The names in expressions: columns, fields, functions and types.

#include <algorithm>

#include "core/guesser/sites.hpp"
#include "pg/proof/queries/query_reader.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "parser/parse_type.h"
#include "utils/lsyscache.h"
}

namespace naming::pg {
namespace {

/// Children come before their parents. A subquery has a scope of its own, and is not entered.
bool collect_expression(Node* node, void* nodes) {
  if (node == nullptr) return false;
  if (!IsA(node, SelectStmt)) raw_expression_tree_walker(node, as_server_walker(collect_expression), nodes);
  *static_cast<List**>(nodes) = lappend(*static_cast<List**>(nodes), node);
  return false;
}

}  // namespace

void QueryReader::read_expression(const void* expression, Place place) {
  if (expression == nullptr) return;
  List* list = NIL;
  guard([&] { collect_expression(static_cast<Node*>(const_cast<void*>(expression)), &list); });
  const std::vector<Node*> nodes = elements<Node>(list);
  std::set<const Node*> in_rows;  // There, a star stands for all the columns.
  for (Node* node : nodes) {
    const auto* row = NAMING_NODE_AS(RowExpr, node);
    for (Node* field : elements<Node>(row != nullptr ? row->args : NIL)) in_rows.insert(field);
  }
  for (Node* node : nodes) {
    // `SET (a, b) = …` has its value once for each column.
    if (!seen_.insert(node).second) continue;
    if (const auto* name = NAMING_NODE_AS(ColumnRef, node))
      read_reference(*name, place, !in_rows.contains(node));
    if (const auto* call = NAMING_NODE_AS(FuncCall, node)) read_call(*call);
    if (const auto* type = NAMING_NODE_AS(TypeName, node)) read_type(*type);
    if (const auto* selection = NAMING_NODE_AS(A_Indirection, node)) read_fields(*selection);
    if (const auto* xml = NAMING_NODE_AS(XmlExpr, node)) read_xml_names(*xml);
    if (!IsA(node, SelectStmt)) continue;
    const QueryColumns results = read_statement(node, place);
    if (!results.empty()) name_givers_[node] = results.front();
  }
}

void QueryReader::read_reference(const ColumnRef& reference, Place place, bool takes_star) {
  std::vector<std::string> parts;
  for (Node* part : elements<Node>(reference.fields))
    parts.push_back(IsA(part, String) ? from_server(strVal(part)) : "");
  const std::size_t first = token_at(reference.location);
  const std::size_t last = first + 2 * (parts.size() - 1);
  for (std::size_t token = first; token <= last; token += 2) tokens_.take(token);
  const std::string& name = parts.back();
  if (parts.size() == 1 && name.empty()) return;

  NameUse use{.scope = place.scope, .column_at = tokens_.span(last)};
  if (!tree_.is_variable(reference.location)) {
    QueryColumns found;
    if (parts.size() == 1) {
      found = place.scope->find_columns(name, Moment::now);
      if (found.empty()) use.item = place.scope->find_item(name, Moment::now);
      use.is_whole_row = use.item != nullptr;
      use.takes_star = takes_star;
    } else {
      const std::string schema = parts.size() > 2 ? parts[parts.size() - 3] : "";
      use.item = place.scope->find_item(parts[parts.size() - 2], Moment::now, schema);
      if (use.item != nullptr) found = columns_called(use.item->columns, name, Moment::now);
      if (use.item != nullptr && !schema.empty()) {
        use.schema_at = tokens_[first].begin;
        place_member(last - 4, tree_.rename().schema_name(schema));
      }
    }
    use.item_at = tokens_.span(parts.size() == 1 ? last : last - 2);
    if (!found.empty()) use.column = found.front();
    if (use.column != nullptr || use.item != nullptr) query_.uses.push_back(use);
    if (use.column == nullptr && variables_.contains(parts))
      repeats_.emplace(variables_[parts], tokens_[first].begin);
  } else {
    variables_[parts] = tokens_[first].begin;
  }

  QueryColumn*& giver = name_givers_[&reference];
  if (use.column != nullptr) {
    giver = use.column;
  } else if (use.item != nullptr && (use.is_whole_row || name.empty())) {
    giver = add_column({.name = use.item->name, .named_after = use.item, .row = use.item});
  } else if (!name.empty()) {
    const std::optional<std::string> member =
        parts.size() > 1 ? tree_.member(reference.location, name) : std::nullopt;
    if (member && use.item != nullptr) place_member(last, *member);
    // `o.score` calls a function only while `o` has no column of that name.
    if (member && use.item != nullptr &&
        !columns_called(use.item->columns, *member, Moment::afterwards).empty()) {
      text_.edits.push_back({tokens_[first].begin, tokens_[first].begin, quote_in_body(*member) + "("});
      text_.edits.push_back({tokens_[last].begin, tokens_[last].end, "*)"});
    }
    giver = add_column({name, member.value_or(name)});
    if (!member && variables_.contains(parts)) giver->variable = tokens_[last].begin;
    if (parts.size() == 2 && tree_.is_variable(reference.location))
      query_.written_variables.emplace(parts.front(), member.value_or(name));
  }
}

void QueryReader::complete_variables() {
  std::vector<BoundName> repeated;
  for (const BoundName& mention : text_.mentions) {
    for (auto [repeat, end] = repeats_.equal_range(mention.offset); repeat != end; ++repeat)
      repeated.emplace_back(mention).offset = repeat->second;
  }
  text_.mentions.insert(text_.mentions.end(), repeated.begin(), repeated.end());
}

void QueryReader::read_call(const FuncCall& call) {
  const std::string name = from_server(strVal(llast(call.funcname)));
  QueryColumn*& giver = name_givers_[&call] = add_column({name, name});
  const std::size_t first = token_at(call.location);
  const std::size_t parts = list_length(call.funcname);
  const std::size_t last = first + 2 * (parts - 1);
  // The parser makes calls of syntax such as EXTRACT and AT TIME ZONE.
  if (call.funcformat != COERCE_EXPLICIT_CALL || tokens_[last].value != name) return;
  const NameChanges& names = tree_.rename().names();
  if (const Object* object = tree_.function(call.location, name)) {
    giver->new_name = tree_.rename().renames().name_of(*object);
    return place_object(first, parts, object, false);
  }
  if (tree_.is_call(call.location)) {
    // A renamed routine may become a better overload than the built-in one.
    if (parts == 1 && names.is_new(name, Referent::routine)) {
      const std::size_t offset = tokens_[last].begin;
      text_.placed[offset] = {offset,
                              BoundName::Role::object,
                              {Referent::routine, name, name, tree_.schema_of_call(call.location, name)}};
    }
    return;
  }
  // It is a cast or a column in the form of a call, or an expression that the analyser had already.
  tokens_.take(last);
  if (parts == 1 && list_length(call.args) == 1) read_column_call(call, name);
}

/// `total(o)` reads a column only while no function or type of that name takes the row.
void QueryReader::read_column_call(const FuncCall& call, const std::string& name) {
  const std::size_t token = token_at(call.location);
  const std::size_t end = tokens_[tokens_.after(token + 1) - 1].end;
  const auto is_captured = [&](const std::string& new_name) {
    return (new_name != name || tree_.rename().names().is_new(name)) && tree_.will_be_callable(new_name);
  };
  auto* argument = static_cast<Node*>(linitial(call.args));
  const QueryColumn* row = name_givers_[argument];
  if (row != nullptr && row->row != nullptr &&
      !columns_called(row->row->columns, name, Moment::now).empty()) {
    use_column(token, row->row->columns);
    NameUse& use = query_.uses.back();
    name_givers_[&call] = use.column;
    if (is_captured(use.column->name_at(Moment::afterwards))) use.call_end = end;
    return;
  }
  for (const FieldName& field : tree_.fields_at(start_of(argument))) {
    if (field.name != name) continue;
    QueryColumn* column = name_givers_[&call] = add_column({name, field.new_name});
    NameUse& use = query_.uses.emplace_back(NameUse{.column = column, .column_at = tokens_.span(token)});
    if (is_captured(field.new_name)) use.call_end = end;
  }
}

void QueryReader::read_type(const TypeName& type) {
  if (type.names == NIL) return;
  const std::string name = from_server(strVal(llast(type.names)));
  QueryColumn* giver = name_givers_[&type] = add_column({name, name});
  TypeName element = type;
  element.arrayBounds = element.typmods = NIL;
  const Oid oid = guard([&] { return LookupTypeNameOid(nullptr, &element, true); });
  const Object* object = tree_.rename().snapshot().find(OidClass::type, oid);
  const std::size_t first = token_at(type.location);
  const std::size_t parts = list_length(type.names);
  const SchemaSnapshot& snapshot = tree_.rename().snapshot();
  // The name of an array type, such as "_Mood", follows that of its element.
  const bool is_array = object == nullptr || object->name != name;
  if (is_array) object = snapshot.find(OidClass::type, guard([&] { return get_element_type(oid); }));
  const std::string prefix = is_array ? "_" : "";
  if (object == nullptr || prefix + object->name != name) return;
  const std::string& new_name = tree_.rename().renames().name_of(*object);
  giver->new_name = prefix + new_name;
  place_object(first, parts, object, new_name != object->name && snapshot.built_in_types.contains(new_name),
               prefix);
}

void QueryReader::read_fields(const A_Indirection& selection) {
  const int location = start_of(selection.arg);
  QueryColumn* giver = name_giver(selection.arg);
  for (Node* part : elements<Node>(selection.indirection)) {
    if (!IsA(part, String)) continue;
    const std::string name = from_server(strVal(part));
    const std::optional<std::size_t> token = tokens_.find_field(token_at(location), name);
    const RangeItem* row = giver != nullptr ? giver->row : nullptr;
    if (token && row != nullptr && !columns_called(row->columns, name, Moment::now).empty()) {
      use_column(*token, row->columns);
      giver = query_.uses.back().column;
      continue;
    }
    const std::optional<std::string> member = tree_.member(location, name);
    if (token) tokens_.take(*token);
    if (token && member) place_member(*token, *member);
    if (token && member && part == linitial(selection.indirection)) keep_call(*token, location, *member);
    giver = add_column({name, member.value_or(name)});
  }
  name_givers_[&selection] = giver;
}

/// `(o).score` calls a function only while the row has no field of that name, so it becomes `score(o)`.
void QueryReader::keep_call(std::size_t token, int location, const std::string& new_name) {
  const Object* function = tree_.function(location, tokens_[token].value);
  if (function == nullptr || function->arguments.empty()) return;
  const Object* row = function->arguments.front().object;
  const auto hides_it = [&](const Object* column) {
    return tree_.rename().renames().name_of(*column) == new_name;
  };
  if (row == nullptr || std::ranges::none_of(row->columns, hides_it)) return;
  std::size_t bracket = token_at(location);
  while (bracket > 0 && !(tokens_[bracket].is_symbol("(") && tokens_.after(bracket) == token - 1)) --bracket;
  // `$1.score` has no brackets yet.
  const bool is_bare = token_at(location) + 2 == token && !tokens_[token - 2].is_symbol(")");
  if (!is_bare && !tokens_[bracket].is_symbol("(")) return;
  const std::size_t begin = tokens_[is_bare ? token - 2 : bracket].begin;
  text_.edits.push_back({begin, begin, quote_in_body(new_name) + (is_bare ? "(" : "")});
  text_.edits.push_back({tokens_[token - 1].begin, tokens_[token].end, is_bare ? ")" : ""});
}

/// In `xmlforest("Total")` the column gives the element its name.
void QueryReader::read_xml_names(const XmlExpr& xml) {
  for (const auto* argument : elements<ResTarget>(xml.named_args)) {
    QueryColumn* giver = argument->name == nullptr ? name_giver(argument->val) : nullptr;
    if (giver == nullptr) continue;
    QueryColumn* element = inherit(giver);
    const std::size_t end = tokens_[tokens_.end_of_result(token_at(argument->location))].end;
    element->alias = {end, end};
    query_.required.emplace_back(element, element->name);
  }
}

/// The same in a command, whose expressions have no scopes here.
void QueryReader::keep_xml_names(TextSpan command) {
  for (std::size_t call = tokens_.at(command.begin); tokens_[call].begin < command.end; ++call) {
    if (!tokens_[call].is_word("xmlforest") && !tokens_[call].is_word("xmlattributes")) continue;
    for (std::size_t last = call; tokens_[last + 1].is_symbol(last == call ? "(" : ",");) {
      last = tokens_.end_of_result(last + 2);
      const Token& name = tokens_[last];
      if (tokens_[last - 1].is_word("as")) {
        text_.fixed_words.insert(name.begin);
      } else if (tree_.rename().names().is_old(name.value, Referent::column)) {
        text_.edits.push_back({name.end, name.end, " AS " + quote_in_body(name.value)});
      }
    }
  }
}

/// As the server's FigureColname, for the names that come before those of a type or a key word.
QueryColumn* QueryReader::name_giver(Node* value) {
  while (value != nullptr) {
    if (const auto* cast = NAMING_NODE_AS(TypeCast, value)) {
      value = cast->arg;
    } else if (const auto* collate = NAMING_NODE_AS(CollateClause, value)) {
      value = collate->arg;
    } else if (const auto* choice = NAMING_NODE_AS(CaseExpr, value)) {
      value = reinterpret_cast<Node*>(choice->defresult);
    } else if (const auto* link = NAMING_NODE_AS(SubLink, value)) {
      value = link->subLinkType == EXPR_SUBLINK ? link->subselect : nullptr;
    } else {
      return name_givers_[value];
    }
  }
  return nullptr;
}

/// `is_hidden` says that the new name would find something else without its schema.
void QueryReader::place_object(std::size_t first, std::size_t parts, const Object* object, bool is_hidden,
                               const std::string& prefix) {
  const std::size_t last = first + 2 * (parts - 1);
  tokens_.take(last);
  if (tokens_[last].value != prefix + object->name) return;
  const Renames& renames = tree_.rename().renames();
  const std::string& schema = renames.name_of(*renames.schema_of(*object));
  text_.placed[tokens_[last].begin] = {
      tokens_[last].begin,
      BoundName::Role::object,
      {referent_of(*object), prefix + object->name, prefix + renames.name_of(*object), schema},
      is_hidden && parts == 1};
  if (parts > 1 && tokens_[last - 2].value == object->schema->name) place_member(last - 2, schema);
}

/// For a name that takes no qualifier.
void QueryReader::place_member(std::size_t token, const std::string& new_name) {
  tokens_.take(token);
  const Token& name = tokens_[token];
  text_.placed[name.begin] = {name.begin, BoundName::Role::item, {Referent::other, name.value, new_name}};
}

/// For a name that can only be one of `columns`. Returns null if it is none.
NameUse* QueryReader::use_column(std::size_t token, const QueryColumns& columns) {
  tokens_.take(token);
  const QueryColumns found = columns_called(columns, tokens_[token].value, Moment::now);
  if (found.empty()) return nullptr;
  return &query_.uses.emplace_back(NameUse{.column = found.front(), .column_at = tokens_.span(token)});
}

}  // namespace naming::pg
