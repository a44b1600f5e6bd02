// The body of a SQL routine, or any other list of SQL statements.

#include <algorithm>

#include "pg/proof/checker/checker.hpp"
#include "pg/proof/checker/tokens.hpp"
#include "pg/server/text.hpp"

extern "C" {
#include "executor/functions.h"
#include "funcapi.h"
#include "parser/parser.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
}

namespace naming::pg {
namespace {

class SqlBody : public Body {
 public:
  SqlBody(const Subject& subject, Oid sample_type)
      : types_(subject.parameter_types), infers_(subject.infers_parameters) {
    split(to_server(subject.text));
    info_.fname = const_cast<char*>("");
    if (OidIsValid(subject.routine)) read_signature(routine_tuple(subject.routine), sample_type);
    info_.nargs = static_cast<int>(types_.size());
    info_.argtypes = types_.data();
  }

  void enter(ShapeFlow&, const Shape&) override {}
  void prepare(std::size_t, const ShapeFlow&, ParseState* parser) override {
    if (!infers_) return sql_fn_parser_setup(parser, &info_);
    // A parameter whose type stays unknown is no error here: it is compared like any other.
    inferred_count_ = info_.nargs;
    guard([&] {
      inferred_ = static_cast<Oid*>(palloc0(sizeof(Oid) * (types_.size() + 1)));
      std::ranges::copy(types_, inferred_);
      infer_parameter_types(parser, &inferred_, &inferred_count_);
    });
  }
  bool is_shapeless(int) const override { return false; }
  void set_type(int, Oid, int32, Oid) override {}
  std::vector<int> records_in(std::size_t) const override { return {}; }
  /// A body cannot change what the parameters are called.
  std::string describe_variables_in(std::size_t) const override { return {}; }

  VariableUse use_of(std::size_t, int datum, const ShapeFlow&) const override {
    VariableUse use{.number = datum, .shapes = {Shape{}}};
    if (info_.argnames != nullptr && info_.argnames[datum] != nullptr) {
      use.names.push_back(from_server(info_.argnames[datum]));
    }
    return use;
  }

 private:
  void read_signature(HeapTuple tuple, Oid sample_type) {
    auto* routine = reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
    for (int i = 0; i < routine->pronargs; ++i)
      types_.push_back(concrete_type(routine->proargtypes.values[i], sample_type));
    info_.fname = NameStr(routine->proname);
    if (!statements_.empty()) statements_.back().result_types = {routine->prorettype};
    guard([&] {
      bool is_null = false;
      const Datum names = SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_proargnames, &is_null);
      if (is_null) return;
      const Datum modes = SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_proargmodes, &is_null);
      if (get_func_input_arg_names(names, is_null ? 0 : modes, &info_.argnames) < routine->pronargs)
        info_.argnames = nullptr;
    });
    for (int i = 0; info_.argnames != nullptr && i < routine->pronargs; ++i) {
      if (info_.argnames[i] != nullptr) parameter_names_.insert(from_server(info_.argnames[i]));
    }
    variable_names_ = parameter_names_;
  }

  void split(const char* source) {
    const std::string_view text = source;
    std::size_t counted = 0;
    int line = 1;
    const std::vector<ScannedToken> tokens = scan_tokens(source);
    for (const RawStmt* raw :
         elements<RawStmt>(guard([&] { return raw_parser(source, RAW_PARSE_DEFAULT); }))) {
      const std::size_t end = raw->stmt_len > 0 ? raw->stmt_location + raw->stmt_len : text.size();
      // Older servers count the comments before a statement as part of it.
      const std::size_t begin =
          std::ranges::lower_bound(tokens, raw->stmt_location, {}, &ScannedToken::offset)->offset;
      line += static_cast<int>(std::count(source + counted, source + begin, '\n'));
      counted = begin;
      statements_.push_back(
          {.line = line, .form = "statement", .sql = from_server(text.substr(begin, end - begin))});
      if (statements_.size() > 1) statements_.back().follows = {statements_.size() - 2};
    }
  }

  SQLFunctionParseInfo info_{};
  std::vector<Oid> types_;
  bool infers_;
  Oid* inferred_ = nullptr;  ///< The parser grows this array.
  int inferred_count_ = 0;
};

}  // namespace

std::unique_ptr<Body> compile_sql(const Subject& subject, Oid sample_type) {
  return std::make_unique<SqlBody>(subject, sample_type);
}

}  // namespace naming::pg
