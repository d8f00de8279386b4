#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blaswatch {

// A case's name with a letter for each size that varies: sgemm/NN/256x256xk. A letter that stands
// twice means equal sizes, as in sgemm/NN/nxnxn.
class SizePattern {
 public:
  // Takes any letter case and option order, and one or two letters. Throws Error.
  explicit SizePattern(std::string_view text);

  [[nodiscard]] const std::string& axes() const { return axes_; }  // each letter once

  [[nodiscard]] const std::string& prefix() const { return before_; }  // of every name that fits

  // The size along each axis, if a canonical name fits.
  [[nodiscard]] std::optional<std::vector<std::int64_t>> sizes_of(std::string_view name) const;

 private:
  std::string before_;
  std::vector<std::string> sizes_;
  std::string after_;
  std::string axes_;
};

struct FoundPattern {
  std::string text;
  size_t axes = 1;
  size_t cases = 0;
};

// The patterns of which `names` fill a line or a grid, fullest first. Those under sustained load or
// on several streams come last, and aliased cases have none.
std::vector<FoundPattern> find_patterns(const std::vector<std::string>& names);

}  // namespace blaswatch
