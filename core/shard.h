#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace blaswatch {

// One of the jobs that share a suite.
struct Shard {
  size_t index = 1;  // from 1
  size_t count = 1;

  // "2/8". Since some schedulers count from 0, "0/8" is another name for "8/8". Throws Error.
  static Shard parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

// Shares of `cases` that take about equally long to measure, each in the order of `cases`. Which
// share a case is in follows from the set of names alone, so every machine splits alike.
std::vector<std::vector<std::string>> split_evenly(std::span<const std::string> cases,
                                                   size_t shares);

}  // namespace blaswatch
