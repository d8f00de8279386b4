#include <algorithm>
#include <map>
#include <unordered_map>

#include "analysis/report_verdict.h"
#include "analysis/review.h"
#include "analysis/wording.h"
#include "core/replay.h"
#include "core/sparse/solver_case.h"
#include "render/cells.h"
#include "render/sections.h"

namespace blaswatch {
namespace {

using Kind = Block::Kind;

// registers, shared, occupancy
void add_resources(Block::Row& row, const Kernel* kernel) {
  const bool known = kernel != nullptr && kernel->registers;
  row.push_back(known ? whole_cell(kernel->registers, "") : "");
  row.push_back(known ? bytes_cell(kernel->launch.shared_bytes) : "");
  row.push_back(known ? share_cell(kernel->occupancy) : "");
}

std::string describe_work(const CaseReview& reviewed, const Kernel* main) {
  const size_t launches = reviewed.side.kernels->size();
  if (main == nullptr || launches == 1) {
    return main == nullptr ? "" : main->traits.summary;
  }
  return fmt::format("{} ({} {})", main->traits.summary, launches,
                     is_solver_name(reviewed.name) ? "kernels" : "launches");  // it lists each once
}

Block::Row row_of(const CaseReview& reviewed, bool with_host, bool with_resources) {
  const CaseSide& side = reviewed.side;
  const Summary summary = side.summary.value_or(Summary());
  Block::Row row{reviewed.name,
                 time_cell(time_in(summary, Metric::time)),
                 summary.noise ? fmt::format("{:.1f}%", 100 * *summary.noise) : "",
                 summary.gflops ? fmt::format("{:.1f}", *summary.gflops) : "",
                 with_host ? time_cell(time_in(summary, Metric::host_time)) : "",
                 time_cell(summary.first_call_us),
                 side.naive ? format_time(side.naive->time_us) : ""};
  const bool is_one_call = !is_sequence(reviewed.name);
  const Kernel* const main = is_one_call ? main_kernel(*side.kernels) : nullptr;
  add_resources(row, with_resources && side.failure.empty() ? main : nullptr);
  row.push_back(side.failure.empty() ? describe_work(reviewed, main) : side.failure);
  return row;
}

// In the report's order, with the failures last. A long one leaves cases in place to their map.
void add_results(Page& page, const Review& review, const Context& context) {
  const bool is_long = review.cases.size() > kMostCasesInOneTable;
  std::vector<Block::Row> rows{{"case", "time", "noise", "GFLOPS", "host", "first call",
                                "plain kernel", "registers", "shared", "occupancy",
                                "kernel or failure"}};
  for (const bool works : {true, false}) {
    for (const CaseReview& reviewed : review.cases) {
      if (reviewed.side.failure.empty() == works && !(is_long && reviewed.in_place)) {
        rows.push_back(row_of(reviewed, times_host_apart(context), is_long));
      }
    }
  }
  if (rows.size() > 1) {
    page.blocks.push_back(table_of(std::move(rows), "kernel or failure"));
  }
}

// Each lacks its case's name.
std::vector<Block::Row> kernel_rows(const CaseSide& side) {
  std::vector<Block::Row> rows;
  for (const Kernel* kernel : distinct_kernels(side)) {
    Block::Row& row = rows.emplace_back(3);
    if (kernel != nullptr) {
      row = {"", fmt::to_string(fmt::join(kernel->launch.grid, "x")),
             fmt::to_string(fmt::join(kernel->launch.block, "x"))};
    }
    add_resources(row, kernel);
    row.push_back(kernel != nullptr ? short_name(kernel->launch.name) : "...");
  }
  return rows;
}

void add_kernels(Page& page, const Review& review) {
  std::vector<Block::Row> rows{
      {"case", "grid", "block", "registers", "shared", "occupancy", "kernel"}};
  std::map<std::vector<Block::Row>, std::string> first_with;
  for (const CaseReview& reviewed : review.cases) {
    std::vector<Block::Row> own = kernel_rows(reviewed.side);
    if (const auto [first, is_new] = first_with.try_emplace(own, reviewed.name);
        !is_new && !own.empty()) {
      own.assign(1, {"", "", "", "", "", "", "as " + first->second});
    }
    for (Block::Row& row : own) {
      row.front() = reviewed.name;
      rows.push_back(std::move(row));
    }
  }
  if (rows.size() > 1) {
    add_lines(page, Kind::heading, {"Kernels"});
    page.blocks.push_back(table_of(std::move(rows), "kernel"));
  }
}

// Where the run has the same call or sequence on one stream too.
void add_streams(Page& page, const Review& review) {
  std::unordered_map<std::string_view, double> times;
  for (const CaseReview& reviewed : review.cases) {
    if (reviewed.side.summary && reviewed.side.failure.empty()) {
      times.emplace(reviewed.name, reviewed.side.summary->time_us);
    }
  }
  std::vector<Block::Row> rows{{"case", "on one stream", "on these", "change"}};
  for (const CaseReview& reviewed : review.cases) {
    const auto at = reviewed.name.find("/streams:");
    if (at != std::string::npos && times.contains(reviewed.name)) {
      const std::string alone =
          std::string(reviewed.name).erase(at, reviewed.name.find('/', at + 1) - at);
      if (const auto one = times.find(alone); one != times.end()) {
        const double time = times.at(reviewed.name);
        rows.push_back({reviewed.name, format_time(one->second), format_time(time),
                        format_ratio(time / one->second)});
      }
    }
  }
  if (rows.size() > 1) {
    add_lines(page, Kind::heading, {"On several streams"});
    page.blocks.push_back(table_of(std::move(rows)));
  }
}

}  // namespace

Page page_of(const Report& report) {
  const Review review = review_of(report);
  Page page{.conclusion = review.summary, .tone = tone_of(review.verdict)};
  add_lines(page, Kind::title, {setup_of(report.context)});
  add_results(page, review, report.context);
  if (review.cases.size() <= kMostCasesInOneTable) {
    add_kernels(page, review);
  }
  add_streams(page, review);
  std::vector<Shown> cases;
  cases.reserve(review.cases.size());
  for (const CaseReview& reviewed : review.cases) {
    cases.push_back({.name = reviewed.name, .side = &reviewed.side});
  }
  add_sustained(page, cases);
  add_losses_to_naive(page, cases);
  add_in_place_map(page, cases);
  add_lines(page, Kind::heading, {review.notes.empty() ? "" : "Notes"});
  add_lines(page, Kind::sentences, review.notes, Tone::doubtful);
  return page;
}

Page page_of(std::span<const Report> reports) {
  Page all{.tone = tone_of(verdict_of(reports))};
  for (const Report& report : reports) {
    const Page page = page_of(report);
    all.blocks.insert(all.blocks.end(), page.blocks.begin(), page.blocks.end());
    all.conclusion += (all.conclusion.empty() ? "" : " ") + page.conclusion;
  }
  return all;
}

}  // namespace blaswatch
