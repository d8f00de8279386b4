#include <fmt/color.h>

#include <algorithm>
#include <array>

#include "render/escape.h"
#include "render/page.h"

namespace blaswatch {
namespace {

constexpr size_t kWidestColumn = 80;  // a longer name pushes only its own row aside

std::string paint(std::string_view text, Tone tone, bool bold) {
  fmt::text_style style = bold ? fmt::emphasis::bold : fmt::text_style();
  if (tone != Tone::plain) {
    constexpr std::array kColours{fmt::terminal_color::red, fmt::terminal_color::yellow,
                                  fmt::terminal_color::green};
    style |= fmt::fg(kColours.at(static_cast<size_t>(tone) - 1));
  }
  return fmt::format(style, "{}", text);
}

std::vector<std::string> table_lines(const Block& table) {
  const auto& rows = table.rows;
  std::vector<std::string> lines(rows.size());
  for (size_t column = 0; column < rows.front().size(); ++column) {
    size_t width = 0;
    for (const Block::Row& row : rows) {
      width = std::clamp(row[column].size(), width, kWidestColumn);
    }
    for (size_t row = 0; row < rows.size(); ++row) {
      const std::string cell = escape_terminal(rows[row][column]);
      const bool is_prose = table.ends_in_prose && column + 1 == rows[row].size();
      lines[row] += column == 0 ? "" : "  ";
      lines[row] += column == 0 || is_prose ? fmt::format("{:<{}}", cell, width)
                                            : fmt::format("{:>{}}", cell, width);
    }
  }
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

}  // namespace

std::string format_text(const Page& page, bool colour) {
  std::string text;
  const auto add = [&](std::string_view indent, std::string_view line, Tone tone, bool bold) {
    const std::string safe = escape_terminal(line);
    text += fmt::format("{}{}\n", indent, colour ? paint(safe, tone, bold) : safe);
  };
  bool under_heading = false;
  bool under_table = false;
  for (const Block& block : page.blocks) {
    const bool leads = block.kind == Block::Kind::title || block.kind == Block::Kind::heading;
    const bool is_table = block.kind == Block::Kind::table;
    text += (leads && !text.empty()) || (is_table && under_table) ? "\n" : "";
    under_table = is_table;
    under_heading = leads ? block.kind == Block::Kind::heading : under_heading;
    for (const auto& line : block.rows.empty() ? block.lines : table_lines(block)) {
      add(under_heading && !leads ? "  " : "", line, block.tone, leads);
    }
  }
  text += text.empty() ? "" : "\n";
  add("", page.conclusion, page.tone, true);
  return text;
}

}  // namespace blaswatch
