// Each graph is worked out once with unknown arguments, as a client may call it, and once more for each list
// of name-bearing arguments that another graph passes to it. So a routine that quotes or logs a text does not
// mix up its callers. A call takes what is known of its callee's result so far, and is worked out again when
// that grows; nothing here recurses.
//
// Each piece knows where it came from, so a hazard deep in a chain of calls is reported where the constant is
// written or the name is read.

#include "pg/proof/data/solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "core/base/interrupt.hpp"
#include "pg/proof/data/computed_sql.hpp"
#include "pg/proof/data/heeded_parameters.hpp"
#include "pg/proof/data/uses.hpp"

namespace naming::pg::flow {
namespace {

/// A variable or result that has grown this often is in a loop, and is kept loose from then on.
constexpr int most_growths = 12;
/// Past this many lists of arguments, a graph is given one piece at a time, of which there are few.
constexpr std::size_t most_argument_lists = 256;

/// A loose text with more pieces is thinned out, down to this many constants in each field.
constexpr std::size_t most_loose_pieces = 32;
constexpr int most_kept_constants = 8;

using Arguments = std::vector<Value>;

/// A value that only grows.
struct Cell {
  Value value;
  int growths = 0;

  bool add(const Value& more) {
    Value grown = value;
    merge(grown, more);
    if (growths >= most_growths) grown = loosened(grown);
    if (grown == value) return false;
    value = std::move(grown);
    ++growths;
    return true;
  }
};

/// A graph with one list of arguments.
struct Instance {
  const Graph* graph = nullptr;
  Arguments arguments;  ///< Empty if all are unknown.
  Cell result;
  std::set<std::size_t> callers;
  bool reads_messages = false;
  std::vector<std::pair<int, Hazard>> hazards;  ///< With their lines.
  std::map<int, bool> executions;               ///< See Solution.
};

std::string name_of(const Graph& graph) {
  const bool is_whole = graph.what.empty() || graph.holder->kind == Kind::routine || graph.what == "the view";
  return is_whole ? spell(*graph.holder) : fmt::format("{} {}", graph.what, spell(*graph.holder));
}

Report describe(const Graph& user, int line, const Hazard& hazard) {
  const Source* source = hazard.source;
  std::string reason = hazard.action;
  const bool is_here = source == nullptr || source->graph == &user;
  if (source != nullptr && source->origin.empty()) {
    if (!is_here) reason = fmt::format("has a string that reaches {}, which {}", name_of(user), reason);
  } else if (source != nullptr) {
    const std::string place = !is_here               ? name_of(user) + ' '
                              : line != source->line ? fmt::format("line {} ", line)
                                                     : "";
    reason = reason.empty() ? source->origin : fmt::format("{}, and {}{}", source->origin, place, reason);
  }
  if (!hazard.name.empty()) reason += fmt::format("; \"{}\" is renamed", hazard.name);
  const bool is_name = source != nullptr && !source->origin.empty();
  return {is_name || !is_here ? source->line : line,
          std::move(reason),
          is_name ? source->remedy : hazard.remedy,
          is_name && source->wording == Wording::keys,
          !hazard.can_fail,
          hazard.is_warning,
          hazard.executed_name.empty() ? nullptr : user.holder,
          hazard.executed_name};
}

class Solver {
 public:
  Solver(const Program& program, const RenameContext& rename)
      : program_(program),
        heeded_(find_heeded_parameters(program)),
        names_(rename),
        uses_(names_),
        computed_sql_(rename, names_, program.made_tables),
        source_count_(program.source_count) {}

  Solution run() {
    for (const auto& graph : program_.graphs) instance_of(*graph, {});
    work();
    for (std::size_t i = 0; i < instances_.size() && uses_.has_raised_names(); ++i) {
      if (instances_[i].reads_messages) waiting_.insert(i);
    }
    work();

    std::map<const Graph*, std::vector<Report>> reports;
    std::map<std::tuple<const Graph*, int, std::string, bool, const Object*, std::string>, std::size_t> seen;
    std::map<std::pair<const Graph*, int>, bool> executions;
    for (const Instance& instance : instances_) {
      for (const auto& [line, may_reach] : instance.executions)
        executions[{instance.graph, line}] |= may_reach;
      for (const auto& [line, hazard] : instance.hazards) {
        const Graph* owner = hazard.source != nullptr ? hazard.source->graph : instance.graph;
        Report report = describe(*instance.graph, line, hazard);
        // One for a trigger function on many tables, and for a line that does the same thing twice.
        std::vector<Report>& own = reports[owner];
        const auto [first, is_new] = seen.try_emplace(
            {owner, report.line, report.remedy, report.is_warning, report.executor, report.executed_name},
            own.size());
        if (is_new) own.push_back(report);
        own[first->second].changes_only_results &= report.changes_only_results;
      }
    }
    return {std::move(reports), std::move(executions), std::move(on_any_relation_)};
  }

