#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iterator>
#include <string>
#include <string_view>

#include "analysis/metric.h"

// Phrases that every answer spells alike.
namespace blaswatch {

// "1 case", "12 cases"
inline std::string count_of(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

inline std::string some_or_none(size_t count) { return count > 0 ? fmt::to_string(count) : "none"; }

// "12 cases are", "1 case is"
inline std::string count_are(size_t count, std::string_view noun) {
  return count_of(count, noun) + (count == 1 ? " is" : " are");
}

// A ratio of times: "+12.3%", "-4.0%", "4.55x".
inline std::string format_ratio(double ratio) {
  const double percent = std::abs(ratio - 1) < 0.0005 ? 0 : 100 * (ratio - 1);  // never "-0.0%"
  return ratio >= 2 ? fmt::format("{:.2f}x", ratio) : fmt::format("{:+.1f}%", percent);
}

// Before "slower" or "faster": "12.3%", "4.55x".
inline std::string format_factor(double factor) {
  return format_ratio(factor).substr(factor >= 2 ? 0 : 1);
}

// Rounded down, so that nearly all never reads as all: "99.9%".
inline std::string format_share(double share) {
  return fmt::format("{:g}%", std::floor((1000 * share) + 1e-9) / 10);
}

inline std::string format_time(double us) {
  us *= 1 + 1e-8;  // so that a tie rounds alike before and after a trip through JSON
  if (us < 1) {
    return fmt::format("{:.3g} ns", us * 1e3);
  }
  if (us < 1e4) {
    return fmt::format("{:.{}f} us", us, us < 100 ? 2 : 1);
  }
  return us < 1e7 ? fmt::format("{:.2f} ms", us / 1e3) : fmt::format("{:.2f} s", us / 1e6);
}

// After "slower" or "faster": " in host time", or nothing for time itself.
inline std::string in_metric(Metric metric) {
  return metric == Metric::time ? "" : fmt::format(" in {}", rules_of(metric).title);
}

inline std::string capitalized(std::string_view words) {
  std::string text(words);
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text;
}

// "cuBLAS 13.1.0.3 on NVIDIA H200", or whichever of the two is known.
inline std::string setup_label(std::string_view library, std::string_view gpu) {
  return fmt::format("{}{}{}", library, library.empty() || gpu.empty() ? "" : " on ", gpu);
}

// "a, b, c and 4 more"
std::string list_some(const auto& names) {
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(names), 3);
  const auto rest = std::ssize(names) - shown;
  return fmt::format("{}{}", fmt::join(names.begin(), std::next(names.begin(), shown), ", "),
                     rest > 0 ? fmt::format(" and {} more", rest) : "");
}

}  // namespace blaswatch
