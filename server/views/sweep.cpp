#include <algorithm>
#include <map>
#include <set>

#include "analysis/kernel.h"
#include "analysis/summary.h"
#include "render/json_fields.h"
#include "server/store/names.h"
#include "server/store/points.h"
#include "server/views/size_pattern.h"
#include "server/views/slices.h"
#include "server/views/view.h"

namespace blaswatch {
namespace {

// Numbers the sets of kernels that a sweep's calls launch. Renames and geometry do not count.
class KernelSets {
 public:
  explicit KernelSets(Db& db) : db_(&db) {}

  std::optional<size_t> number_of(Id label) {
    const auto [known, is_new] = by_label_.try_emplace(label);
    if (is_new) {
      known->second = add(label_text(*db_, label));
    }
    return known->second;
  }

  std::vector<Kernels> listed;

 private:
  std::optional<size_t> add(const std::string& label) {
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

  Db* db_;
  std::map<Id, std::optional<size_t>> by_label_;
  std::map<std::set<std::string>, size_t> numbers_;
};

struct SweptCase {
  Id id = 0;
  std::string name;
  std::vector<std::int64_t> sizes;
};

// In the order of their sizes.
std::vector<SweptCase> cases_fitting(Db& db, const SizePattern& pattern) {
  std::vector<SweptCase> cases;
  for (const auto [id, name] : db.rows<Id, std::string_view>(
           "SELECT id, name FROM cases WHERE name BETWEEN ?1 AND ?1 || '~'", pattern.prefix())) {
    if (auto sizes = pattern.sizes_of(name)) {
      cases.push_back({id, std::string(name), *std::move(sizes)});
    }
  }
  std::ranges::sort(cases, {}, &SweptCase::sizes);
  return cases;
}

// Made of stored points, so that it costs what the sweep holds and not what its runs do.
struct Line {
  const Slice* slice;
  std::vector<Part> parts;  // what the points point to
  std::vector<std::pair<const SweptCase*, Point>> points;
};
using LinesByTimer = std::map<std::string_view, std::vector<Line>>;

LinesByTimer lines_of(Db& db, const std::vector<Slice>& slices,
                      const std::vector<SweptCase>& cases) {
  LinesByTimer lines;
  for (const Slice& slice : slices) {
    for (const std::string_view timer : slice.timers()) {
      Line line{.slice = &slice};
      for (const RunHead* run : slice.newest_runs(timer)) {
        line.parts.push_back(part_of(db, run->handle));
      }
      for (const SweptCase& swept : cases) {
        if (auto points = points_of_case(db, line.parts, swept.id); !points.empty()) {
          line.points.emplace_back(&swept, std::move(points.front()));
        }
      }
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
      for (const auto& [swept, point] : line.points) {
        newest = std::max(newest, point.part->date);
      }
    }
    return std::tuple(timed.first == wanted, points, newest);
  });
  return best == all.end() ? "" : best->first;
}

void write_line(JsonWriter& field, const Line& line, KernelSets& sets) {
  field("gpu", std::string_view(line.slice->gpu));
  field("release", line.slice->release.id());
  field("points", json_objects(line.points, [&](const auto& it) {
          const auto& [swept, point] = it;
          field("case", swept->name);
          field("run", std::to_string(point.part->run));
          field("sizes", swept->sizes);
          if (point.summary) {
            field("time_us", point.summary->time_us);
            const auto call = try_parse_case(swept->name);
            field("gflops", call ? gflops_of(*call, *point.summary) : point.summary->gflops);
          }
          if (const auto failure = details_of(point).failure) {
            field("failure", failure->message());
          }
          field("kernel_set", sets.number_of(point.label));
        }));
}

}  // namespace

void view_sweep(const View& view, JsonWriter& field) {
  const SizePattern pattern(view.request.text("pattern"));
  const Archive archive = view.archive();
  const auto slices = slices_of(archive, view.request.find("gpu"), view.request.find("release"));
  const auto cases = cases_fitting(view.db, pattern);
  LinesByTimer lines = lines_of(view.db, slices, cases);
  const std::string_view timer = timer_to_show(lines, view.request.find("timer"));
  field("timer", timer);
  field("timers", std::views::keys(lines));
  KernelSets sets(view.db);
  field("axes",
        std::views::transform(pattern.axes(), [](char axis) { return std::string(1, axis); }));
  field("lines", json_objects(lines[timer], [&](const Line& it) { write_line(field, it, sets); }));
  field("kernel_sets", sets.listed);
}

}  // namespace blaswatch
