#include "core/json_walk.h"

#include <array>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/src.hpp>  // Boost.JSON is built here, so that it needs no library
#include <boost/locale/encoding_utf.hpp>
#include <limits>
#include <utility>

#include "core/json_text.h"
#include "core/report_limits.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using ErrorCode = boost::system::error_code;
using Piece = boost::json::string_view;

// Boost.JSON's handler: its parser reads a report several times as fast as nlohmann/json's.
class Walker {
 public:
  using Kind = JsonScalar::Kind;

  // NOLINTBEGIN(readability-identifier-naming): the parser's names. Our own limits say more.
  static constexpr size_t max_array_size = std::numeric_limits<size_t>::max();
  static constexpr size_t max_object_size = max_array_size;
  static constexpr size_t max_string_size = max_array_size;
  static constexpr size_t max_key_size = max_array_size;
  // NOLINTEND(readability-identifier-naming)

  explicit Walker(JsonVisitor& visitor) : visitor_(&visitor) {}

  [[nodiscard]] bool is_inside() const { return depth_ > 0; }

  static bool on_document_begin(ErrorCode& /*code*/) { return true; }
  static bool on_document_end(ErrorCode& /*code*/) { return true; }
  static bool on_comment_part(Piece /*piece*/, ErrorCode& /*code*/) { return true; }
  static bool on_comment(Piece /*piece*/, ErrorCode& /*code*/) { return true; }

  bool on_object_begin(ErrorCode& /*code*/) { return descend(""); }
  bool on_array_begin(ErrorCode& /*code*/) { return descend("[]"); }
  bool on_object_end(size_t /*size*/, ErrorCode& /*code*/) {
    --depth_;
    visitor_->end_of_object({path_.data(), depth_});
    return true;
  }
  bool on_array_end(size_t /*size*/, ErrorCode& /*code*/) {
    --depth_;
    return true;
  }

  bool on_key_part(Piece piece, size_t /*size*/, ErrorCode& /*code*/) { return hold(piece); }
  bool on_string_part(Piece piece, size_t /*size*/, ErrorCode& /*code*/) { return hold(piece); }
  bool on_number_part(Piece piece, ErrorCode& /*code*/) { return hold(piece); }

  bool on_key(Piece last, size_t size, ErrorCode& /*code*/) {
    require_at_most(size, kMostNameBytes, "bytes in a key");
    path_.at(depth_ - 1) = as_utf8(whole(last));
    return true;
  }
  bool on_string(Piece last, size_t size, ErrorCode& /*code*/) {
    require_at_most(size, kMostTextBytes, "bytes in one text");
    return visit({.kind = Kind::string, .text = as_utf8(whole(last))});
  }
  bool on_int64(std::int64_t value, Piece /*last*/, ErrorCode& /*code*/) { return integer(value); }
  bool on_uint64(std::uint64_t value, Piece /*last*/, ErrorCode& /*code*/) {
    return integer(value);
  }
  // The parser's own value may be off in the last digit.
  bool on_double(double /*value*/, Piece last, ErrorCode& /*code*/) {
    const auto number = to_number<double>(whole(last));
    return visit({.kind = number ? Kind::number : Kind::null, .number = number.value_or(0)});
  }
  bool on_bool(bool value, ErrorCode& /*code*/) {
    return visit({.kind = Kind::boolean, .number = value ? 1.0 : 0.0});
  }
  bool on_null(ErrorCode& /*code*/) { return visit({}); }

 private:
  bool hold(Piece piece) {
    held_.append(piece);
    return true;
  }
  // Valid until the next token.
  std::string_view whole(Piece last) {
    if (held_.empty()) {
      return {last.data(), last.size()};
    }
    token_ = std::exchange(held_, {}).append(last);
    return token_;
  }
  // Google Benchmark writes a label's or a path's bytes as they are, in any encoding.
  std::string_view as_utf8(std::string_view text) {
    unsigned char bits = 0;
    for (const char c : text) {
      bits |= static_cast<unsigned char>(c);
    }
    if (bits < 0x80) {
      return text;
    }
    token_ = boost::locale::conv::utf_to_utf<char>(text.begin(), text.end());
    return token_;
  }
  bool integer(auto value) {
    held_.clear();
    return visit({.kind = Kind::number, .number = static_cast<double>(value)});
  }
  bool visit(const JsonScalar& value) {
    visitor_->scalar({path_.data(), depth_}, value);
    return true;
  }
  bool descend(const char* name) {
    require_at_most(++depth_, kMostNesting, "levels of nesting");
    path_.at(depth_ - 1) = name;
    return true;
  }

  JsonVisitor* visitor_;
  std::array<std::string, kMostNesting> path_;  // kept, so that a row's keys need no new memory
  size_t depth_ = 0;
  std::string held_;  // of a token that goes on in the next block
  std::string token_;
};

[[noreturn]] void refuse_line(std::ptrdiff_t line) {
  throw Error(
      "not JSON at line {}: a report is what Google Benchmark's --benchmark_out=FILE writes", line);
}

}  // namespace

void walk_json(std::string_view bytes, JsonVisitor& visitor) {
  if (bytes.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw Error("the report is empty: let the benchmark finish, or copy the file again");
  }
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    throw Error("the report is UTF-16: save it as UTF-8, or write it with --benchmark_out=FILE");
  }
  boost::json::parse_options options;
  options.max_depth = kMostNesting + 1;
  options.allow_invalid_utf8 = true;
  boost::json::basic_parser<Walker> parser(options, visitor);
  JsonText text(bytes);
  ErrorCode problem;
  for (auto block = text.next(); !block.empty(); block = text.next()) {
    const size_t read = parser.done()
                            ? std::min(block.find_first_not_of(" \t\r\n"), block.size())
                            : parser.write_some(true, block.data(), block.size(), problem);
    if (problem || read < block.size()) {
      // A word that the end of the text cut short is no fault of syntax.
      if (text.ended() && parser.handler().is_inside()) {
        break;
      }
      refuse_line(text.line_at(read));
    }
  }
  if (parser.handler().is_inside()) {
    throw Error("the report is cut off: let the benchmark finish, or copy the file again");
  }
  if (!parser.done()) {
    refuse_line(1);
  }
}

}  // namespace blaswatch
