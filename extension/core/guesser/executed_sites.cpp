// The sites of SQL that is executed. Its names are found in the finished text, where they have their context,
// and traced back to the strings that they are written in. Those may belong to other statements.

#include <algorithm>
#include <set>
#include <tuple>

#include "core/base/interrupt.hpp"
#include "core/guesser/sites.hpp"

namespace naming {
namespace {

/// The part that has all of the range, or null.
const WrittenPart* part_with(const std::vector<WrittenPart>& parts, std::size_t begin, std::size_t end) {
  const auto part = std::ranges::upper_bound(parts, begin, {}, &WrittenPart::end);
  return part != parts.end() && part->begin <= begin && end <= part->end ? &*part : nullptr;
}

/// Sites whose offsets count in the value of the string that `part` is from.
using SitesOfPart = std::vector<std::pair<Site, const WrittenPart*>>;

Site moved(Site site, const WrittenPart& part) {
  site.begin = site.begin - part.begin + part.offset;
  site.end = site.end - part.begin + part.offset;
  return site;
}

void add_executed_name(Site site, const ExecutedText& executed, SitesOfPart& sites) {
  const WrittenPart* part = part_with(executed.parts, site.begin, site.end);
  if (part != nullptr && part->is_quoted) {
    site.is_whole_string = true;
    site.begin = part->begin;
    site.end = part->begin + site.name.size();
  } else if (part == nullptr && !site.is_unquoted) {
    // The quotes are written apart from the name.
    site.is_whole_string = true;
    part = part_with(executed.parts, ++site.begin, --site.end);
  }
  if (part != nullptr) sites.emplace_back(moved(std::move(site), *part), part);
}

/// A string of the executed text has an enum's label, names an object, or is data.
void add_executed_string(const Token& string, bool follows_comma, const ExecutedText& executed,
                         SitesOfPart& sites) {
  const std::string& text = executed.sql.text;
  const std::vector<std::size_t> within = string_offsets(text, string);
  const auto add = [&](Site site) {
    const WrittenPart* part = part_with(executed.parts, within[site.begin], within[site.end]);
    if (part == nullptr) return;
    site.begin = part->is_quoted ? part->begin + site.begin : within[site.begin];
    site.end = part->is_quoted ? part->begin + site.end : within[site.end];
    if (site.mention && !part->is_quoted) {
      site.name = site.mention->name.old_name = text.substr(site.begin, site.end - site.begin);
      site.mention->name.new_name = escape_within(text, string, site.mention->name.new_name);
    }
    sites.emplace_back(moved(std::move(site), *part), part);
  };
  Site whole{.end = string.value.size(), .name = string.value, .is_whole_string = true};
  if (const auto label = executed.sql.relabelled.find(string.begin); label != executed.sql.relabelled.end()) {
    whole.mention = {0, BoundName::Role::label, {Referent::other, string.value, label->second}};
    return add(whole);
  }
  // pg_get_serial_sequence() takes a column's name as it is stored.
  if (follows_comma && executed.sql.name_literals.contains(string.begin)) add(whole);
  const std::vector<Token> names = lex_sql(string.value);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].is_name()) continue;
    Site site = site_of(names, i);
    site.position = Position::relation;
    site.is_data = !executed.sql.name_literals.contains(string.begin);
    add(std::move(site));
  }
}

/// An insertion belongs to the string that has the text before it, or else to the one that follows.
void add_executed_edit(const TextEdit& edit, const BoundName& mention, const ExecutedText& executed,
                       SitesOfPart& sites) {
  const WrittenPart* part =
      part_with(executed.parts, edit.begin - (edit.begin == edit.end ? 1 : 0), edit.end);
  if ((part == nullptr || part->is_quoted) && edit.begin == edit.end)
    part = part_with(executed.parts, edit.begin, edit.end + 1);
  if (part == nullptr || part->is_quoted) return;
  Site site{.begin = edit.begin, .end = edit.end, .is_whole_string = true};
  site.name = executed.sql.text.substr(edit.begin, edit.end - edit.begin);
  site.mention = mention;
  site.mention->name.old_name = site.name;
  sites.emplace_back(moved(std::move(site), *part), part);
}

}  // namespace

/// Each site, with the statement that it is written in.
std::vector<std::pair<Site, std::size_t>> Sites::sites_in(const ExecutedText& executed) const {
  const std::vector<Token> tokens = lex_sql(executed.sql.text);
  const std::map<std::size_t, BoundName> mentions = place_mentions(tokens, executed.sql);
  SitesOfPart found;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind == TokenKind::string)
      add_executed_string(tokens[i], i > 0 && tokens[i - 1].is_symbol(","), executed, found);
    if (!tokens[i].is_name()) continue;
    Site site = site_of(tokens, i);
    site.is_fixed = executed.sql.fixed_words.contains(tokens[i].begin);
    if (mentions.contains(i)) site.mention = mentions.at(i);
    add_executed_name(std::move(site), executed, found);
  }
  for (const auto& [edit, mention] : syntax_of(executed.sql))
    add_executed_edit(edit, mention, executed, found);
  std::map<std::size_t, std::vector<std::size_t>> offsets_by_token;
  std::vector<std::pair<Site, std::size_t>> sites;
  for (auto& [site, part] : found) {
    const auto string = strings_.find({part->statement, part->string});
    if (string == strings_.end()) continue;
    std::vector<std::size_t>& offsets = offsets_by_token[string->second];
    if (offsets.empty()) offsets = string_offsets(body_, tokens_[string->second]);
    if (site.begin > site.end || site.end >= offsets.size()) continue;
    site.begin = offsets[site.begin];
    site.end = offsets[site.end];
    site.line = tokens_[string->second].line;
    site.string = string->second;
    sites.emplace_back(std::move(site), part->statement);
  }
  return sites;
}

/// A site is listed for each EXECUTE that it reaches, and for the statement that it is written in.
void Sites::add_executed(const BodyEvidence& evidence) {
  std::map<std::tuple<std::size_t, std::size_t, bool, std::string>, std::size_t> by_offset;
  std::set<std::pair<std::size_t, std::size_t>> listed;
  for (std::size_t index = 0; index < evidence.statements.size(); ++index) {
    for (const ExecutedText& executed : evidence.statements[index].executed) {
      check_interrupt();
      for (auto& [site, writer] : sites_in(executed)) {
        // Several insertions can have one place.
        const bool is_insertion = site.mention && site.begin == site.end;
        const std::string inserted =
            is_insertion ? site.mention->name.new_name + site.mention->name.qualifier : "";
        const auto [entry, is_new] =
            by_offset.try_emplace({site.begin, site.end, site.is_whole_string, inserted}, sites_.size());
        site.statement = index;
        if (is_new) sites_.push_back(std::move(site));
        for (const std::size_t statement : {index, writer}) {
          if (listed.emplace(statement, entry->second).second)
            by_statement_[statement].push_back(entry->second);
        }
      }
    }
  }
}

}  // namespace naming
