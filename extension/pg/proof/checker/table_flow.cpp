#include "pg/proof/checker/table_flow.hpp"

#include <algorithm>

namespace naming::pg {

Layouts TableFlow::reaching(std::size_t statement) const {
  Layouts layouts;
  const Layouts* last = nullptr;
  for (const std::size_t earlier : statements_[statement].follows) {
    const Layouts* after = after_[earlier].get();
    if (after != nullptr && std::exchange(last, after) != after) merge_layouts(layouts, *after);
  }
  // A ROLLBACK goes back to a layout that the table had in this routine or before it.
  if (statement == 0 || statements_[statement].is_rollback) merge_layouts(layouts, scratch_.expected());
  return layouts;
}

void TableFlow::enter(std::size_t statement) {
  scratch_.start_statement(statement);
  Layouts layouts = reaching(statement);
  scratch_.arrange(layouts);
  if (statements_[statement].loop_end != 0) at_loops_[statement] = std::move(layouts);
}

bool TableFlow::leave(std::size_t statement) {
  const auto is_reached = [&](std::size_t earlier) { return after_[earlier] != nullptr; };
  if (statement > 0 && std::ranges::none_of(statements_[statement].follows, is_reached)) return false;
  if (latest_ == nullptr || *latest_ != scratch_.layouts())
    latest_ = std::make_shared<const Layouts>(scratch_.layouts());
  after_[statement] = latest_;
  return true;
}

bool TableFlow::needs_another_round() const {
  return std::ranges::any_of(at_loops_,
                             [&](const auto& loop) { return !are_equal(reaching(loop.first), loop.second); });
}

}  // namespace naming::pg
