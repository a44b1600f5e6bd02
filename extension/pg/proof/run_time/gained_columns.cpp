#include "pg/proof/run_time/gained_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/interrupt.hpp"
#include "core/sql/lexer.hpp"
#include "pg/proof/run_time/command_clauses.hpp"
#include "pg/proof/run_time/reshaped_tables.hpp"

namespace naming::pg {
namespace {

constexpr const char* create_whole = "create the table with all its columns";

/// How a query refers to columns.
struct Wording {
  std::set<std::pair<std::string, bool>> names;  ///< Each with whether it is qualified.
  bool has_natural_join = false;
  bool takes_rows = false;  ///< By a star or a whole row.
};

/// Leaves out the columns that an INSERT or UPDATE assigns to, which can only be those of its own table.
Wording wording_of(const ReadingQuery& query) {
  const std::vector<Token> tokens = lex_sql(query.text);
  Wording wording{.takes_rows = query.has_whole_row || has_star(tokens)};
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is_word("into") && tokens[i - 1].is_word("insert")) {
      for (i += 2; i + 1 < tokens.size() && tokens[i].is_symbol(".");) i += 2;
      std::size_t end = i + 1;
      while (end + 1 < tokens.size() && tokens[end].is_name() && tokens[end + 1].is_symbol(",")) end += 2;
      const bool is_list =
          end + 1 < tokens.size() && tokens[i].is_symbol("(") && tokens[end + 1].is_symbol(")");
      if (is_list && !tokens[i + 1].is_word("table")) i = end;
      continue;
    }
    wording.has_natural_join = wording.has_natural_join || tokens[i].is_word("natural");
    if (tokens[i].is_name() && !tokens[i - 1].is_word("set"))
      wording.names.emplace(tokens[i].value, tokens[i - 1].is_symbol("."));
  }
  return wording;
}

class GainSearch {
 public:
  GainSearch(const std::vector<Creator>& routines, const HazardContext& context,
             std::vector<Hazards>& hazards)
      : routines_(routines), context_(context), names_(context.rename.names()), hazards_(hazards) {}

  /// Keeps only the columns whose names the rename has to do with.
  void collect() {
    std::vector<TableLink> links;
    std::multimap<std::string, Gain> direct;
    for (std::size_t i = 0; i < routines_.size(); ++i) {
      const Creations& creations = *routines_[i].creations;
      std::ranges::copy(creations.links, std::back_inserter(links));
      for (const NewTable& table : creations.tables) made_.emplace(table.name, &table);
      for (const GainedColumn& gained : creations.gained_columns) {
        if (!names_.is_old(gained.column.now) && !names_.is_new(gained.column.now)) continue;
        const bool is_stored =
            std::ranges::any_of(context_.namesakes.now(gained.table), &Object::has_columns);
        const Gain gain{gained.column, i, gained.line, gained.is_of_namesake,
                        !gained.is_of_namesake && (is_stored || !gained.is_on_own_table)};
        direct.emplace(gained.table, gain);
        add(gained.table, gain);
      }
    }
    std::vector<std::string> tables;
    for (const auto& [table, gain] : direct) tables.push_back(table);
    for (const TableLink& heir : find_heirs(tables, links)) {
      for (auto [gain, end] = direct.equal_range(heir.parent); gain != end; ++gain) {
        if (add(heir.child, gain->second) && !gain->second.is_of_namesake)
          check_heir(heir.child, gain->second);
      }
    }
  }

  void check_queries() const {
    for (std::size_t i = 0; i < routines_.size() && !gains_.empty(); ++i) {
      std::set<int> lines;
      for (const ReadingQuery& query : routines_[i].creations->queries) {
        check_interrupt();
        std::optional<Hazard> hazard = find_capture(query);
        if (hazard && lines.insert(query.line).second) hazards_[i].push_back(std::move(*hazard));
      }
      for (const TextAtLine& table : routines_[i].creations->triggered_tables) {
        std::optional<Hazard> hazard = find_unproven_field(table);
        if (hazard && lines.insert(table.line).second) hazards_[i].push_back(std::move(*hazard));
      }
      for (const MissedColumn& missed : routines_[i].creations->missed_columns) {
        std::optional<Hazard> hazard = find_changed_target(missed);
        if (hazard && lines.insert(missed.line).second) hazards_[i].push_back(std::move(*hazard));
      }
    }
  }

 private:
  struct Gain {
    NamePair column;
    std::size_t routine = 0;
    int line = 0;
    bool is_of_namesake = false;
    /// It is given to a stored table, or by a routine that may be called in a way that is not seen.
    bool may_escape_layouts = false;
  };

  bool add(const std::string& table, const Gain& gain) {
    std::vector<Gain>& gains = gains_[table];
    const auto is_alike = [&](const Gain& other) {
      return other.column == gain.column && other.is_of_namesake == gain.is_of_namesake &&
             other.may_escape_layouts == gain.may_escape_layouts;
    };
    if (std::ranges::any_of(gains, is_alike)) return false;
    gains.push_back(gain);
    return true;
  }

  std::vector<NamePair> columns_of(const ReadTable& table) const {
    return table.stored != nullptr ? pg::columns_of(table.stored->oid, ScratchTables(), context_.rename)
                                   : table.own_columns;
  }

