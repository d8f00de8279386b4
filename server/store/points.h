#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/summary.h"
#include "server/store/packing.h"
#include "server/store/runs.h"

namespace blaswatch {

// One result in a few numbers. server/store/names.h gives its case's name and its label.
struct Point {
  const Part* part = nullptr;  // one of those asked for
  Id case_id = 0;
  Id label = 0;
  std::optional<Failure::Kind> failure;
  std::optional<Summary> summary;  // without sm_mhz
  Id resources = 0;
  std::string details;  // mostly empty

  [[nodiscard]] std::optional<double> time_of(Metric metric) const;
};

// One case's points, in the order of `parts`: a series, if they are a stream's.
std::vector<Point> points_of_case(Db& db, std::span<const Part> parts, Id case_id);

// Every case's points, by case and then in the order of `parts`. Reads whole blocks of 16 runs.
std::vector<Point> points_of(Db& db, std::span<const Part> parts);

bool has_point(Db& db, Id block, Id case_id, Id part);

// A result that has the point's launches and their resources, for kernels_of().
Result launches_of(Db& db, const Point& point);
// A result that has the point's failure, and its rounds if they bear on naive_of() or
// sustained_of().
Result details_of(const Point& point);

void add_points(Db& db, Id block, Id part, std::span<const Result> results,
                std::span<const ResultIds> ids);

}  // namespace blaswatch