 private:
  void work() {
    for (std::size_t next = 0; !waiting_.empty();) {
      const auto found = waiting_.lower_bound(next);
      next = waiting_.extract(found != waiting_.end() ? found : waiting_.begin()).value();
      work_out(next++);
    }
  }

  std::size_t instance_of(const Graph& graph, const Arguments& arguments) {
    const auto [entry, is_new] = by_arguments_[&graph].try_emplace(arguments, instances_.size());
    if (is_new) {
      instances_.push_back({&graph, arguments});
      waiting_.insert(entry->second);
    }
    return entry->second;
  }

  void work_out(std::size_t index) {
    Instance& instance = instances_[index];
    const std::vector<Step>& steps = instance.graph->steps;
    std::vector<Cell> cells(steps.size());
    std::vector<std::vector<std::size_t>> users(steps.size());
    std::set<std::size_t> stale;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      for (const int input : steps[i].inputs) users[input].push_back(i);
      stale.insert(stale.end(), i);
    }
    const auto inputs_of = [&](const Step& step) {
      std::vector<const Value*> inputs;
      for (const int input : step.inputs) inputs.push_back(&cells[input].value);
      return inputs;
    };
    for (std::size_t next = 0; !stale.empty(); ++next) {
      check_interrupt();
      const auto found = stale.lower_bound(next);
      next = stale.extract(found != stale.end() ? found : stale.begin()).value();
      Value value = evaluate(index, steps[next], inputs_of(steps[next]));
      thin_out(value);
      const bool is_changed = steps[next].operation == Operation::variable
                                  ? cells[next].add(value)
                                  : std::exchange(cells[next].value, value) != value;
      if (is_changed) stale.insert(users[next].begin(), users[next].end());
    }

    instance.hazards.clear();
    instance.executions.clear();
    std::vector<const Value*> results;
    for (const Step& step : steps) {
      check_interrupt();
      if (step.operation == Operation::result) results.push_back(&cells[step.inputs.front()].value);
      if (step.operation == Operation::execute) {
        instance.executions[step.line] |= computed_sql_.may_reach(inputs_of(step));
        if (takes_any_name(cells[step.inputs.front()].value))
          on_any_relation_.emplace(instance.graph, step.line);
      }
      for (Hazard& hazard : uses_.check(*instance.graph, step, inputs_of(step))) {
        if (hazard.source != nullptr || instance.arguments.empty())
          instance.hazards.emplace_back(step.line, std::move(hazard));
      }
    }
    const auto is_message = [](const Piece& piece) {
      return piece.source != nullptr && piece.source->wording == Wording::message;
    };
    instance.reads_messages = std::ranges::any_of(cells, [&](const Cell& cell) {
      return std::ranges::any_of(
          cell.value, [&](const Text& text) { return std::ranges::any_of(text.pieces, is_message); });
    });
    if (instance.result.add(union_of(results)))
      waiting_.insert(instance.callers.begin(), instance.callers.end());
  }

  Value evaluate(std::size_t index, const Step& step, const std::vector<const Value*>& inputs) {
    const Instance& instance = instances_[index];
    const auto any = [&] { return union_of(inputs); };
    switch (step.operation) {
      case Operation::fixed:
        return step.value;
      case Operation::parameter:
        return step.number < std::ssize(instance.arguments) ? instance.arguments[step.number]
                                                            : unknown_value();
      case Operation::variable:
        return inputs.empty() ? unknown_value() : any();
      case Operation::any_of:
        return any();
      case Operation::concatenate: {
        Value value;
        for (const Value* input : inputs) value = concatenated(value, *input);
        return value;
      }
      case Operation::quote_name:
        return quoted(any(), Piece::Quotes::name);
      case Operation::quote_string:
        return quoted(any(), Piece::Quotes::string);
      case Operation::lower:
        return in_case(any(), Piece::Case::lower);
      case Operation::upper:
        return in_case(any(), Piece::Case::upper);
      case Operation::bury:
        return buried(any());
      case Operation::compute:
        return computed(any());
      case Operation::label:
        return labelled(any(), step.text);
      case Operation::field:
        return field_of(any(), step.text);
      case Operation::key:
        return at_key(*inputs[0], *inputs[1]);
      case Operation::print:
        return printed(*instance.graph, step, any());
      case Operation::list:
        return listed(*instance.graph, step, any());
      case Operation::call:
        return call(index, step, inputs);
      default:
        return {};
    }
  }

