#include "core/report_parts.h"

#include <set>
#include <unordered_set>

namespace blaswatch {

Report joined(std::span<const Report> parts) {
  Report whole;
  std::set<std::string_view> disputed;
  std::unordered_set<std::string_view> names;
  for (const Report& part : parts) {
    for (const auto& [name, value] : part.context) {
      if (whole.context.try_emplace(name, value).first->second != value) {
        disputed.insert(name);
      }
    }
    for (const Result& result : part.results) {
      if (names.insert(result.name).second) {
        whole.results.push_back(result);
      }
    }
  }
  // That a GPU was shared holds for the whole, however many shared it.
  std::erase_if(whole.context, [&](const auto& entry) {
    return disputed.contains(entry.first) && entry.first != key::kDate &&
           entry.first != key::kOtherGpuProcesses;
  });
  return whole;
}

}  // namespace blaswatch
