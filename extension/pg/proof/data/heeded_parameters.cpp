// The steps of all graphs are joined at their calls, without telling one caller from another. One walk with
// the flow marks where a name from the server can come, and one against it marks what must be heeded.

#include "pg/proof/data/heeded_parameters.hpp"

#include <algorithm>
#include <array>

#include "core/base/interrupt.hpp"

namespace naming::pg::flow {
namespace {

/// The steps that each step leads to. Steps are numbered through all graphs.
using StepLinks = std::vector<std::vector<std::size_t>>;

std::vector<bool> steps_reached(std::vector<std::size_t> open, const StepLinks& links) {
  std::vector<bool> is_reached(links.size());
  while (!open.empty()) {
    check_interrupt();
    const std::size_t step = open.back();
    open.pop_back();
    if (is_reached[step]) continue;
    is_reached[step] = true;
    std::ranges::copy(links[step], std::back_inserter(open));
  }
  return is_reached;
}

bool supplies_name(const Step& step) {
  return step.operation == Operation::print || std::ranges::any_of(step.value, [](const Text& text) {
           return text.has(Piece::Kind::name) || text.has(Piece::Kind::object);
         });
}

/// Whether a constant can make a difference there, even if no name from the server is about.
bool heeds_constants(Operation operation) {
  constexpr std::array harmless{Operation::compare, Operation::measure, Operation::test_null, Operation::sort,
                                Operation::send,    Operation::store,   Operation::raise};
  return operation == Operation::print || (is_use(operation) && std::ranges::count(harmless, operation) == 0);
}

class JoinedGraphs {
 public:
  explicit JoinedGraphs(const Program& program) : program_(program) {
    for (const auto& graph : program.graphs) {
      Ends& ends = ends_[graph.get()];
      ends.first = steps_.size();
      for (const Step& step : graph->steps) {
        if (step.operation == Operation::parameter) ends.parameters.emplace(step.number, steps_.size());
        if (step.operation == Operation::result) ends.results.push_back(steps_.size());
        steps_.emplace_back(&step, ends.first);
      }
    }
    users_.resize(steps_.size());
    inputs_.resize(steps_.size());
    for (std::size_t i = 0; i < steps_.size(); ++i) link(i);
  }

  Parameters heeded_parameters() const {
    std::vector<std::size_t> sources;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (supplies_name(*steps_[i].first)) sources.push_back(i);
    }
    const std::vector<bool> meets_name = steps_reached(std::move(sources), users_);
    std::vector<std::size_t> uses;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (meets_name[i] || heeds_constants(steps_[i].first->operation)) uses.push_back(i);
    }
    const std::vector<bool> is_heeded = steps_reached(std::move(uses), inputs_);
    Parameters heeded;
    for (const auto& [graph, ends] : ends_) {
      for (const auto& [number, step] : ends.parameters) {
        if (is_heeded[step]) heeded.emplace(graph, number);
      }
    }
    return heeded;
  }

 private:
  struct Ends {
    std::size_t first = 0;
    std::multimap<int, std::size_t> parameters;
    std::vector<std::size_t> results;
  };

  void link(std::size_t index) {
    check_interrupt();
    const auto& [step, first] = steps_[index];
    const auto add = [&](std::size_t from, std::size_t to) {
      users_[from].push_back(to);
      inputs_[to].push_back(from);
    };
    const auto [begin, end] = program_.callees.equal_range(step->callee);
    if (step->operation != Operation::call || begin == end) {
      for (const int input : step->inputs) add(first + input, index);
      return;
    }
    for (auto entry = begin; entry != end; ++entry) {
      const Ends& callee = ends_.at(entry->second);
      for (const auto& [number, parameter] : callee.parameters) {
        if (number < std::ssize(step->inputs)) add(first + step->inputs[number], parameter);
      }
      for (const std::size_t result : callee.results) add(result, index);
    }
  }

  const Program& program_;
  std::map<const Graph*, Ends> ends_;
  std::vector<std::pair<const Step*, std::size_t>> steps_;  ///< Each with the first step of its graph.
  StepLinks users_;
  StepLinks inputs_;
};

}  // namespace

Parameters find_heeded_parameters(const Program& program) {
  return JoinedGraphs(program).heeded_parameters();
}

}  // namespace naming::pg::flow
