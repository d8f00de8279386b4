#include <algorithm>
#include <map>
#include <set>

#include "analysis/kernel.h"
#include "analysis/summary.h"
#include "render/json_fields.h"
#include "server/views/calls.h"
#include "server/views/size_pattern.h"
#include "server/views/slices.h"
#include "server/views/view.h"

namespace blaswatch {
namespace {

// Numbers the sets of kernels that a sweep's calls launch. Renames and geometry do not count.
class KernelSets {
 public:
  std::optional<size_t> number_of(const std::string& label) {
    const auto kernels = kernels_of(label);
    std::set<std::string> identities;
    Kernels distinct;
    for (const Kernel& kernel : *kernels) {
      if (kernel.launch.is_kernel() && identities.insert(kernel.traits.identity).second) {
        distinct.push_back(kernel);
      }
    }
    if (distinct.empty()) {
      return std::nullopt;
    }
    const auto [entry, is_new] = numbers_.try_emplace(std::move(identities), numbers_.size());
    if (is_new) {
      listed.push_back(std::move(distinct));
    }
    return entry->second;
  }

  std::vector<Kernels> listed;

 private:
  std::map<std::set<std::string>, size_t> numbers_;
};

struct Line {
  const Slice* slice;
  std::map<std::vector<std::int64_t>, std::pair<const RunHead*, Result>> points;  // by sizes
};
using LinesByTimer = std::map<std::string_view, std::vector<Line>>;

LinesByTimer lines_of(const Archive& archive, const std::vector<Slice>& slices,
                      const SizePattern& pattern) {
  LinesByTimer lines;
  for (const Slice& slice : slices) {
    for (const std::string_view timer : slice.timers()) {
      Line line{.slice = &slice};
      for_each_newest(archive, slice, timer, [&](const RunHead& run, const Result& result) {
        if (const auto sizes = pattern.sizes_of(result.name)) {
          line.points.try_emplace(*sizes, &run, result);
        }
      });
      if (!line.points.empty()) {
        lines[timer].push_back(std::move(line));
      }
    }
  }
  return lines;
}

// Two timers in one plot would show a change where there is none. Unless one that has lines is
// wanted, it is the one with the most points, and then the newest run.
std::string_view timer_to_show(const LinesByTimer& all, std::optional<std::string_view> wanted) {
  const auto best = std::ranges::max_element(all, {}, [&](const auto& timed) {
    size_t points = 0;
    Time newest;
    for (const Line& line : timed.second) {
      points += line.points.size();
      for (const auto& [sizes, point] : line.points) {
        newest = std::max(newest, point.first->date);
      }
    }
    return std::tuple(timed.first == wanted, points, newest);
  });
  return best == all.end() ? "" : best->first;
}

void write_line(JsonWriter& field, const Line& line, KernelSets& sets) {
  field("gpu", std::string_view(line.slice->gpu));
  field("release", line.slice->release.id());
  field("points", json_objects(line.points, [&](const auto& point) {
          const auto& [run, result] = point.second;
          const auto summary = summarize(result);
          field("case", result.name);
          field("run", run->id);
          field("sizes", point.first);
          if (summary) {
            field("time_us", summary->time_us);
            const auto call = try_parse_case(result.name);
            field("gflops", call ? gflops_of(*call, *summary) : summary->gflops);
          }
          field("failure", result.failure ? result.failure->message() : "");
          field("kernel_set", sets.number_of(result.label));
        }));
}

std::vector<Slice> slices_asked_for(const Archive& archive, const Request& request) {
  return slices_of(archive, request.find("gpu"), request.find("release"));
}

}  // namespace

void view_sweeps(const View& view, JsonWriter& field) {
  const Archive archive = with_calls(view.archive());
  std::set<std::uint64_t> case_sets;
  std::set<std::string> names;
  for (const Slice& slice : slices_asked_for(archive, view.request)) {
    for (const RunHead* run : slice.runs) {
      if (case_sets.insert(run->case_set).second) {
        const Results results = archive.load(*run);
        std::ranges::transform(*results, std::inserter(names, names.end()), &Result::name);
      }
    }
  }
  const auto patterns = find_patterns({names.begin(), names.end()});
  field("sweeps", json_objects(patterns, [&](const FoundPattern& found) {
          field("pattern", found.text);
          field("axes", found.axes);
          field("cases", found.cases);
        }));
}

void view_sweep(const View& view, JsonWriter& field) {
  const SizePattern pattern(view.request.text("pattern"));
  const Archive archive = view.archive();
  const auto slices = slices_asked_for(archive, view.request);
  LinesByTimer lines = lines_of(archive, slices, pattern);
  const std::string_view timer = timer_to_show(lines, view.request.find("timer"));
  field("timer", timer);
  field("timers", std::views::keys(lines));
  KernelSets sets;
  field("axes",
        std::views::transform(pattern.axes(), [](char axis) { return std::string(1, axis); }));
  field("lines", json_objects(lines[timer], [&](const Line& it) { write_line(field, it, sets); }));
  field("kernel_sets", sets.listed);
}

}  // namespace blaswatch
