#include "pg/proof/checker/shape_flow.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace naming::pg {

ShapeFlow::ShapeFlow(const std::vector<BodyStatement>& statements) : statements_(statements) {
  for (std::size_t i = 0; i < statements.size(); ++i) {
    if (statements[i].fill != Fill::none) fills_[statements[i].target].push_back(i);
    if (statements[i].loop_end != 0) loops_.push_back(i);
  }
}

void ShapeFlow::set_filled(std::size_t statement, Shapes shapes) {
  has_changed_ = has_changed_ || !std::ranges::is_permutation(filled_[statement], shapes);
  filled_[statement] = std::move(shapes);
}

void ShapeFlow::set_refilled(std::size_t statement, int dno) {
  if (refills_[dno].insert(statement).second && !loops_.empty()) has_changed_ = looked_ahead_ = true;
}

// Every path to the statement passes the nearest fill that dominates it. From there, control moves forward to
// the statement, or beyond it and back in a loop that starts after that fill. Only fills on this stretch
// count.
Shapes ShapeFlow::shapes_at(std::size_t statement, int dno) const {
  static const std::vector<std::size_t> no_fills;
  const std::vector<std::size_t>& fills = fills_.contains(dno) ? fills_.at(dno) : no_fills;
  Shapes shapes;
  const auto add = [&](const Shape& shape) {
    if (std::find(shapes.begin(), shapes.end(), shape) == shapes.end()) shapes.push_back(shape);
  };
  const auto add_fill = [&](std::size_t fill) {
    if (filled_.contains(fill)) std::for_each(filled_.at(fill).begin(), filled_.at(fill).end(), add);
  };

  const auto later = std::lower_bound(fills.begin(), fills.end(), statement);
  std::optional<std::size_t> dominator;
  for (auto fill = std::make_reverse_iterator(later); fill != fills.rend() && !dominator; ++fill) {
    add_fill(*fill);
    if (statement < statements_[*fill].dominates_until) dominator = *fill;
  }
  if (!dominator && on_entry_.contains(dno)) add(on_entry_.at(dno));

  const auto outermost = std::find_if(loops_.begin(), loops_.end(), [&](std::size_t head) {
    return (!dominator || head > *dominator) && head <= statement && statement <= statements_[head].loop_end;
  });
  const std::size_t end = outermost == loops_.end() ? statement : statements_[*outermost].loop_end + 1;
  for (auto fill = later; fill != fills.end() && *fill < end; ++fill) {
    looked_ahead_ = true;
    add_fill(*fill);
  }
  if (const auto refills = refills_.find(dno); refills != refills_.end()) {
    const auto first = refills->second.lower_bound(dominator ? *dominator + 1 : 0);
    if (first != refills->second.end() && *first < end) add({});
  }
  return shapes;
}

bool ShapeFlow::needs_another_round() {
  const bool looked_ahead = std::exchange(looked_ahead_, false);
  return std::exchange(has_changed_, false) && looked_ahead;
}

}  // namespace naming::pg
