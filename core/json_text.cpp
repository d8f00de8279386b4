#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/report_limits.h"
#include "core/text.h"

namespace blaswatch {
namespace {

constexpr size_t kBlockBytes = 32 << 10;

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

constexpr bool is_of_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-';
}
constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

// For each byte, whether it needs a look.
using Stops = std::array<bool, 256>;
constexpr Stops stops_where(auto holds) {
  Stops stops{};
  for (size_t byte = 0; byte < stops.size(); ++byte) {
    stops.at(byte) = holds(static_cast<char>(byte));
  }
  return stops;
}
constexpr Stops kInString =
    stops_where([](char c) { return c == '"' || c == '\\' || is_control(c); });
constexpr Stops kOutside =
    stops_where([](char c) { return c == '"' || c == '\n' || is_of_word(c); });

// This loop sees every byte of a push.
size_t next_stop(std::string_view raw, size_t from, const Stops& stops) {
  const auto is_stop = [&](char c) { return stops.at(static_cast<unsigned char>(c)); };
  return std::find_if(raw.begin() + from, raw.end(), is_stop) - raw.begin();
}

bool is_not_finite(std::string_view word) {
  if (word.size() < 3) {  // of a number's sign or exponent
    return false;
  }
  const std::string name = to_lower(word.substr(word.starts_with('-') ? 1 : 0));
  return name == "nan" || name == "inf" || name == "infinity";
}

}  // namespace

JsonText::JsonText(std::string_view bytes) : plain_(bytes) {
  require_at_most(bytes.size(), kMostReportBytes, "bytes");
  if (is_gzip(bytes)) {
    zipped_.emplace(bytes, kMostReportBytes);
  }
}

std::string_view JsonText::next() {
  block_.clear();
  while (block_.empty() && !ended_) {
    auto raw = next_raw();
    ended_ = raw.empty();
    if (!std::exchange(started_, true) && raw.starts_with(kByteOrderMark)) {
      raw.remove_prefix(kByteOrderMark.size());
    }
    append(raw);
    if (ended_) {
      end_word();
    }
    // A whole token is held in memory.
    require_at_most(since_quote_, kMostTextBytes, "bytes in one text");
  }
  return block_;
}

std::string_view JsonText::next_raw() {
  if (zipped_) {
    return zipped_->next();
  }
  const auto raw = plain_.substr(0, kBlockBytes);
  plain_.remove_prefix(raw.size());
  return raw;
}

std::ptrdiff_t JsonText::line_at(size_t place) const {
  return 1 + lines_ - std::ranges::count(std::string_view(block_).substr(place), '\n');
}

void JsonText::append(std::string_view raw) {
  size_t copied = 0;
  size_t after_quote = 0;
  const auto leave_out = [&](size_t at) {
    block_.append(raw, copied, at - copied);
    copied = at + 1;
  };
  for (size_t at = 0; at < raw.size(); ++at) {
    if (std::exchange(escaped_, false)) {
      continue;
    }
    if (!word_.empty() && !is_of_word(raw[at])) {
      end_word();
    }
    at = next_stop(raw, at, in_string_ ? kInString : kOutside);
    if (at == raw.size()) {
      break;
    }
    const char c = raw[at];
    if (c == '"') {
      in_string_ = !in_string_;
      after_quote = in_string_ ? at + 1 : after_quote;
    } else if (c == '\n') {  // in a string it is a fault, as when a quote is missing
      ++lines_;
    } else if (c == '\\') {
      escaped_ = true;
    } else if (in_string_) {
      leave_out(at);
      block_ += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      leave_out(at);
      word_ += c;
    }
  }
  block_.append(raw, copied);
  since_quote_ = (after_quote == 0 ? since_quote_ : 0) + raw.size() - after_quote;
}

void JsonText::end_word() {
  block_ += is_not_finite(word_) ? std::string_view("null") : word_;
  word_.clear();
}

}  // namespace blaswatch
