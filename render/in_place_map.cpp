#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "analysis/report_verdict.h"
#include "analysis/wording.h"
#include "core/case.h"
#include "render/cells.h"
#include "render/sections.h"

namespace blaswatch {
namespace {

constexpr std::ptrdiff_t kMostSizesInRow = 12;

using Size = std::array<std::int64_t, 3>;
using Outcomes = std::map<Size, std::string>;
// A name without its sizes. Cubes stand apart from other shapes, whose columns are wide.
using Call = std::pair<bool, std::string>;
using ByRun = std::map<size_t, Outcomes>;

// Of the sizes that the routine has.
bool is_cube(const Size& size) {
  return std::ranges::all_of(size,
                             [&](auto its) { return its == 0 || its == std::ranges::max(size); });
}

std::string header_of(const Size& size) {
  std::vector sizes(size.begin(), size.end());
  std::erase(sizes, 0);
  sizes.resize(is_cube(size) ? 1 : sizes.size());
  return fmt::to_string(fmt::join(sizes, "x"));
}

std::string without_sizes(std::string name) {
  const auto first = name.find('/', name.find('/') + 1) + 1;
  return name.replace(first, name.find('/', first) - first, "*");
}

std::string outcome_of(const CaseSide& side) {
  if (side.failure.empty()) {
    return "ok";
  }
  return side.is_wrong() ? "WRONG" : std::string(side.failure_kind());
}

void add_rows(std::vector<Block::Row>& rows, const std::string& call, const ByRun& by_run,
              std::span<const Size> sizes, const std::vector<std::string>& runs) {
  std::vector<Block::Row> own;
  for (const auto& [run, outcomes] : by_run) {
    Block::Row& row = own.emplace_back(Block::Row{call, runs[run]});
    for (const Size& size : sizes) {
      const auto found = outcomes.find(size);
      row.push_back(found == outcomes.end() ? "" : found->second);
    }
  }
  const auto agrees = [&](const Block::Row& row) {
    return std::equal(row.begin() + 2, row.end(), own.front().begin() + 2);
  };
  if (runs.size() > 1 && own.size() == runs.size() && std::ranges::all_of(own, agrees)) {
    own.resize(1);
    own.front()[1] = runs.size() == 2 ? "both" : "all";
  }
  rows.insert(rows.end(), own.begin(), own.end());
}

}  // namespace

void add_in_place_map(Page& page, std::span<const Shown> cases) {
  std::vector<std::string> runs;
  std::map<Call, ByRun> calls;
  for (const auto& [name, run, side] : cases) {
    if (is_in_place(name)) {
      const size_t place = std::ranges::find(runs, run) - runs.begin();
      runs.insert(runs.end(), place == runs.size() ? 1 : 0, run);
      const Case call = parse_case(name);
      const Size size{call.m, call.n, call.k};
      calls[{is_cube(size), without_sizes(name_of(call))}][place][size] = outcome_of(*side);
    }
  }
  // Calls that were tried at the same sizes share a table.
  std::map<std::vector<Size>, std::vector<Block::Row>> tables;
  for (const auto& [call, by_run] : calls) {
    std::set<Size> tried;
    for (const auto& [run, outcomes] : by_run) {
      for (const auto& [size, outcome] : outcomes) {
        tried.insert(size);
      }
    }
    const std::vector all(tried.begin(), tried.end());
    for (auto first = all.begin(); first != all.end();) {
      const std::vector sizes(first, first + std::min(kMostSizesInRow, all.end() - first));
      add_rows(tables[sizes], call.second, by_run, sizes, runs);
      first += std::ssize(sizes);
    }
  }
  std::vector<Block> blocks;
  for (auto& [sizes, rows] : tables) {
    Block::Row header{"call", "with"};
    std::ranges::transform(sizes, std::back_inserter(header), header_of);
    rows.insert(rows.begin(), std::move(header));
    blocks.push_back(table_of(std::move(rows)));
  }
  std::ranges::stable_sort(blocks, std::greater(),
                           [](const Block& table) { return table.rows.front().size(); });
  add_lines(
      page, Block::Kind::heading,
      {blocks.empty() ? "" : "In place, by size. BLAS does not support this, even where it is ok"},
      Tone::doubtful);
  page.blocks.insert(page.blocks.end(), blocks.begin(), blocks.end());
}

}  // namespace blaswatch
