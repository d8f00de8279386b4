#pragma once

#include <string>
#include <string_view>

namespace blaswatch {

// As a JSON string, with its quotes. Bytes that are not UTF-8, as in a crashed library's last
// words, become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

inline std::string json_string(std::string_view text) {
  std::string quoted;
  append_json_string(quoted, text);
  return quoted;
}

}  // namespace blaswatch