  static bool takes_any_name(const Value& value) {
    const auto is_any = [](const Piece& piece) {
      return piece.kind == Piece::Kind::name && (piece.source->kinds & only(Referent::relation)) != 0;
    };
    return std::ranges::any_of(value,
                               [&](const Text& text) { return std::ranges::any_of(text.pieces, is_any); });
  }

  bool bears_name(const Text& text) {
    return std::ranges::any_of(text.pieces, [&](const Piece& piece) { return names_.changes(piece); }) ||
           names_.held_by(text);
  }

  /// A routine that builds a text in many steps would carry all its constants through each of them. A few
  /// that bear a name are enough for a finding, and the rest count as unknown.
  void thin_out(Value& value) {
    if (value.empty() || !value.rbegin()->is_loose || value.rbegin()->pieces.size() <= most_loose_pieces)
      return;
    Text text = std::move(value.extract(std::prev(value.end())).value());
    std::map<std::string, int> kept;
    for (Piece& piece : text.pieces) {
      if (piece.kind != Piece::Kind::constant) continue;
      if (!names_.held_by({{piece}}) || ++kept[piece.label] > most_kept_constants)
        piece = {.label = piece.label};
    }
    merge(value, {std::move(text)});
  }

  /// Only the pieces that bear a name are kept.
  Value computed(const Value& arguments) {
    Value bearing;
    for (Text text : arguments) {
      const bool holds_name = names_.held_by(text).has_value();
      text = *loosened({text}).begin();
      std::erase_if(text.pieces, [&](const Piece& piece) {
        return piece.kind == Piece::Kind::constant ? !holds_name : !names_.changes(piece);
      });
      if (!text.pieces.empty()) merge(bearing, {std::move(text)});
    }
    if (bearing.empty()) return arguments.empty() ? Value{} : unknown_value();
    bearing = edited(bearing, [](Piece& piece) { piece.is_cut = true; });
    merge(bearing, unknown_value());
    return buried(bearing);
  }

  static Value at_key(const Value& document, const Value& keys) {
    Value result;
    for (const Text& key : keys) {
      const std::optional<std::string> constant = key.constant();
      const bool is_index = key.pieces.size() == 1 && key.has(Piece::Kind::number);
      const bool is_column = key.pieces.size() == 1 && key.has(Piece::Kind::name) &&
                             std::ranges::all_of(document, [](const Text& text) {
                               return std::ranges::all_of(text.pieces, &std::string::empty, &Piece::label);
                             });
      Value found = constant                ? field_of(document, key_label(*constant))
                    : is_index || is_column ? document
                                            : buried(document);
      for (Text text : found) {
        // What lies below a key of a flat row is data, and so is a part of a constant document.
        std::erase_if(text.pieces, [&](const Piece& piece) {
          const bool is_flat_row = piece.kind == Piece::Kind::name &&
                                   piece.source->wording == Wording::keys && !piece.source->is_nested &&
                                   !piece.is_buried;
          return is_flat_row && !is_index && has_unlabelled(document, piece.source);
        });
        merge(result, loosened({std::move(text), Text{{Piece{}}}}));
      }
    }
    return result.empty() && !document.empty() ? unknown_value() : result;
  }

  static bool has_unlabelled(const Value& value, const Source* source) {
    return std::ranges::all_of(value, [&](const Text& text) {
      return std::ranges::all_of(
          text.pieces, [&](const Piece& piece) { return piece.source != source || piece.label.empty(); });
    });
  }

  /// The source that `step` makes of `from`; `make` is called the first time. One that `is_reported` already
  /// is kept apart from one that is not.
  template <typename Make>
  const Source* derived(const Graph& graph, const Step& step, const Source* from, bool is_reported,
                        const Make& make) {
    const auto [entry, is_new] = derived_.try_emplace({&step, from, is_reported});
    if (is_new) {
      Source& source = entry->second = make();
      source.graph = &graph;
      source.line = step.line;
      source.order = ++source_count_;
    }
    return &entry->second;
  }

