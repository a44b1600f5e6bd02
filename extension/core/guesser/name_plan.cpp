// Makes each name of a query find after the rename what it finds now. A qualifier does that in most cases.
// Where none can, a column or table gets an alias. Each alias can upset another name, so the query is gone
// through until nothing changes. That ends, because a name is changed at most once to an unused one and once
// to another, and otherwise only to its old name, with which the query is known to work.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/base/interrupt.hpp"
#include "core/guesser/scopes.hpp"
#include "core/guesser/sites.hpp"

namespace naming {
namespace {

const std::string& planned(const QueryColumn* column) { return column->name_at(Moment::afterwards); }
const std::string& planned(const RangeItem* item) { return item->name_at(Moment::afterwards); }

class NamePlanner {
 public:
  NamePlanner(QueryNames& query, AnalysedText& text) : query_(query), text_(text) {}

  void settle() {
    do {
      check_interrupt();
      has_changed_ = false;
      for (const Scope& scope : query_.scopes) separate_items(scope);
      for (RangeItem& item : query_.items) keep_variables_in_sight(item);
      for (const NamedJoin& join : query_.joins) keep_pairs(join);
      for (const auto& [column, name] : query_.required) give(column, name);
      for (const NameUse& use : query_.uses) keep_meaning(use);
      for (const Star& star : query_.stars) {
        if (!is_spelt_out(star) || star.value) continue;
        for (QueryColumn* result : star.results) {
          tell_twins_apart(result);
          keep_meaning(use_in(star, *result));
        }
      }
    } while (has_changed_);
  }

  std::set<std::string> write() {
    for (const NameUse& use : query_.uses) write_use(use);
    for (const QueryColumn& column : query_.columns) {
      if (column.given) aliases_.insert(*column.given);
      if (!column.given && column.alias && column.source != nullptr && column.source->variable) {
        text_.kept_names[*column.source->variable] = {column.alias->end, column.alias->end,
                                                      " AS " + quote_in_body(planned(&column))};
      }
      if (!column.given || !column.alias) continue;
      const bool is_new = column.alias->begin == column.alias->end;
      edit(*column.alias, (is_new ? " AS " : "") + quote_in_body(*column.given));
    }
    for (const Star& star : query_.stars) write_star(star);
    for (const RangeItem& item : query_.items) write_alias(item);
    return std::move(aliases_);
  }

 private:
  /// The column, on the way that the name of `column` takes, at which an alias is best written.
  QueryColumn* place_for_alias(QueryColumn* column) const {
    QueryColumn* by_position = nullptr;
    for (; column != nullptr && column->partner == nullptr; column = column->source) {
      if (column->alias || column->given) return column;
      const bool has_list = column->owner != nullptr && column->owner->takes_column_list;
      if (by_position == nullptr && (column->is_in_star || has_list)) by_position = column;
    }
    return by_position != nullptr ? by_position : column;
  }

  /// Whether `column` has the name now.
  bool give(QueryColumn* column, const std::string& name) {
    if (planned(column) == name) return true;
    // What is written for one column of a result must not change another that comes from the same source.
    const bool is_own = column->is_in_star && name == column->name;
    QueryColumn* place = is_own ? column : place_for_alias(column);
    if (place == nullptr || (place->given && name != place->name)) return false;
    if (place->partner != nullptr) return give(place->partner, name) && give(place->source, name);
    place->given = name;
    has_changed_ = true;
    return true;
  }

  void keep_name(RangeItem* item) {
    if (item == nullptr || planned(item) == item->name || !item->alias_end) return;
    item->keeps_name = has_changed_ = true;
  }

  /// Of columns that have come to share a name, one gets its old name back. One that has a result to write
  /// the alias in comes first. Returns false if none can have its old name.
  bool separate(const QueryColumns& columns) {
    for (const bool needs_alias : {true, false}) {
      for (QueryColumn* column : columns) {
        const QueryColumn* place = place_for_alias(column);
        if (planned(column) == column->name || place == nullptr || (needs_alias && !place->alias)) continue;
        if (give(column, column->name)) return true;
      }
    }
    return false;
  }

  void separate_items(const Scope& scope) {
    std::map<std::string, RangeItem*> seen;
    for (const VisibleItem& visible : scope.items) {
      if (!visible.by_name) continue;
      RangeItem* other = seen.emplace(planned(visible.item), visible.item).first->second;
      if (other->name == visible.item->name) continue;
      keep_name(other);
      keep_name(visible.item);
    }
  }

