#pragma once

#include <string>
#include <vector>

#include "collector/measure.h"

namespace blaswatch {

// The devices that a job measures on.
struct Node {
  std::vector<std::vector<int>> models;  // for each GPU model, its devices' numbers
  std::vector<std::string> errors;       // one for each device that does not work
};

// Every device that the plan's first library sees. Throws an Error if none works.
Node survey_node(const MeasurementPlan& plan);

}  // namespace blaswatch
