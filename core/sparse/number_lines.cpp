#include "core/sparse/number_lines.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/error.h"
#include "core/text.h"

namespace blaswatch {

NumberLines::NumberLines(std::string_view text) : rest_(text) {
  if (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF")) {
    throw Error("this is UTF-16 text: save it as UTF-8");
  }
  if (constexpr std::string_view kMark = "\xEF\xBB\xBF"; rest_.starts_with(kMark)) {
    rest_.remove_prefix(kMark.size());
  }
}

bool NumberLines::next_line() {
  constexpr size_t kMostWords = 8;  // more than any line that is read has
  words_.clear();
  while (words_.empty() && !rest_.empty()) {
    ++number_;
    const char* at = rest_.data();
    const char* const end = at + rest_.size();
    while (at != end && *at != '\n' && *at != '\r') {
      const char* const start = at;
      while (at != end && static_cast<unsigned char>(*at) > ' ') {
        ++at;
      }
      if (at == start) {
        ++at;
      } else if (words_.size() < kMostWords) {
        words_.emplace_back(start, at);
      }
    }
    rest_ = {at, end};
    rest_.remove_prefix(std::min<size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
  }
  return !words_.empty();
}

bool NumberLines::next_numbers(size_t count) {
  while (next_line()) {
    if (is_comment()) {
      continue;
    }
    if (words_.size() < count || (words_.size() > count && !words_[count].starts_with('%'))) {
      throw Error("the header calls for {} numbers here, with spaces between: correct either",
                  count);
    }
    return true;
  }
  return false;
}

double NumberLines::real(size_t word) const {
  const std::string_view text = words_[word];
  auto value = to_number<double>(text);
  if (!value) {  // Fortran writes +1.5D-03
    std::string plain = to_lower(text.substr(text.starts_with('+') ? 1 : 0));
    std::ranges::replace(plain, 'd', 'e');
    value = to_number<double>(plain);
  }
  if (!value || !std::isfinite(*value)) {
    throw Error("{:.40?} is not a finite number: write one like -1.5e-3", text);
  }
  return *value;
}

std::int64_t NumberLines::whole(size_t word, std::string_view what, std::int64_t least,
                                std::int64_t most) const {
  const double value = real(word);  // NumPy's savetxt writes 1.000e+00
  if (value != std::floor(value) || value < static_cast<double>(least) ||
      value > static_cast<double>(most)) {
    throw Error("{} cannot be {:.40}: it goes from {} to {}", what, words_[word], least, most);
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace blaswatch