  /// A table that gets the name of a label or record would capture `orders.total`.
  void keep_variables_in_sight(RangeItem& item) {
    for (const auto& [qualifier, name] : query_.written_variables) {
      if (planned(&item) == qualifier && !columns_called(item.columns, name, Moment::afterwards).empty())
        keep_name(&item);
    }
  }

  void keep_pairs(const NamedJoin& join) {
    for (const QueryColumn* merged : join.merged) {
      QueryColumn* follower = merged->partner;
      QueryColumn* leader = merged->source;
      const auto ease = [&](QueryColumn* column) {
        const QueryColumn* place = place_for_alias(column);
        return place == nullptr ? 0 : place->alias ? 3 : planned(column) == column->name ? 2 : 1;
      };
      if (ease(leader) > ease(follower)) std::swap(leader, follower);
      if (!give(follower, std::string(planned(leader)))) {
        give(leader, leader->name);
        give(follower, follower->name);
      }
      for (const QueryColumns* side : {&join.left, &join.right}) {
        const QueryColumns alike = columns_called(*side, planned(merged), Moment::afterwards);
        if (alike.size() > 1) separate(alike);
      }
    }
    for (QueryColumn* left : join.is_natural ? join.left : QueryColumns{}) {
      for (QueryColumn* right : columns_called(join.right, planned(left), Moment::afterwards)) {
        if (left->name != right->name) separate({right, left});
      }
    }
  }

  /// The columns that a use would find under its new name, and does not find now.
  static QueryColumns rivals(const NameUse& use, const RangeItem* item) {
    const std::string& name = planned(use.column);
    QueryColumns found = item != nullptr ? columns_called(item->columns, name, Moment::afterwards)
                                         : use.scope->find_columns(name, Moment::afterwards);
    std::erase_if(found, [&](const QueryColumn* other) {
      return other == use.column || (other->name == use.column->name && other->owner == use.column->owner);
    });
    return found;
  }

  static bool is_result(const NameUse& use) {
    return use.results != nullptr && std::ranges::count(*use.results, use.column) > 0;
  }

  static bool needs_position(const NameUse& use) {
    const std::string& name = planned(use.column);
    return columns_called(*use.results, name, Moment::afterwards) !=
               columns_called(*use.results, use.column->name, Moment::now) ||
           (use.is_grouping && !use.scope->own_columns(name, Moment::afterwards).empty());
  }

  /// After a star, a result's position would change whenever a table gets a column.
  static bool has_fixed_position(const NameUse& use) {
    return std::all_of(use.results->begin(), std::ranges::find(*use.results, use.column) + 1,
                       [](const QueryColumn* result) { return result->alias.has_value(); });
  }

  static bool needs_qualifier(const NameUse& use) {
    if (use.scope == nullptr || use.item != nullptr) return false;
    if (!rivals(use, nullptr).empty()) return true;
    const std::string& name = planned(use.column);
    return use.results != nullptr && !columns_called(*use.results, name, Moment::afterwards).empty() &&
           !(use.is_grouping && !use.scope->own_columns(name, Moment::afterwards).empty());
  }

  /// The item whose name can stand before the column's, if any is in sight now.
  static RangeItem* qualifier_of(const NameUse& use) {
    if (use.scope == nullptr) return nullptr;
    RangeItem* item = use.column->owner;
    if (item == nullptr || item->name.empty() ||
        use.scope->find_item(item->name, Moment::now, item->schema) != item)
      return nullptr;
    // A namesake in another schema hides it, unless their names can come to differ.
    const bool is_hidden = !use.scope->can_name(*item, Moment::now);
    return is_hidden && item->new_name == item->name && use.item != item ? nullptr : item;
  }

  static NameUse use_in(const Star& star, const QueryColumn& result) {
    return {.scope = star.scope, .column = result.source};
  }

  static bool is_spelt_out(const Star& star) {
    return std::ranges::any_of(star.results, [](const QueryColumn* each) { return each->given.has_value(); });
  }

