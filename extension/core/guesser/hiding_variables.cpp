#include "core/guesser/hiding_variables.hpp"

#include <algorithm>
#include <utility>

namespace naming {
namespace {

/// A loop over numbers or over a cursor declares its variable, and one over a query does not. `first` is the
/// token after IN.
bool loop_declares(const std::vector<Token>& tokens, const std::vector<bool>& is_sql, std::size_t first) {
  std::size_t next = first;
  while (next < tokens.size() && is_sql[next]) ++next;
  return next < tokens.size() && !tokens[next].is_word(next == first ? "execute" : "loop");
}

}  // namespace

std::vector<bool> find_hiding_variables(const std::vector<Token>& tokens, const std::vector<bool>& is_sql,
                                        const std::set<std::string>& parameters) {
  std::vector<bool> hides(tokens.size());
  std::vector<std::set<std::string>> open(
      1);  // The hiding names of each construct that still awaits its END.
  std::set<std::string> of_next_loop;
  bool is_declaring = false;
  const Token none;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (is_sql[i]) continue;
    const Token& token = tokens[i];
    const Token& before = i > 0 ? tokens[i - 1] : none;
    if (token.is_word("declare") || token.is_word("begin")) {
      if (!std::exchange(is_declaring, token.is_word("declare"))) open.emplace_back();
    } else if (token.is_word("if") || token.is_word("case") || token.is_word("loop")) {
      if (!before.is_word("end")) open.push_back(std::exchange(of_next_loop, {}));
    } else if (token.is_word("end")) {
      if (open.size() > 1) open.pop_back();
    } else if (token.is_name() && parameters.contains(token.value)) {
      const Token& after = tokens[i + 1];
      const bool is_listed = before.is_symbol("(") || before.is_symbol(",");
      if (is_declaring && (before.is_word("declare") || before.is_symbol(";")))
        open.back().insert(token.value);
      if (before.is_word("for") && after.is_word("in") && loop_declares(tokens, is_sql, i + 2))
        of_next_loop.insert(token.value);
      const bool is_cursor_argument =
          is_listed && (is_declaring || after.is_symbol(":=") || after.is_symbol("=>"));
      hides[i] = is_cursor_argument || of_next_loop.contains(token.value) ||
                 std::ranges::any_of(open, [&](const auto& names) { return names.contains(token.value); });
    }
  }
  return hides;
}

}  // namespace naming
