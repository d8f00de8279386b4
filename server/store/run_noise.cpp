#include "server/store/run_noise.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/averages.h"
#include "core/text.h"
#include "server/store/names.h"
#include "server/store/points.h"

namespace blaswatch {
namespace {

constexpr int kRunsSearched = 32;
constexpr size_t kFewestSteps = 4;

std::vector<Part> parts_like(Db& db, const RunHead& base) {
  const auto run = parts_of_run(db, to_number<Id>(base.id).value_or(0));
  const auto own = std::ranges::find(run, base.handle, &Part::id);
  if (own == run.end()) {
    return {};
  }
  auto parts = parts_of_stream(db, own->stream,
                               {.until = own->date, .newest = kRunsSearched, .track_only = false});
  const auto setting = [](const Part& p) {
    return std::tie(p.blas_version, p.driver_version, p.gpu_id);
  };
  std::erase_if(parts, [&](const Part& part) { return setting(part) != setting(*own); });
  return parts;
}

}  // namespace

std::optional<double> RunNoise::operator()(const RunHead& base, std::string_view name) {
  const auto [like, is_new] = like_parts_.try_emplace(base.handle);
  if (is_new) {
    like->second = parts_like(*db_, base);
  }
  if (like->second.size() <= kFewestSteps) {
    return std::nullopt;
  }
  // From the steps between neighbours, which a lasting change or a spike hardly moves.
  std::vector<double> steps;
  double previous = 0;
  for (const Point& point : points_of_case(*db_, like->second, find_case(*db_, name).value_or(0))) {
    if (point.summary) {
      if (previous > 0) {
        steps.push_back(std::abs(std::log(point.summary->time_us / previous)));
      }
      previous = point.summary->time_us;
    }
  }
  if (steps.size() < kFewestSteps) {
    return std::nullopt;
  }
  return kDeviationsPerMad * median(std::move(steps)) / std::numbers::sqrt2;
}

}  // namespace blaswatch