  /// A star can take two columns of one name from a subquery. Once it is spelt out, the later one needs a
  /// name of its own there.
  void tell_twins_apart(QueryColumn* result) {
    QueryColumn* column = result->source;
    if (column == nullptr || column->owner == nullptr) return;
    const QueryColumns twins = columns_called(column->owner->columns, column->name, Moment::now);
    if (twins.size() < 2 || twins.front() == column || planned(twins.front()) != planned(column)) return;
    QueryColumn* inner = column->source;
    const std::string name = planned(result);
    if (give_unused_name(inner != nullptr && (inner->alias || inner->is_in_star) ? inner
                                                                                 : place_for_alias(column)))
      result->given = name;
  }

  /// A place gets a made-up name only once. The query's own results keep theirs, since a client may read
  /// them.
  bool give_unused_name(QueryColumn* place) {
    if (place == nullptr || place->partner != nullptr || !twins_.insert(place).second) return false;
    std::vector<std::string> names;
    for (const QueryColumn* result : query_.results) names.push_back(planned(result));
    const std::string name = unused_name();
    const std::optional<std::string> earlier = std::exchange(place->given, name);
    for (std::size_t i = 0; i < names.size(); ++i) {
      QueryColumn* result = query_.results[i];
      if (planned(result) != name) continue;
      if (result == place || !(result->alias || result->is_in_star)) {
        place->given = earlier;
        return false;
      }
      result->given = names[i];
    }
    return has_changed_ = true;
  }

  std::string unused_name() {
    std::string name;
    do name = "twin_" + std::to_string(++last_twin_);
    while (text_.text.find(name) != std::string::npos ||
           std::ranges::count(query_.columns, name, &QueryColumn::new_name) > 0);
    return name;
  }

  void keep_in_sight(RangeItem* item, const Scope& scope) {
    RangeItem* found = scope.find_item(planned(item), Moment::afterwards);
    if (found == item || found == nullptr || found->name == item->name) return;
    keep_name(found);
    keep_name(item);
  }

  void keep_meaning(const NameUse& use) {
    if (use.column != nullptr && is_result(use)) {
      if (has_fixed_position(use) || !needs_position(use)) return;
      QueryColumns alike =
          use.is_grouping ? use.scope->own_columns(planned(use.column), Moment::afterwards) : QueryColumns{};
      for (QueryColumn* result : columns_called(*use.results, planned(use.column), Moment::afterwards))
        alike.push_back(result);
      alike.insert(alike.begin(), use.column);
      separate(alike);
      return;
    }
    RangeItem* item = use.item;
    if (use.column != nullptr && needs_qualifier(use)) item = qualifier_of(use);
    if (item != use.item && item != nullptr && !use.scope->can_name(*item, Moment::afterwards))
      keep_name(item);
    if (item != nullptr && use.scope != nullptr) keep_in_sight(item, *use.scope);
    if (use.is_whole_row && query_.variables.contains({"", planned(item)})) keep_name(item);
    if (use.is_whole_row && !use.takes_star) {
      const QueryColumns hiding = use.scope->find_columns(planned(item), Moment::afterwards);
      if (!hiding.empty() && planned(item) == item->name) separate(hiding);
      if (!hiding.empty()) keep_name(item);
    }
    if (use.column == nullptr) return;
    if (item != nullptr && (query_.variables.contains({planned(item), planned(use.column)}) ||
                            query_.variables.contains({planned(item), ""})))
      keep_name(item);
    if (use.scope == nullptr) item = use.column->owner;
    if (item == nullptr && use.scope == nullptr) return;
    QueryColumns others = rivals(use, item);
    if (others.empty()) return;
    others.insert(others.begin(), use.column);
    // The table that a statement writes takes no column list, so then its rival gives way.
    if (!separate(others)) give_unused_name(place_for_alias(others.back()));
  }

  void edit(TextSpan span, std::string replacement) {
    text_.edits.push_back({span.begin, span.end, std::move(replacement)});
  }

