// The server stores views, defaults, checks and the like as trees, which follow a rename by themselves. The
// values that they compute from names do not stay the same, so they get graphs as routines do.

#include "pg/proof/data/names_as_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "pg/proof/checker/sandbox.hpp"
#include "pg/proof/data/body_reader.hpp"
#include "pg/proof/stored/bindings.hpp"
#include "pg/server/transaction.hpp"

namespace naming::pg {
namespace {

/// What a stored tree is read with, and where its result goes.
class StoredTreeReader {
 public:
  StoredTreeReader(flow::ValueFlow& values, const Object& holder, const std::string& what)
      : holder_(holder),
        what_(what),
        builder_(values, holder, what),
        reader_(builder_,
                {.parameter = [this](int id) { return parameter(id); },
                 .is_rewritten = [this](const Node* constant) { return rewritten_.contains(constant); }}) {}

  void read(Node* tree) {
    const std::vector<LocatedNode*> nodes = nodes_in(tree);
    for (const LocatedNode* located : nodes) {
      // StoredProof rewrites or reports these.
      if (as_name_constant(*located)) rewritten_.insert(located->node);
    }
    reader_.read(nodes);
    std::vector<Node*> roots;
    for (const LocatedNode* located : nodes) {
      if (located->parent == nullptr) roots.push_back(located->node);
    }
    const std::optional<flow::Callee> callee = read_roots(roots);
    // Most defaults and checks have nothing to follow.
    const auto is_fixed = [](const flow::Step& step) { return step.operation == flow::Operation::fixed; };
    if (callee || !std::ranges::all_of(builder_.graph().steps, is_fixed)) builder_.finish(callee);
  }

 private:
  int parameter(int id) { return builder_.add({.operation = flow::Operation::parameter, .number = id - 1}); }

  /// Returns the name by which other graphs call this one, if they can.
  std::optional<flow::Callee> read_roots(const std::vector<Node*>& roots) {
    using flow::Operation;
    if (what_ == "the body") {
      Query* last = roots.empty() ? nullptr : NAMING_NODE_AS(Query, roots.back());
      if (last != nullptr) return_rows(builder_, reader_, last, flow::Signature(holder_.oid));
      return flow::Callee{OidClass::routine, holder_.oid};
    }
    if (what_ == "a parameter's default") {
      std::vector<int> arguments(holder_.arguments.size() - roots.size(), flow::Graph::unknown);
      for (Node* root : roots) arguments.push_back(reader_.value(root, nullptr));
      if (std::ranges::all_of(arguments, flow::Graph::is_plain)) return std::nullopt;
      const int result = builder_.add(
          {.operation = Operation::call, .inputs = arguments, .callee = {OidClass::routine, holder_.oid}});
      builder_.add(Operation::result, {result});
      return std::nullopt;
    }
    for (Node* root : roots) {
      if (auto* query = NAMING_NODE_AS(Query, root)) {
        const std::vector<int> columns = reader_.columns(query);
        const bool is_live = what_ == "the view" && holder_.form != Form::materialized;
        builder_.add(Operation::result, {builder_.row(is_live ? builder_.listed(columns) : columns)});
      } else {
        builder_.add(Operation::store, {reader_.value(root, nullptr)});
      }
    }
    if (what_ == "the view") return flow::Callee{OidClass::relation, holder_.oid};
    const bool is_of_domain = holder_.kind == Kind::constraint && holder_.parent->form == Form::domain;
    return is_of_domain ? std::optional(flow::Callee{OidClass::type, holder_.parent->oid}) : std::nullopt;
  }

