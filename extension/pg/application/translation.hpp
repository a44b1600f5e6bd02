#pragma once

// Takes an application's strings through the three states of a trial. A string may hold several statements.
// Each is proven by itself, after the statements that create and alter the tables which it uses.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pg/application/old_client.hpp"
#include "pg/application/trial.hpp"
#include "pg/application/verdict.hpp"

namespace naming::pg {

inline constexpr std::size_t most_strings_to_translate = 100'000;
inline constexpr std::size_t most_bytes_to_translate = 1'000'000;  ///< In one string.

/// The answer for one string. Its edits count in that string.
struct TranslatedString : Judgement {
  bool parses = true;
  std::vector<std::string> old_names;  ///< Only if it is unproven or broken.
  std::optional<OldClientVerdict> old_client;
};

class Translation {
 public:
  /// `settings` are the caller's that change how text is read. `texts` must outlive the object.
  Translation(const std::vector<std::string>& texts, SettingValues settings, TranslationOptions options);

  TrialSteps steps();
  /// One for each text, once the trial is over.
  const std::vector<TranslatedString>& results() const { return results_; }

 private:
  using Positions = std::vector<std::size_t>;
  /// The latest statement that creates or alters a table, by the table's name.
  using Creators = std::map<std::string, std::size_t>;

  /// Another preamble after which a statement may run, and what the statement does there.
  struct OtherTurn {
    Positions preamble;
    BodyDigest digest;
  };

  struct Statement {
    std::size_t string = 0;
    std::size_t offset = 0;
    int first_line = 0;
    std::string text;
    Positions preamble;                  ///< The statements that create and alter the tables which it needs.
    std::vector<OtherTurn> other_turns;  ///< Only those at which it is valid.
    std::string doubt;                   ///< Why the columns of those tables are not known, if they are not.
    /// If it creates or alters such a table: the statement that creates that table.
    std::optional<std::size_t> origin;
    SurveyedStatement old;
    std::vector<Oid> types;  ///< Those that its parameters were assumed to have.
    /// What it did under each of the paths that statements set, if it was valid there.
    std::vector<std::optional<BodyDigest>> under_set_paths;
    Judgement judgement;
    bool depends_on_path = false;  ///< Its judgement comes from one of those paths.
  };

  void split();
  void survey(const RenameContext& rename, const SearchPath& path);
  void translate(const SearchPath& path);
  void judge_old_clients(const SearchPath& path);

  Subject subject_after(const Positions& positions, const Statement& statement, const SearchPath& path,
                        bool has_new_names) const;
  void examine_after(Positions preamble, Statement& statement, const SearchPath& path);
  void examine(std::size_t position, const SearchPath& path, Creators& creators);
  void collect_set_paths(const SearchPath& callers);
  std::optional<BodyDigest> read_under(const SearchPath& path, const Positions& preamble,
                                       const Statement& statement, bool has_new_names,
                                       std::string text) const;
  void judge_under_set_paths(Statement& statement) const;
  /// Returns false if the statement lacks a table, which a later one may create.
  bool judge(std::size_t position, const SearchPath& path, Creators& creators);
  TranslatedString result_for(std::size_t string) const;
  ClientReading read_as_client(const OldClient& client, std::size_t string) const;

  // These are in preambles.cpp.
  struct TableChanges;
  Positions creators_needed_by(Statement& statement, const Creators& creators, bool in_other_strings) const;
  void note_creator(std::size_t position, const StatementReading& reading, Creators& creators);
  TableChanges find_table_changes() const;
  std::vector<Positions> other_preambles(std::size_t position, const TableChanges& changes);
  void doubt_unseen_tables();
  void survey_other_turns(const SearchPath& path);
  void judge_at_other_turns(Statement& statement, const SearchPath& path) const;
  /// Call it once each statement has been judged by itself.
  void judge_preambles(const SearchPath& path);

  const std::vector<std::string>& texts_;
  SettingValues settings_;
  TranslationOptions options_;
  const RenameContext* rename_ = nullptr;
  std::unique_ptr<StatementSurvey> survey_;
  std::vector<Statement> statements_;
  std::vector<Positions> by_string_;
  std::vector<SearchPath> set_paths_;
  std::map<std::size_t, std::string> refusals_;  ///< Why a string is not read at all.
  std::vector<ClientReading> old_readings_;
  std::vector<TranslatedString> results_;
};

}  // namespace naming::pg
