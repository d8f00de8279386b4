#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/places.h"

namespace blaswatch {

// What a case's failure follows.
struct FailurePattern {
  // release, gpu, driver, machine, combination, everywhere or unknown. Empty if it fails nowhere.
  std::string follows;
  std::vector<std::string> suspects;  // such as "release+gpu"; several where the runs cannot tell
  std::string summary;
  std::string next_run;  // that would tell more, in words
  std::string command;   // and as a command
};

// Failing places first, then by release, the newest first.
void sort_places(std::vector<Place>& places);

// `places` are of one library, sorted.
FailurePattern find_failure_pattern(std::string_view name, const std::vector<Place>& places);

}  // namespace blaswatch
