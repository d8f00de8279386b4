#include "render/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>

#include "core/text.h"

namespace blaswatch {
namespace {

// Control characters, line separators, those that turn the text's direction, and those XML bans.
bool is_unprintable(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c >= 0x110000 || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string escape_terminal(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string line;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* const start = at;
    const char32_t c = boost::locale::utf::utf_traits<char>::decode(at, text.end());
    if (c == '\n' || c == '\r' || c == '\t') {
      line += ' ';
    } else if (is_unprintable(c)) {
      line += "\uFFFD";
      at = c >= 0x110000 ? start + 1 : at;  // past a stray byte, the next may start a character
    } else {
      line.append(start, at);
    }
  }
  return line;
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : escape_terminal(text)) {
    // "://" and "www." would become links, and "@name" a mention.
    const bool links = (c == '/' && escaped.ends_with(':')) ||
                       (c == '.' && (escaped.ends_with("www") || escaped.ends_with("WWW")));
    if (links || std::string_view("\\`*_[]<>|&~#!$").find(c) != std::string_view::npos) {
      escaped += '\\';
    }
    escaped += c;
    escaped += c == '@' ? "&#8203;" : "";
  }
  return escaped;
}

std::string markdown_code(std::string_view text) {
  std::string code;
  size_t ticks = 0;
  size_t most_ticks = 0;
  for (const char c : escape_terminal(text)) {
    ticks = c == '`' ? ticks + 1 : 0;
    most_ticks = std::max(most_ticks, ticks);
    code += c == '|' ? "\\" : "";
    code += c;
  }
  const std::string fence(most_ticks + 1, '`');
  return fmt::format("{0}{1}{2}{1}{0}", fence, most_ticks > 0 || code.empty() ? " " : "", code);
}

std::string escape_xml(std::string_view text) {
  std::string escaped;
  for (const char c : escape_terminal(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return escaped;
}

std::string csv_cell(std::string_view text) {
  std::string cell = escape_terminal(text);
  const auto first = cell.find_first_not_of(' ');
  if (first != std::string::npos &&
      std::string_view("=+-@").find(cell[first]) != std::string_view::npos) {
    cell.insert(0, "'");
  }
  if (std::ranges::none_of(cell, [](char c) { return c == ',' || c == ';' || c == '"'; })) {
    return cell;
  }
  std::string quoted = "\"";
  for (const auto piece : split(cell, '"')) {
    quoted.append(piece).append(2, '"');
  }
  quoted.pop_back();
  return quoted;
}

}  // namespace blaswatch
