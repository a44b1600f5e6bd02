#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace naming {

/// SQLSTATE codes, under the names that PostgreSQL's manual gives them.
namespace sqlstate {
inline constexpr std::string_view feature_not_supported = "0A000";
inline constexpr std::string_view character_not_in_repertoire = "22021";
inline constexpr std::string_view invalid_parameter_value = "22023";
inline constexpr std::string_view null_value_not_allowed = "22004";
inline constexpr std::string_view dependent_objects_still_exist = "2BP01";
inline constexpr std::string_view insufficient_privilege = "42501";
inline constexpr std::string_view syntax_error = "42601";
inline constexpr std::string_view invalid_name = "42602";
inline constexpr std::string_view name_too_long = "42622";
inline constexpr std::string_view duplicate_column = "42701";
inline constexpr std::string_view undefined_column = "42703";
inline constexpr std::string_view undefined_object = "42704";
inline constexpr std::string_view duplicate_object = "42710";
inline constexpr std::string_view undefined_schema = "3F000";
inline constexpr std::string_view undefined_table = "42P01";
inline constexpr std::string_view duplicate_table = "42P07";
inline constexpr std::string_view program_limit_exceeded = "54000";
inline constexpr std::string_view object_not_in_prerequisite_state = "55000";
inline constexpr std::string_view object_in_use = "55006";
inline constexpr std::string_view lock_not_available = "55P03";
inline constexpr std::string_view internal_error = "XX000";
inline constexpr std::string_view data_corrupted = "XX001";
}  // namespace sqlstate

/// A failure in PostgreSQL's shape. The message starts in lower case and has no full stop; detail and
/// hint are sentences. All three are UTF-8.
class Error : public std::runtime_error {
 public:
  Error(std::string_view sqlstate, const std::string& message, std::string detail = {}, std::string hint = {},
        int position = 0)
      : std::runtime_error(message),
        sqlstate_(sqlstate),
        detail_(std::move(detail)),
        hint_(std::move(hint)),
        position_(position) {}

  const std::string& sqlstate() const noexcept { return sqlstate_; }
  const std::string& detail() const noexcept { return detail_; }
  const std::string& hint() const noexcept { return hint_; }
  /// Where the server found the fault in the SQL text, in characters counted from 1; 0 if it did not say.
  int position() const noexcept { return position_; }

 private:
  std::string sqlstate_;
  std::string detail_;
  std::string hint_;
  int position_;
};

}  // namespace naming
