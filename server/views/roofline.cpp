#include <map>

#include "analysis/peaks.h"
#include "analysis/summary.h"
#include "core/operation.h"
#include "server/views/calls.h"
#include "server/views/slices.h"
#include "server/views/view.h"

namespace blaswatch {

namespace {

struct RooflinePoint {
  std::string name;
  double intensity = 0;
  double gflops = 0;
  std::string failure;
  std::optional<double> peak_share;
};

// The calls that multiply in one type.
struct RooflineClass {
  std::optional<double> peak_gflops;
  std::vector<RooflinePoint> points;
};

void add_point(std::map<std::string_view, RooflineClass>& classes, const Result& result,
               const Peaks* peaks) {
  const auto call = try_parse_case(result.name);
  const auto summary = summarize(result);
  if (!call || !is_ordinary(*call) || !summary) {
    return;
  }
  RooflineClass& group = classes[arithmetic_of(*call)];
  group.points.push_back({result.name, flops_of(*call) / bytes_moved_by(*call),
                          gflops_of(*call, *summary),
                          result.failure ? result.failure->message() : ""});
  if (const auto roof = peaks != nullptr ? roofline_of(*call, *peaks) : std::nullopt) {
    group.peak_gflops = 1e3 * peaks->tflops_for(*call);
    group.points.back().peak_share = roof->time_us / summary->time_us;
  }
}

}  // namespace

double gflops_of(const Case& call, const Summary& summary) {
  return summary.gflops.value_or(flops_of(call) / summary.time_us / 1e3);
}

void view_roofline(const View& view, JsonWriter& field) {
  const Archive archive = with_calls(view.archive());
  const auto slices =
      slices_of(archive, view.request.find("gpu").value_or(""), view.request.find("release"));
  std::map<std::string_view, RooflineClass> classes;
  if (!slices.empty()) {
    const Peaks* peaks = peaks_of(slices.back().gpu);
    for_each_newest(
        archive, slices.back(), kAnyTimer,
        [&](const RunHead& /*run*/, const Result& result) { add_point(classes, result, peaks); });
    if (peaks != nullptr) {
      field("bandwidth_gbs", peaks->gb_per_s);
    }
  }
  field("classes", json_objects(classes, [&](const auto& group) {
          field("name", group.first);
          field("peak_gflops", group.second.peak_gflops);
          field("points", json_objects(group.second.points, [&](const RooflinePoint& point) {
                  field("case", point.name);
                  field("intensity", point.intensity);
                  field("gflops", point.gflops);
                  field("failure", point.failure);
                  field("peak_share", point.peak_share);
                }));
        }));
}

}  // namespace blaswatch
