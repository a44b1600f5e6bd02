#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pg/proof/data/known_functions.hpp"
#include "pg/proof/data/solver.hpp"

namespace naming::pg::flow {

/// The analysis of one rename: what it has read so far, and what all its readers share.
struct ValueFlow {
  const RenameContext& rename;
  KnownFunctions known{rename};
  Program program{};
  /// The routines in other languages that can only compute with their arguments, each with its old names.
  std::map<Oid, std::vector<std::string>> sealed{};
  /// The fields that are named after a renamed function or type, in records that lose their shape on the way.
  /// Each has a routine that fills it.
  std::map<Change, const Object*> loose_fields{};
};

/// Adds steps to a graph. Each function returns the step that has the value.
class GraphBuilder {
 public:
  GraphBuilder(ValueFlow& flow, const Object& holder, std::string what);

  ValueFlow& flow() const { return flow_; }
  const Type& type(Oid oid) const { return flow_.known.type(oid); }
  Graph& graph() const { return *graph_; }
  /// Hands the graph to the analysis. A call of `callee` will run it.
  const Graph* finish(std::optional<Callee> callee);

  /// The line of the steps and sources that follow.
  int line() const { return line_; }
  void set_line(int line) { line_ = line; }

  /// Leaves a step out if it can neither bear a name nor look one up.
  int add(Step step);
  int add(Operation operation, std::vector<int> inputs, std::string text = {});
  void assign(int variable, int value) { graph_->steps[variable].inputs.push_back(value); }

  int constant(const std::vector<std::string>& texts);
  /// Unknown if there is no source.
  int name(std::optional<Source> source, Piece::Kind kind = Piece::Kind::name);
  Value name_value(std::optional<Source> source, Piece::Kind kind);
  int row(const std::vector<int>& fields);
  /// The columns of a view, or of the rows that a routine returns.
  std::vector<int> listed(std::vector<int> columns);
  /// Counted from 1, without dropped columns.
  int field(int row, int position);
  /// What a value of a type that bears no name is taken for; nothing for any other type.
  std::optional<int> plain(Oid type) const;

  /// The value as it goes into a text: an OID may become a name there.
  int printed(int value, Oid type);
  /// The value after a cast through text, or an assignment in PL/pgSQL.
  int converted(int value, Oid from, Oid to);
  /// Whether making a value of the type out of text looks a name up. If so, this adds the step.
  bool look_up_as(int text, Oid type);
  /// Gives the value to the checks of a domain and of the domains beneath it.
  void check_domain(int value, Oid domain);

 private:
  const Source* keep(Source source);

  ValueFlow& flow_;
  std::unique_ptr<Graph> graph_;
  int line_ = 0;
  std::map<int, const Source*> constants_;  ///< By line.
};

}  // namespace naming::pg::flow
