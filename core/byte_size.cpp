#include "core/byte_size.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/text.h"

namespace blaswatch {

std::int64_t parse_bytes(std::string_view text) {
  constexpr std::array<std::string_view, 4> kUnits{"", "kib", "mib", "gib"};
  const auto digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto amount = to_number<std::int64_t>(text.substr(0, digits));
  const auto power = std::ranges::find(kUnits, text.substr(digits)) - kUnits.begin();
  if (!amount || power == std::ssize(kUnits) || *amount > (std::int64_t{1} << (40 - 10 * power))) {
    throw Error("bytes, or a size like 4MiB, up to 1024GiB");
  }
  return *amount << (10 * power);
}

}  // namespace blaswatch
