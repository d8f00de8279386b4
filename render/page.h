#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/upgrade.h"

// What a person reads, laid out once for terminals and Markdown. Nothing in it is escaped yet.
namespace blaswatch {

enum class Tone : std::uint8_t { plain, bad, doubtful, good };

struct Block {
  enum class Kind : std::uint8_t { title, heading, sentences, code, table };
  using Row = std::vector<std::string>;

  Kind kind = Kind::sentences;
  Tone tone = Tone::plain;
  std::vector<std::string> lines;
  std::vector<Row> rows;       // a table's, its header first; the first column holds names
  bool ends_in_prose = false;  // a table whose last column is no number
};

struct Page {
  std::vector<Block> blocks;
  std::string conclusion;
  Tone tone = Tone::plain;
};

Tone tone_of(Verdict verdict);

Page page_of(const Comparison& comparison);
Page page_of(const UpgradeAnswer& answer);
Page page_of(std::span<const Comparison> comparisons);
Page page_of(const Report& report);
Page page_of(std::span<const Report> reports);

std::string format_text(const Page& page, bool colour);
std::string format_markdown(const Page& page);

}  // namespace blaswatch