  const Object& holder_;
  std::string what_;
  std::set<const Node*> rewritten_;
  flow::GraphBuilder builder_;
  flow::TreeReader reader_;
};

void read_definition(flow::ValueFlow& values, const StoredDefinition& definition, const StoredTrees& text) {
  const DefinitionTrees trees = parse_trees(text);
  for (std::size_t i = 0; i < trees.size(); ++i) {
    if (trees[i] == nullptr) continue;
    const std::string what = definition.holder->kind != Kind::routine ? definition.what()
                             : i == 0                                 ? "a parameter's default"
                                                                      : "the body";
    StoredTreeReader(values, definition.reported(), what).read(trees[i]);
  }
}

/// Returns the findings for the trees that cannot be read.
Findings read_stored_trees(flow::ValueFlow& values) {
  // A shorter tree cannot exhaust the stack, and is not worth a subtransaction.
  constexpr std::size_t long_tree = 4096;
  // An expression with no call and no cast can do nothing with a name, unless it is a parameter's default.
  const std::vector<std::string> marks{"EXPR", "{QUERY", "{COERCE", "{SQLVALUE", "({CONST"};
  Findings findings;
  for_each_definition(
      values.rename.snapshot(), marks, [&](const StoredDefinition& definition, const StoredTrees& text) {
        const auto read = [&] { in_scratch_memory([&] { read_definition(values, definition, text); }); };
        if (text[0].size() + text[1].size() < long_tree) return read();
        const std::optional<Error> error = try_in_subtransaction(Outcome::roll_back, read);
        if (!error) return;
        findings.push_back({Severity::error, FindingCode::unproven_expression, spell(definition.reported()),
                            fmt::format("the values in its definition cannot be followed: {}", error->what()),
                            "Either simplify it, or accept it with --accept unproven_expression."});
      });
  return findings;
}

/// Records are not followed from routine to routine, so one of unknown shape may have any of the loose
/// fields.
void add_loose_fields(flow::ValueFlow& values) {
  if (values.loose_fields.empty()) return;
  const auto& [first, routine] = *values.loose_fields.begin();
  for (const auto& graph : values.program.graphs) {
    for (flow::Source& source : graph->sources) {
      if (!source.is_of_unknown_record) continue;
      for (const auto& field : values.loose_fields) source.changes.insert(field.first);
      if (!values.rename.names().has(Referent::column))
        source.remedy =
            fmt::format("give the result column \"{}\" an alias in {}", first.before, spell(*routine));
    }
  }
}

Finding stored_finding(const flow::Graph& graph, const flow::Report& report) {
  const FindingCode code = report.is_of_row ? FindingCode::row_as_data : FindingCode::unproven_expression;
  if (report.is_warning) {
    return {Severity::warning, code, spell(*graph.holder), fmt::format("{} {}", graph.what, report.reason),
            if_message_is_read};
  }
  return {Severity::error,
          code,
          spell(*graph.holder),
          fmt::format("{} {}", graph.what, report.reason),
          fmt::format("Either {}, or accept the change with --accept {}.", report.remedy, to_string(code)),
          report.changes_only_results};
}

}  // namespace

NamesAsData find_names_as_data(flow::ValueFlow& values) {
  NamesAsData found;
  if (values.rename.renames().empty()) return found;
  found.in_stored_trees = read_stored_trees(values);
  add_loose_fields(values);
  const auto [reports, executions, on_any_relation] = flow::solve(values.program, values.rename);
  for (const auto& [place, may_reach] : executions) {
    if (!may_reach && place.first->block_line == 0)
      found.out_of_reach.emplace(place.first->holder, place.second);
  }
  for (const auto& [graph, line] : on_any_relation) found.on_any_relation.emplace(graph->holder, line);
  for (const auto& graph : values.program.graphs) {
    const auto entry = reports.find(graph.get());
    if (entry == reports.end()) continue;
    for (flow::Report report : entry->second) {
      if (graph->block_line != 0) {
        report.line = graph->block_line;
        report.reason.insert(0, "has a DO block that ");
      }
      if (graph->what.empty()) {
        found.in_bodies[graph->holder].push_back(report);
      } else {
        found.in_stored_trees.push_back(stored_finding(*graph, report));
        if (report.executor != nullptr)
          found.passed_by_stored_trees.emplace_back(found.in_stored_trees.back(), report);
      }
    }
  }
  sort_findings(found.in_stored_trees);
  return found;
}

}  // namespace naming::pg
