#include "server/views/slices.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "analysis/release.h"
#include "analysis/selector.h"

namespace blaswatch {
namespace {

LibraryRelease release_of(const Context& context, ReleaseCache& cublas) {
  if (const auto& number = cublas(context)) {
    return {.library = kCublas, .number = number, .version = number->text()};
  }
  const std::string version(value_of(context, key::kBlasVersion));
  return {.library = std::string(value_of(context, key::kBlasLibrary)),
          .number = Version::parse(version),
          .version = version};
}

}  // namespace

std::set<std::string_view> Slice::timers() const {
  std::set<std::string_view> timers;
  for (const RunHead* run : runs) {
    timers.insert(value_of(run->context, key::kTimer));
  }
  return timers;
}

RunHeads Slice::newest_runs(std::optional<std::string_view> timer) const {
  std::unordered_set<std::uint64_t> case_sets;
  RunHeads newest;
  for (const RunHead* run : runs) {
    if ((!timer || value_of(run->context, key::kTimer) == *timer) &&
        case_sets.insert(run->case_set).second) {
      newest.push_back(run);
    }
  }
  return newest;
}

std::vector<Slice> slices_of(const Archive& archive, std::optional<std::string_view> gpu,
                             std::optional<std::string_view> release) {
  RunHeads runs = archive.runs;
  if (gpu && gpu->empty()) {
    std::erase_if(runs,
                  [](const RunHead* run) { return !value_of(run->context, key::kGpu).empty(); });
  } else if (gpu) {
    runs = matching_runs(runs, {{{key::kGpu, std::string(*gpu)}}});
  }
  std::ranges::sort(runs, is_newer);
  ReleaseCache cublas(VersionQuery::Of::cublas);
  std::map<std::tuple<std::string_view, std::string_view, LibraryRelease>, RunHeads> groups;
  for (const RunHead* run : runs) {
    groups[{value_of(run->context, key::kGpu), value_of(run->context, key::kProgram),
            release_of(run->context, cublas)}]
        .push_back(run);
  }
  std::vector<Slice> slices;
  for (auto& [group, members] : groups) {
    const auto& [model, program, library] = group;
    if (!release || library.id() == *release) {
      slices.push_back({std::string(model), std::string(program), library, std::move(members)});
    }
  }
  return slices;
}

void for_each_newest(const Archive& archive, const Slice& slice,
                     std::optional<std::string_view> timer,
                     const std::function<void(const RunHead&, const Result&)>& visit) {
  std::unordered_set<std::string_view> seen;
  std::vector<Results> loaded;  // what `seen` points into
  for (const RunHead* run : slice.newest_runs(timer)) {
    for (const Result& result : *loaded.emplace_back(archive.load(*run))) {
      if (seen.insert(result.name).second) {
        visit(*run, result);
      }
    }
  }
}

}  // namespace blaswatch
