// Writing a draft's names into the text of a body.

#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/unicode.hpp"
#include "core/guesser/sites.hpp"
#include "core/sql/quoting.hpp"

namespace naming {
namespace {

/// Whether an unquoted name written next to `c` would run into it.
bool would_join(char c) {
  return is_ascii_alnum(c) || c == '_' || c == '$' || c == '"' || c == '&' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// Whether a word that is a name anywhere else would be a key word at this site.
bool is_keyword_at(const Site& site, std::string_view word) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
  };
  if (site.after == "into" && is_one_of({"insert", "merge"})) return true;
  if (site.is_qualified) return false;
  if (site.is_declared_type) return is_one_of({"alias", "constant", "cursor", "no", "scroll"});
  if (site.before == "fetch" || site.before == "move")
    return is_one_of({"absolute", "backward", "first", "forward", "last", "next", "prior", "relative"});
  return (site.before == "return" && is_one_of({"next", "query"})) ||
         (site.before == "in" && word == "reverse") ||
         (site.after == "(" && is_one_of({"cube", "operator", "rollup"}));
}

}  // namespace

std::string quote_in_body(const std::string& name) {
  return is_keyword_in_bodies(name) ? delimit(name, postgresql()) : quote_if_needed(name);
}

std::string Sites::spell(const Site& site, const Spelling& spelling) const {
  std::string text =
      site.is_whole_string || spelling.is_verbatim ? spelling.name : quote_in_body(spelling.name);
  if (!site.is_whole_string && is_keyword_at(site, text)) text = delimit(text, postgresql());
  if (!spelling.qualifier.empty()) text = quote_in_body(spelling.qualifier) + "." + text;
  if (!spelling.qualifier.empty() && site.mention && site.mention->is_conflict_key) text = "(" + text + ")";
  const bool is_edit = site.mention && site.mention->role == BoundName::Role::syntax && !text.empty();
  if (is_edit || (!site.is_whole_string && !site.is_unquoted)) {
    // A dollar sign beside a site in a string is that string's own quote.
    const auto needs_space = [&](char neighbour) {
      return would_join(neighbour) && !(site.string && neighbour == '$');
    };
    if (site.begin > 0 && needs_space(body_[site.begin - 1]) && would_join(text.front())) text.insert(0, " ");
    if (site.end < body_.size() && needs_space(body_[site.end])) text += ' ';
  }
  return site.string ? escape_within(body_, tokens_[*site.string], text) : text;
}

TextEdits Sites::edits(const Draft& draft) const {
  // Of the sites that start together, insertions come first. Of the others, an edit wins, or else the first.
  std::map<std::tuple<std::size_t, bool, bool, std::size_t>, TextEdit> changed;
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    const Spelling& spelling = draft.spellings[i];
    const Site& site = sites_[i];
    const bool is_edit = site.mention && site.mention->role == BoundName::Role::syntax;
    if (spelling.name == site.name && spelling.qualifier.empty()) continue;
    const std::size_t begin = sites_[spelling.is_verbatim && site.is_qualified ? i - 1 : i].begin;
    changed[{site.begin, site.end > site.begin, !is_edit, i}] = {begin, site.end, spell(site, spelling)};
    if (const auto kept = kept_names_.find(i); kept != kept_names_.end() && spelling.name != site.name) {
      TextEdit& alias = changed[{kept->second.begin, false, true, i}] = kept->second;
      if (alias.end < body_.size() && would_join(body_[alias.end])) alias.text += ' ';
    }
  }
  TextEdits edits;
  const std::string conflict = draft.conflict == Conflict::use_column ? "use_column" : "use_variable";
  const Token* directive = draft.conflict != Conflict::as_written ? conflict_directive() : nullptr;
  if (directive != nullptr) {
    if (directive->value != conflict) edits.push_back({directive->begin, directive->end, conflict});
  } else if (draft.conflict != Conflict::as_written) {
    // The directive shares the first line, so that line numbers in error messages stay as they were.
    edits.push_back({0, 0, "#variable_conflict " + conflict});
    if (!body_.starts_with('\n') && !body_.starts_with('\r')) edits.back().text += ' ';
  }
  for (auto& [order, edit] : changed) {
    if (edits.empty() || edits.back().end <= edit.begin) edits.push_back(std::move(edit));
  }
  return edits;
}

}  // namespace naming
