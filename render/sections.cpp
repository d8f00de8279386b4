#include "render/sections.h"

#include <algorithm>
#include <map>

#include "analysis/wording.h"
#include "render/cells.h"

namespace blaswatch {
namespace {

void add_table(Page& page, std::string heading, Tone tone, std::vector<Block::Row> rows,
               std::string_view prose = "") {
  if (rows.size() == 1) {
    return;
  }
  const size_t shown = std::min(rows.size(), 1 + kMostCasesInOneTable);
  const size_t rest = rows.size() - shown;
  rows.resize(shown);
  add_lines(page, Block::Kind::heading, {std::move(heading)}, tone);
  page.blocks.push_back(table_of(std::move(rows), prose));
  add_lines(page, Block::Kind::sentences, {rest > 0 ? fmt::format("and {} more", rest) : ""});
}

}  // namespace

void add_sustained(Page& page, std::span<const Shown> cases) {
  std::vector<Block::Row> rows{{"case", "run", "rested", "sustained", "clock", "power",
                                "temperature", "settled after", "gap"}};
  for (const auto& [name, run, side] : cases) {
    if (const auto& load = side->sustained) {
      const std::string before = whole_cell(load->rested_sm_mhz, "to ");
      rows.push_back({std::string(name), run, format_time(load->rested_us),
                      format_time(load->rested_us * load->ratio),
                      load->sm_mhz ? before + whole_cell(load->sm_mhz, "MHz") : "",
                      whole_cell(load->power_w, "W"), whole_cell(load->temperature_c, "C"),
                      load->settled_after_s ? fmt::format("{:.1f} s", *load->settled_after_s) : "",
                      load->summary});
    }
  }
  add_table(page, "Under sustained load", Tone::plain, std::move(rows), "gap");
}

void add_losses_to_naive(Page& page, std::span<const Shown> cases) {
  std::multimap<double, Block::Row, std::greater<>> losses;
  for (const auto& [name, run, side] : cases) {
    if (const auto& naive = side->naive; naive && naive->library_loses) {
      losses.emplace(naive->ratio,
                     Block::Row{std::string(name), run, format_time(naive->time_us * naive->ratio),
                                format_time(naive->time_us), format_factor(naive->ratio)});
    }
  }
  std::vector<Block::Row> rows{{"case", "run", "library", "plain kernel", "slower by"}};
  for (auto& [ratio, row] : losses) {
    rows.push_back(std::move(row));
  }
  add_table(page, "The library loses to a plain kernel", Tone::doubtful, std::move(rows));
}

}  // namespace blaswatch
