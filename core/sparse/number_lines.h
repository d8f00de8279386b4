#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace blaswatch {

// Walks over lines of numbers and `%` comments, as C, Fortran, MATLAB and editors write them.
class NumberLines {
 public:
  explicit NumberLines(std::string_view text);  // which must outlive it

  // To the next line that is not blank, if there is one.
  bool next_line();
  // To the next that is no comment either. Throws an Error unless it has `count` words.
  bool next_numbers(size_t count);

  [[nodiscard]] size_t number() const { return number_; }
  [[nodiscard]] std::span<const std::string_view> words() const { return words_; }
  [[nodiscard]] bool is_comment() const { return words_.front().starts_with('%'); }

  // Both throw an Error for a word that is no such number.
  [[nodiscard]] double real(size_t word) const;
  [[nodiscard]] std::int64_t whole(size_t word, std::string_view what, std::int64_t least,
                                   std::int64_t most) const;

 private:
  std::string_view rest_;
  size_t number_ = 0;
  std::vector<std::string_view> words_;
};

}  // namespace blaswatch
