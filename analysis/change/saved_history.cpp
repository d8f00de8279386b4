#include <cstring>
#include <type_traits>

#include "analysis/change/history.h"

// A saved history is a cache of what its runs say, so it holds the structs as they lie in memory.
namespace blaswatch::change {
namespace {

// Raise the first number whenever a saved struct or its meaning changes.
constexpr std::uint64_t kLayout = (6U << 16U) + sizeof(Series);

struct Writer {
  std::string bytes;

  template <typename Value>
  void operator()(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    bytes.resize(bytes.size() + sizeof value);
    std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
  }
  template <typename Value>
  void operator()(const std::vector<Value>& values) {
    (*this)(static_cast<std::uint16_t>(values.size()));
    for (const Value& value : values) {
      (*this)(value);
    }
  }
};

struct Reader {
  std::string_view bytes;
  bool whole = true;

  template <typename Value>
  void operator()(Value& value) {
    whole = whole && bytes.size() >= sizeof value;
    if (whole) {
      std::memcpy(&value, bytes.data(), sizeof value);
      bytes.remove_prefix(sizeof value);
    }
  }
  template <typename Value>
  void operator()(std::vector<Value>& values) {
    std::uint16_t count = 0;
    (*this)(count);
    values.resize(count);
    for (Value& value : values) {
      (*this)(value);
    }
  }
};

}  // namespace

std::string History::save() const {
  Writer write;
  write(kLayout);
  write(spikes_);
  write(last_guess_);
  for (const auto& [id, series] : series_) {
    write(id);
    Series::for_each_member(series, write);
  }
  return std::move(write.bytes);
}

std::optional<History> History::load(std::string_view saved) {
  Reader read{.bytes = saved};
  std::uint64_t layout = 0;
  read(layout);
  if (layout != kLayout) {
    return std::nullopt;
  }
  History history;
  read(history.spikes_);
  read(history.last_guess_);
  while (read.whole && !read.bytes.empty()) {
    std::int64_t id = 0;
    read(id);
    Series::for_each_member(history.series_.try_emplace(history.series_.end(), id)->second, read);
  }
  return read.whole ? std::optional(std::move(history)) : std::nullopt;
}

}  // namespace blaswatch::change