  /// The server merges a new column with a child's of the same name, and a copy cannot have both.
  void check_heir(const std::string& heir, const Gain& gain) const {
    std::vector<NamePair> columns;
    for (const Object* stored : context_.namesakes.now(heir)) {
      if (stored->is_table_or_view())
        std::ranges::copy(columns_of({heir, stored, {}}), std::back_inserter(columns));
    }
    for (auto [made, end] = made_.equal_range(heir); made != end; ++made)
      std::ranges::copy(made->second->columns, std::back_inserter(columns));
    if (!find_mismatch({gain.column}, columns)) return;
    hazards_[gain.routine].push_back(
        {fmt::format("gives a table the column \"{}\", which reaches \"{}\" and meets another column there "
                     "only before or only after the rename",
                     gain.column.now, heir),
         create_whole, gain.line});
  }

  /// Whether the name can find the column only before the rename, or only afterwards.
  bool may_be_captured(const std::string& name, const NamePair& column, bool is_qualified) const {
    // `o.total` is no column of a table that lacks it, but it may be a call of total(o).
    const auto counts = [&](const NameChanges::NewName& change) {
      return (!is_qualified || change.kind == Referent::routine) &&
             (name == column.now || change.new_name == column.afterwards);
    };
    return std::ranges::any_of(names_.changes_of(name), counts) ||
           (!is_qualified && column.changes() && (name == column.now || name == column.afterwards));
  }

  /// `others` are the columns of the query's tables.
  bool may_meet(const Wording& query, const NamePair& column, const std::vector<NamePair>& others) const {
    // A star passes the column on to a subquery or a record, beside those of the other tables.
    if (query.has_natural_join || (query.takes_rows && (column.changes() || find_mismatch({column}, others))))
      return true;
    return std::ranges::any_of(
        query.names, [&](const auto& name) { return may_be_captured(name.first, column, name.second); });
  }

  /// Whether the table may have the column although the proof does not know.
  static bool can_gain(const ReadTable& table, const Gain& gain) {
    return table.stored != nullptr ? !gain.is_of_namesake : gain.may_escape_layouts || !table.is_complete;
  }

  /// A trigger's function is rewritten for the tables that call it now.
  std::optional<Hazard> find_unproven_field(const TextAtLine& table) const {
    const auto found = gains_.find(table.text);
    if (found == gains_.end()) return std::nullopt;
    for (const Gain& gain : found->second) {
      if (names_.is_old(gain.column.now, Referent::column))
        return unproven_trigger(table.text, gain.column.now, false, table.line);
    }
    return std::nullopt;
  }

  /// The name keeps its spelling, so it must not be that of a column which changes.
  std::optional<Hazard> find_changed_target(const MissedColumn& missed) const {
    const auto found = gains_.find(missed.table.name);
    if (found == gains_.end()) return std::nullopt;
    for (const Gain& gain : found->second) {
      const NamePair& column = gain.column;
      if (can_gain(missed.table, gain) && column.changes() &&
          (missed.name == column.now || missed.name == column.afterwards))
        return Hazard{
            fmt::format(
                "has \"{}\" in a command, and {} can give \"{}\" the column \"{}\", which becomes \"{}\"",
                missed.name, spell(*routines_[gain.routine].routine), missed.table.name, column.now,
                column.afterwards),
            "list the names of its columns where it is created", missed.line};
    }
    return std::nullopt;
  }

  std::optional<Hazard> find_capture(const ReadingQuery& query) const {
    const auto gains = [&](const ReadTable& table) { return gains_.contains(table.name); };
    if (std::ranges::none_of(query.tables, gains)) return std::nullopt;
    const Wording wording = wording_of(query);
    std::vector<NamePair> all_columns;
    for (const ReadTable& table : query.tables)
      std::ranges::copy(columns_of(table), std::back_inserter(all_columns));
    for (const ReadTable& table : query.tables) {
      const auto found = gains_.find(table.name);
      if (found == gains_.end()) continue;
      const std::vector<NamePair> columns = columns_of(table);
      for (const Gain& gain : found->second) {
        if (!can_gain(table, gain)) continue;
        // The table may have a column of that name which gets another.
        const bool is_at_stake = std::ranges::count(columns, gain.column.now, &NamePair::now) > 0
                                     ? table.stored == nullptr && !table.is_complete &&
                                           std::ranges::count(columns, gain.column) == 0
                                     : may_meet(wording, gain.column, all_columns);
        if (!is_at_stake) continue;
        return Hazard{fmt::format("reads \"{}\", and is proven without the column \"{}\" that {} can give it",
                                  table.name, gain.column.now, spell(*routines_[gain.routine].routine)),
                      create_whole, query.line};
      }
    }
    return std::nullopt;
  }

  const std::vector<Creator>& routines_;
  const HazardContext& context_;
  const NameChanges& names_;
  std::vector<Hazards>& hazards_;
  std::map<std::string, std::vector<Gain>> gains_;  ///< By the name of the table.
  std::multimap<std::string, const NewTable*> made_;
};

}  // namespace

void find_captures_by_gained_columns(const std::vector<Creator>& routines, const HazardContext& context,
                                     std::vector<Hazards>& hazards) {
  GainSearch search(routines, context, hazards);
  search.collect();
  search.check_queries();
}

}  // namespace naming::pg
