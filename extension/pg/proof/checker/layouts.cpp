#include "pg/proof/checker/layouts.hpp"

#include <algorithm>

#include "pg/proof/checker/lookups.hpp"

namespace naming::pg {
namespace {

std::vector<std::string_view> names_in(const Layout& layout) {
  std::vector<std::string_view> names;
  for (const LaidColumn& column : layout.columns) {
    if (!column.field.name.empty()) names.emplace_back(column.field.name);
  }
  return names;
}

}  // namespace

const LaidColumn* Layout::find(std::string_view name) const {
  const auto has_it = [&](const LaidColumn& column) { return column.field.name == name; };
  const auto found = name.empty() ? columns.end() : std::ranges::find_if(columns, has_it);
  return found != columns.end() ? &*found : nullptr;
}

LaidColumn* Layout::find(std::string_view name) {
  return const_cast<LaidColumn*>(std::as_const(*this).find(name));
}

std::vector<RowField> Layout::fields() const {
  std::vector<RowField> all(columns.size());
  std::ranges::transform(columns, all.begin(), &LaidColumn::field);
  return all;
}

bool Layout::has_optional_column() const {
  return std::ranges::any_of(
      columns, [](const LaidColumn& column) { return column.is_optional && !column.field.name.empty(); });
}

void Layout::allow_type(const LaidColumn& column, Oid type) {
  if (column.field.type == type) return;
  has_sure_types = false;
  for (const Oid each : {column.field.type, type})
    has_rival_types = has_rival_types || innermost_type(each) >= FirstNormalObjectId || may_hold_names(each);
}

void Layout::inherit_doubts(const Layout& source) {
  is_complete = is_complete && source.is_complete;
  is_ordered = is_ordered && source.is_ordered;
  has_sure_types = has_sure_types && source.has_sure_types;
  has_rival_types = has_rival_types || source.has_rival_types;
  for (LaidColumn& column : columns) {
    const LaidColumn* twin = source.find(column.field.name);
    column.is_optional = column.is_optional || (twin != nullptr && twin->is_optional);
  }
}

void Layout::merge(const Layout& other) {
  if (!OidIsValid(table)) table = other.table;
  is_ordered = is_ordered && names_in(*this) == names_in(other);
  inherit_doubts(other);
  for (LaidColumn& column : columns) {
    const LaidColumn* twin = other.find(column.field.name);
    column.is_optional = column.is_optional || twin == nullptr;
    if (twin == nullptr) continue;
    allow_type(column, twin->field.type);
    column.origins.insert(twin->origins.begin(), twin->origins.end());
  }
  for (const LaidColumn& column : other.columns) {
    if (!column.field.name.empty() && find(column.field.name) == nullptr)
      columns.emplace_back(column).is_optional = true;
  }
}

void merge_layouts(Layouts& layouts, const Layouts& others) {
  for (const auto& [name, other] : others) {
    std::shared_ptr<const Layout>& layout = layouts.try_emplace(name, other).first->second;
    if (layout->is_absent()) layout = other;
    if (layout == other || other->is_absent()) continue;
    Layout merged = *layout;
    merged.merge(*other);
    if (merged != *layout) layout = std::make_shared<const Layout>(std::move(merged));
  }
}

bool are_equal(const Layouts& one, const Layouts& other) {
  return std::ranges::equal(one, other, [](const auto& left, const auto& right) {
    return left.first == right.first && (left.second == right.second || *left.second == *right.second);
  });
}

std::string describe(const Layout& layout) {
  std::string text = "layout";
  for (const LaidColumn& column : layout.columns) {
    text += column.field.name.empty() ? " dropped" : column.is_optional ? " optional" : " column";
    for (const auto& [definition, origin] : column.origins)
      text += ' ' + std::to_string(definition.first) + '.' + std::to_string(definition.second);
  }
  return text + ';';
}

}  // namespace naming::pg
