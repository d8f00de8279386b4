#include "render/cells.h"

#include <algorithm>

#include "analysis/wording.h"

namespace blaswatch {
namespace {

constexpr size_t kMostKernelsShown = 8;
constexpr size_t kLongestKernelName = 150;

}  // namespace

std::string time_cell(std::optional<double> us) { return us ? format_time(*us) : ""; }
std::string ratio_cell(std::optional<double> ratio) { return ratio ? format_ratio(*ratio) : ""; }
std::string share_cell(std::optional<double> share) { return share ? format_share(*share) : ""; }

std::string whole_cell(std::optional<double> value, std::string_view unit) {
  return value ? fmt::format("{:.0f}{}{}", *value, unit.empty() ? "" : " ", unit) : "";
}

std::string bytes_cell(std::int64_t bytes) {
  return bytes < 1024 ? fmt::format("{} B", bytes)
                      : fmt::format("{:.1f} KiB", static_cast<double>(bytes) / 1024);
}

std::string short_name(std::string_view name) {
  name = without_signature(name);
  return fmt::format("{:.{}}{}", name, kLongestKernelName,
                     name.size() > kLongestKernelName ? "..." : "");
}

std::vector<const Kernel*> distinct_kernels(const CaseSide& side) {
  std::vector<const Kernel*> distinct;
  if (!side.kernels) {
    return distinct;
  }
  for (const Kernel& kernel : *side.kernels) {
    const auto is_it = [&](const Kernel* other) {
      return other->launch.name == kernel.launch.name;
    };
    if (kernel.launch.is_kernel() && std::ranges::none_of(distinct, is_it)) {
      distinct.push_back(&kernel);
    }
    if (distinct.size() > kMostKernelsShown) {
      distinct.back() = nullptr;
      break;
    }
  }
  return distinct;
}

Block table_of(std::vector<Block::Row> rows, std::string_view prose) {
  for (auto column = std::ssize(rows.front()) - 1; column > 0; --column) {
    const auto is_empty = [&](const Block::Row& row) { return row.begin()[column].empty(); };
    if (std::all_of(rows.begin() + 1, rows.end(), is_empty)) {
      for (Block::Row& row : rows) {
        row.erase(row.begin() + column);
      }
    }
  }
  const bool ends_in_prose = rows.front().back() == prose;
  return {.kind = Block::Kind::table, .rows = std::move(rows), .ends_in_prose = ends_in_prose};
}

void add_lines(Page& page, Block::Kind kind, std::vector<std::string> lines, Tone tone) {
  std::erase(lines, "");
  if (!lines.empty()) {
    page.blocks.push_back({.kind = kind, .tone = tone, .lines = std::move(lines)});
  }
}

}  // namespace blaswatch
