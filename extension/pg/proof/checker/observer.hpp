#pragma once

#include <cstddef>

#include "pg/proof/checker/analysis.hpp"
#include "pg/proof/checker/executed_sql.hpp"
#include "pg/proof/checker/trigger_data.hpp"

namespace naming::pg {

/// One statement of a body, while it is read for one trigger table and one sample type.
struct StatementContext {
  std::size_t index;
  const BodyStatement& statement;
  const Body& body;
  const ShapeFlow& flow;
  const ScratchTables& scratch;
  Oid sample_type;
  Oid trigger;  ///< The one that the pass is for, and no clone; 0 if there is none.
  const KnownTriggers& triggers;
  /// In `see_sql`: the positions of the nodes whose values may be spliced into SQL that is executed.
  std::vector<std::size_t> spliced;
  /// In `see_executed`: what the SQL was made of.
  const ExecutedSql* executed = nullptr;

  VariableUse use_of(int datum) const { return body.use_of(index, datum, flow); }

  /// What the statement's result columns are converted to when it runs.
  std::vector<Oid> result_types() const {
    if (statement.fill == Fill::none || statement.result_types.empty()) return statement.result_types;
    std::vector<Oid> types;
    for (std::size_t i = statement.datums.size() - statement.result_types.size(); i < statement.datums.size();
         ++i) {
      const VariableUse use = use_of(statement.datums[i]);
      const bool is_typed_row = statement.fill == Fill::row && use.field.empty() && !use.shapes.empty() &&
                                !body.is_shapeless(statement.datums[i]);
      if (!is_typed_row) types.push_back(use.type);
      for (const RowField& field : is_typed_row ? use.shapes.front().fields : std::vector<RowField>{}) {
        if (!field.name.empty()) types.push_back(field.type);
      }
    }
    return types;
  }
};

/// Is told what the checker finds while it reads a body. It gets copies of the trees, so it cannot change a
/// digest.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void see_body(const Subject& /*subject*/, const Body& /*body*/) {}
  /// The statements are about to be read for another trigger table or sample type.
  virtual void see_pass() {}
  /// A loop has carried a record's shape back, so the statements are read again with more knowledge.
  virtual void see_another_round() {}
  /// The body may return with the tables as they are now.
  virtual void see_exit(const ScratchTables& /*scratch*/) {}
  virtual void see_statement(const StatementContext& context) = 0;
  virtual void see_sql(const StatementContext& context, const Analysis& sql) = 0;
  /// Is called for each text that an EXECUTE can run, or with null if those are not known. Its parameters are
  /// no variables. A text that can name nothing that is ever renamed has an empty analysis.
  virtual void see_executed(const StatementContext& context, const Analysis* sql) = 0;
};

}  // namespace naming::pg
