#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/gzip.h"

namespace blaswatch {

// A report's bytes as strict JSON, a block at a time: unzipped, without a byte-order mark, and rid
// of what Google Benchmark writes though JSON forbids it: bare NaN and Infinity become null, and
// control characters in a string are escaped. Throws TooLarge past the limits on size.
class JsonText {
 public:
  explicit JsonText(std::string_view bytes);

  // The next block, valid until the next call; empty at the end.
  std::string_view next();
  [[nodiscard]] bool ended() const { return ended_; }
  // Of a place in the latest block, from 1.
  [[nodiscard]] std::ptrdiff_t line_at(size_t place) const;

 private:
  std::string_view next_raw();
  void append(std::string_view raw);
  void end_word();

  std::string_view plain_;
  std::optional<GzipReader> zipped_;
  std::string block_;
  std::string word_;  // bare letters and minus signs, which may go on in the next block
  size_t since_quote_ = 0;
  std::ptrdiff_t lines_ = 0;  // up to the end of the block
  bool started_ = false;
  bool in_string_ = false;
  bool escaped_ = false;
  bool ended_ = false;
};

}  // namespace blaswatch
