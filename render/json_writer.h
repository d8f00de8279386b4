#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "core/json_string.h"
#include "core/report.h"

namespace blaswatch {

// Writes as it goes: building a document first takes longer than a comparison does. A struct is
// written through its `fields(field, object)`, as in json_fields.h.
class JsonWriter {
 public:
  template <typename T>
  void operator()(std::string_view name, const T& value) {
    separate();
    out_.append(1, '"').append(name).append("\":");
    write(value);
  }
  template <typename T>
  void operator()(std::string_view name, const std::optional<T>& value) {
    if (value) {
      (*this)(name, *value);
    }
  }
  void operator()(std::string_view name, const std::string& text) {
    if (!text.empty()) {
      (*this)(name, std::string_view(text));
    }
  }
  template <typename T>
  void operator()(std::string_view name, const std::shared_ptr<T>& value) {
    if (value) {
      (*this)(name, *value);
    }
  }
  // Left out unless it is set.
  void flag(std::string_view name, bool value) {
    if (value) {
      (*this)(name, value);
    }
  }
  void merge_if(std::string_view /*present*/, const auto& object) {
    if (object) {
      fields(*this, *object);
    }
  }

  std::string format(const auto& value, size_t expected_bytes = 0) && {
    out_.reserve(expected_bytes);
    write(value);
    return std::move(out_);
  }

 private:
  void separate() {
    if (out_.back() != '{' && out_.back() != '[') {
      out_ += ',';
    }
  }

  void write_text(std::string_view text) { append_json_string(out_, text); }

  void write_number(auto number, auto... style) {
    std::array<char, 32> digits{};
    out_.append(digits.begin(), std::to_chars(digits.begin(), digits.end(), number, style...).ptr);
  }

  template <typename T>
  void write(const T& value) {
    constexpr int kDigits = 9;
    if constexpr (std::convertible_to<T, std::string_view>) {
      write_text(value);
    } else if constexpr (std::is_enum_v<T>) {
      write_text(name_of(value));
    } else if constexpr (std::same_as<T, bool>) {
      out_ += value ? "true" : "false";
    } else if constexpr (std::integral<T>) {
      write_number(value);
    } else if constexpr (std::floating_point<T>) {
      std::isfinite(value) ? write_number(value, std::chars_format::general, kDigits)
                           : void(out_ += "null");
    } else if constexpr (std::same_as<T, Context>) {
      out_ += '{';
      for (const auto& [name, text] : value) {
        separate();
        write_text(name);
        out_ += ':';
        write_text(text);
      }
      out_ += '}';
    } else if constexpr (std::ranges::range<T>) {
      out_ += '[';
      for (const auto& item : value) {
        separate();
        write(item);
      }
      out_ += ']';
    } else {
      out_ += '{';
      fields(*this, value);
      out_ += '}';
    }
  }

  std::string out_;
};

}  // namespace blaswatch
