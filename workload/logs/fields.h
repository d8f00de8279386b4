#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/case.h"

// What the two loggers spell alike.
namespace blaswatch {

inline constexpr const char* kBrokenRecord = "its record is cut off, or mixed with another";

// A logged call's arguments by name. They point into the log's text.
class Fields {
 public:
  void clear() {
    all_.clear();
    complete_ = true;
  }
  void add(std::string_view name, std::string_view value) { all_.emplace_back(name, value); }

  [[nodiscard]] const auto& all() const { return all_; }
  // Empty if there is none.
  [[nodiscard]] std::string_view find(std::string_view name) const;
  [[nodiscard]] std::int64_t number_or(std::string_view name, std::int64_t otherwise) const;

  // These need the field: without it, the record is no longer complete().
  std::string_view text(std::string_view name);
  std::int64_t number(std::string_view name);
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  std::vector<std::pair<std::string_view, std::string_view>> all_;
  bool complete_ = true;
};

// What follows the first `mark` in `text`, up to `end`. Empty without the mark.
std::string_view between(std::string_view text, std::string_view mark, char end);

// The value of an enumeration whose names are `words`, in its order.
template <typename Enumeration>
std::optional<Enumeration> place_among(const auto& words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  return found == words.end() ? std::nullopt
                              : std::optional(static_cast<Enumeration>(found - words.begin()));
}

std::optional<Type> logged_type(std::string_view name);        // "R_16BF", or its number
std::optional<Compute> logged_compute(std::string_view name);  // "COMPUTE_32F"

std::uint64_t logged_address(std::string_view pointer);  // "0X7F3B9348A000" or the like; else 0

// The alignment that all of these pointers have.
std::int64_t alignment_of(const Case& call, std::initializer_list<std::string_view> pointers);

}  // namespace blaswatch