  Value printed(const Graph& graph, const Step& step, const Value& value) {
    return edited(value, [&](Piece& piece) {
      const bool is_any = piece.kind == Piece::Kind::unknown || piece.kind == Piece::Kind::number;
      if (piece.kind != Piece::Kind::object && (!is_any || step.kinds == 0)) return;
      const Source* object = piece.source;
      piece.kind = Piece::Kind::name;
      piece.source = derived(graph, step, object, false, [&] {
        return Source{"turns an OID into its object's name", "work with the OID", Wording::spelt,
                      object != nullptr ? object->kinds : step.kinds | only(Referent::schema),
                      object != nullptr ? object->changes : std::set<Change>{}};
      });
    });
  }

  Value listed(const Graph& graph, const Step& step, const Value& column) {
    Value result;
    for (Text text : column) {
      const Source* source = !text.is_loose && text.pieces.size() == 1 ? text.pieces[0].source : nullptr;
      if (source != nullptr && source->is_catalog_column && source->graph == &graph && !source->is_listed &&
          text.pieces[0] == Piece{Piece::Kind::name, source}) {
        text.pieces[0].source = derived(graph, step, source, false, [&] {
          Source copy = *source;
          copy.is_listed = true;
          return copy;
        });
      }
      merge(result, {std::move(text)});
    }
    return result;
  }

  std::vector<Arguments> argument_lists(const Graph& callee, const std::vector<const Value*>& inputs) {
    Arguments arguments;
    bool matters = false;
    for (const Value* input : inputs) {
      // Options that routines only test and hand on would otherwise come in every combination.
      const bool is_heeded = heeded_.contains({&callee, static_cast<int>(arguments.size())});
      const Value& argument = arguments.emplace_back(is_heeded ? *input : unknown_value());
      matters = matters || std::ranges::any_of(argument, [&](const Text& text) { return bears_name(text); });
    }
    if (!matters) return {Arguments{}};
    const auto& known = by_arguments_[&callee];
    if (known.size() < most_argument_lists || known.contains(arguments)) return {arguments};
    std::vector<Arguments> lists{Arguments{}};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      for (const Text& text : loosened(arguments[i])) {
        for (const Piece& piece : text.pieces) {
          if (!bears_name({{piece}})) continue;
          lists.emplace_back(arguments.size(), unknown_value())[i] = value_of(piece);
        }
      }
    }
    return lists;
  }

  Value call(std::size_t index, const Step& step, const std::vector<const Value*>& inputs) {
    const Graph& caller = *instances_[index].graph;
    const auto [begin, end] = program_.callees.equal_range(step.callee);
    Value result;
    if (begin == end) {
      for (const Value* input : inputs) merge(result, *input);
      merge(result, unknown_value());
      return computed(result);
    }
    for (auto entry = begin; entry != end; ++entry) {
      const Graph& callee = *entry->second;
      for (const Arguments& arguments : argument_lists(callee, inputs)) {
        Instance& instance = instances_[instance_of(callee, arguments)];
        instance.callers.insert(index);
        const Value& returned = instance.result.value;
        merge(result, edited(step.text.empty() ? returned : field_of(returned, step.text), [&](Piece& piece) {
                if (piece.source != nullptr && piece.source->graph == &callee && &callee != &caller)
                  piece.source = passed_on(caller, step, callee, *piece.source);
              }));
      }
    }
    return result;
  }

  /// What a callee returns is the caller's business from there on.
  const Source* passed_on(const Graph& caller, const Step& step, const Graph& callee, const Source& source) {
    const Source* first = source.first != nullptr ? source.first : &source;
    // A listing gets only a warning there.
    const bool is_reported = !source.is_listed || source.leaving == Leaving::nothing;
    return derived(caller, step, first, is_reported, [&] {
      Source copy = *first;
      copy.first = first;
      copy.is_listed = false;
      if (is_reported) copy.leaving = Leaving::nothing;
      copy.noun = "it";
      if (!copy.origin.empty()) {
        copy.origin = fmt::format("gets {} from {}",
                                  copy.wording == Wording::keys      ? "a document with names as keys"
                                  : copy.wording == Wording::message ? "the text of an error"
                                                                     : "a name",
                                  name_of(callee));
      }
      return copy;
    });
  }

  const Program& program_;
  Parameters heeded_;
  ChangingNames names_;
  UseCheck uses_;
  ComputedSql computed_sql_;
  std::size_t source_count_;
  std::deque<Instance> instances_;
  std::map<const Graph*, std::map<Arguments, std::size_t>> by_arguments_;
  std::set<std::size_t> waiting_;
  std::set<std::pair<const Graph*, int>> on_any_relation_;
  std::map<std::tuple<const Step*, const Source*, bool>, Source> derived_;
};

}  // namespace

Solution solve(const Program& program, const RenameContext& rename) { return Solver(program, rename).run(); }

}  // namespace naming::pg::flow
