#include "core/guesser/scopes.hpp"

#include <algorithm>

namespace naming {

const std::string& QueryColumn::name_at(Moment moment) const {
  if (moment == Moment::now) return name;
  const QueryColumn* column = this;
  while (!column->given && column->source != nullptr) column = column->source;
  if (column->given) return *column->given;
  return column->named_after != nullptr ? column->named_after->name_at(moment) : column->new_name;
}

QueryColumns columns_called(const QueryColumns& columns, const std::string& name, Moment moment) {
  QueryColumns found;
  for (QueryColumn* column : columns) {
    if (column->name_at(moment) == name) found.push_back(column);
  }
  return found;
}

QueryColumns Scope::own_columns(const std::string& name, Moment moment) const {
  QueryColumns found;
  for (const VisibleItem& visible : items) {
    if (!visible.by_columns) continue;
    for (QueryColumn* column : columns_called(visible.item->columns, name, moment)) found.push_back(column);
  }
  return found;
}

QueryColumns Scope::find_columns(const std::string& name, Moment moment) const {
  QueryColumns found;
  for (const Scope* level = this; level != nullptr && found.empty(); level = level->outer)
    found = level->own_columns(name, moment);
  return found;
}

RangeItem* Scope::find_item(const std::string& name, Moment moment, const std::string& schema) const {
  for (const Scope* level = this; level != nullptr; level = level->outer) {
    for (const VisibleItem& visible : level->items) {
      if (visible.by_name && visible.item->name_at(moment) == name &&
          (schema.empty() || visible.item->schema == schema))
        return visible.item;
    }
  }
  return nullptr;
}

bool Scope::can_name(const RangeItem& item, Moment moment) const {
  const auto has_its_name = [&](const VisibleItem& visible) {
    return visible.by_name && visible.item->name_at(moment) == item.name_at(moment);
  };
  for (const Scope* level = this; level != nullptr; level = level->outer) {
    const auto found = std::ranges::find_if(level->items, has_its_name);
    if (found != level->items.end())
      return found->item == &item && std::ranges::count_if(level->items, has_its_name) == 1;
  }
  return false;
}

}  // namespace naming
