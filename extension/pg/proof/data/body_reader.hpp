#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "pg/proof/checker/observer.hpp"
#include "pg/proof/data/server_names.hpp"
#include "pg/proof/data/tree_reader.hpp"
#include "pg/snapshot/routines.hpp"

namespace naming::pg::flow {

/// A routine's parameters, as its body numbers them.
struct Signature {
  Signature() = default;
  explicit Signature(Oid routine);

  std::vector<int> input_numbers;  ///< For each parameter, its place among the inputs; -1 for an output.
  int input_count = 0;
  Oid result_type = VOIDOID;
  bool returns_set = false;
  std::vector<Oid> output_types;  ///< Of its output parameters, or of the fields of its result.
};

/// Adds the step by which a SQL routine, with a text body or a stored one, returns the rows of `query`.
void return_rows(GraphBuilder& builder, TreeReader& reader, Query* query, const Signature& signature);

/// Makes the graph of a routine while the checker reads its body.
class BodyReader : public Observer {
 public:
  /// With a `block_line`, the body is the code of the DO block at that line of the routine.
  BodyReader(ValueFlow& flow, const Routine& routine, int block_line = 0);

  void see_pass() override;
  void see_another_round() override;
  void see_statement(const StatementContext& context) override;
  void see_sql(const StatementContext& context, const Analysis& sql) override;
  void see_executed(const StatementContext& context, const Analysis* sql) override;

  /// Hands the graph to the analysis.
  const Graph* finish();

 private:
  struct Column {
    int value;
    Oid type;
  };

  void close_statement();
  bool is_return(const BodyStatement& statement) const;
  int variable(int number);
  int spliced(NodePlace place);
  int read(const StatementContext& context, int datum);
  int read_arguments(const StatementContext& context, std::optional<int> position);
  int read_trigger_datum(const StatementContext& context, PLpgSQL_promise_type promise);
  void write(const StatementContext& context, int datum, Column column);
  void write_row(const StatementContext& context, const std::vector<Column>& columns);
  Handler handler_around(const StatementContext& context) const;
  void read_fetch(const StatementContext& context);
  void read_return(const StatementContext& context);
  void read_call(const StatementContext& context, const Analysis& sql, TreeReader& reader);
  void read_result(const StatementContext& context, const Analysis& sql, TreeReader& reader);
  TreeContext context_of(const StatementContext& context, const Analysis& sql) const;

  GraphBuilder builder_;
  const Routine& routine_;
  Signature signature_;
  std::size_t steps_before_pass_ = 0;
  std::map<int, int> variables_;
  std::map<std::pair<PLpgSQL_promise_type, int>, Value> trigger_data_;  ///< By line, for all passes.
  std::map<std::size_t, int> statement_values_;  ///< For USING lists, and for the text of an EXECUTE.
  std::map<NodePlace, int> spliced_;
  std::set<std::size_t> writes_;  ///< The statements of which an error is likely to name an object.
  std::vector<int> unfilled_;     ///< The targets of the present statement, until its SQL is read.
  bool owes_result_ = false;
  std::set<Change> inherited_fields_;
  bool loses_shapes_ = false;  ///< Some row that it makes may be read where its shape is not known.
};

}  // namespace naming::pg::flow