  void write_use(const NameUse& use) {
    if (use.item != nullptr) {
      text_.placed[use.item_at.begin] = {
          use.item_at.begin, BoundName::Role::item, {Referent::other, use.item->name, planned(use.item)}};
      if (use.schema_at && (use.item->keeps_name || has_new_list(*use.item)))
        edit({*use.schema_at, use.item_at.begin}, "");
      if (use.is_whole_row && use.takes_star &&
          !use.scope->find_columns(planned(use.item), Moment::afterwards).empty())
        edit({use.item_at.end, use.item_at.end}, ".*");
    }
    if (use.column == nullptr) return;
    if (use.call_end) {
      text_.fixed_words.insert(use.column_at.begin);
      edit(use.column_at, "");
      return edit({*use.call_end, *use.call_end}, "." + quote_in_body(planned(use.column)));
    }
    const bool names_result = is_result(use);
    if (names_result && needs_position(use) && has_fixed_position(use)) {
      const auto position = std::ranges::find(*use.results, use.column) - use.results->begin() + 1;
      text_.fixed_words.insert(use.column_at.begin);
      return edit(use.column_at, std::to_string(position));
    }
    const RangeItem* item = names_result ? nullptr : qualifier_of(use);
    text_.placed[use.column_at.begin] = {
        use.column_at.begin,
        BoundName::Role::column,
        {Referent::column, use.column->name, planned(use.column), item != nullptr ? planned(item) : ""},
        item != nullptr && needs_qualifier(use),
        use.is_conflict_key};
  }

  /// A part of the text, with the names that have been placed in it.
  std::string rewritten(TextSpan span) const {
    const std::string_view part = std::string_view(text_.text).substr(span.begin, span.end - span.begin);
    TextEdits edits;
    for (const Token& token : lex_sql(part)) {
      const auto placed = text_.placed.find(span.begin + token.begin);
      if (placed == text_.placed.end()) continue;
      const UsedName& name = placed->second.name;
      const std::string qualifier = placed->second.needs_qualifier ? quote_in_body(name.qualifier) + "." : "";
      edits.push_back({token.begin, token.end, qualifier + quote_in_body(name.new_name)});
    }
    return with_edits(part, edits);
  }

  void write_star(const Star& star) {
    if (!is_spelt_out(star)) return;
    std::string prefix = star.value ? rewritten(*star.value) : "";
    // To PL/pgSQL, `r.total` is another variable than `r`.
    if (star.value) prefix = prefix.starts_with('(') ? prefix + "." : "(" + prefix + ").";
    std::string list;
    for (const QueryColumn* result : star.results) {
      const NameUse use = use_in(star, *result);
      const RangeItem* item = qualifier_of(use);
      const bool is_alone = star.scope->outer == nullptr && star.scope->items.size() == 1 &&
                            !query_.variables.contains({"", planned(use.column)});
      if (!list.empty()) list += ", ";
      list += prefix;
      if (item != nullptr && !is_alone) list += quote_in_body(planned(item)) + ".";
      list += quote_in_body(planned(use.column));
      if (planned(result) != planned(use.column)) list += " AS " + quote_in_body(planned(result));
    }
    edit(star.at, star.is_table_command ? "SELECT " + list + " FROM" : list);
  }

  /// How many columns the item's list must have.
  static std::size_t length_of_list(const RangeItem& item) {
    std::size_t length = item.columns.size();
    while (length > item.listed && !item.columns[length - 1]->given) --length;
    return length;
  }

  static bool has_new_list(const RangeItem& item) {
    return item.takes_column_list && length_of_list(item) > item.listed;
  }

  void write_alias(const RangeItem& item) {
    if (!item.alias_end || !(item.keeps_name || has_new_list(item))) return;
    aliases_.insert(planned(&item));
    std::string alias = item.has_alias ? "" : " AS " + quote_in_body(planned(&item));
    if (has_new_list(item)) {
      for (std::size_t i = item.listed; i < length_of_list(item); ++i) {
        alias += (i == 0 ? " (" : ", ") + quote_in_body(planned(item.columns[i]));
        aliases_.insert(planned(item.columns[i]));
      }
      if (item.listed == 0) alias += ')';
      text_.has_new_column_list = text_.has_new_column_list || item.table != 0;
    }
    edit({*item.alias_end, *item.alias_end}, std::move(alias));
  }

  QueryNames& query_;
  AnalysedText& text_;
  std::set<std::string> aliases_;
  std::set<const QueryColumn*> twins_;
  int last_twin_ = 0;
  bool has_changed_ = false;
};

}  // namespace

std::set<std::string> plan_names(QueryNames& query, AnalysedText& text) {
  NamePlanner planner(query, text);
  planner.settle();
  return planner.write();
}

}  // namespace naming
