#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

#include "analysis/kernel.h"
#include "analysis/summary.h"
#include "render/json_fields.h"
#include "server/views/slices.h"
#include "server/views/view.h"

namespace blaswatch {
namespace {

struct KernelUse {
  std::vector<std::string> names;  // oldest first
  std::vector<int> counts;         // of cases, in each release
};

// A case, in each release.
struct Calls {
  std::vector<bool> served;                               // by the kernel asked for
  std::map<std::string_view, std::vector<double>> times;  // by timer; NAN, null in JSON, for none

  // Times of two timers do not compare, so this takes the one that has the most releases.
  [[nodiscard]] std::vector<double> comparable_times() const {
    const auto measured = [](const auto& row) {
      return std::ranges::count_if(row, [](double time) { return time > 0; });
    };
    return std::ranges::max(std::views::values(times), {}, measured);
  }
};

// Which kernels each release launches. One that a release only renamed stays the same kernel.
class KernelCensus {
 public:
  KernelCensus(size_t releases, std::optional<std::string_view> wanted)
      : releases_(releases), wanted_(wanted ? &use_of(std::string(*wanted)) : nullptr) {}

  void add(size_t release, const Result& result) {
    const auto [known, is_new] = by_label_.try_emplace(result.label);
    if (is_new) {
      known->second = uses_in(result.label);
    }
    for (KernelUse* use : known->second) {
      ++use->counts[release];
    }
    if (known->second.contains(wanted_)) {
      std::vector<bool>& served = calls_[result.name].served;
      served.resize(releases_);
      served[release] = true;
    }
  }

  // After every add().
  void add_time(size_t release, std::string_view timer, const Result& result) {
    if (const auto calls = calls_.find(result.name); calls != calls_.end()) {
      const auto summary = summarize(result);
      calls->second.times.try_emplace(timer, releases_, NAN).first->second[release] =
          summary ? summary->time_us : NAN;
    }
  }

  // Those most used in the newest release first.
  void write_kernels(JsonWriter& field) const {
    std::vector<const KernelUse*> uses;
    for (const auto& [identity, use] : by_identity_) {
      if (!use.names.empty() && (wanted_ == nullptr || wanted_ == &use)) {
        uses.push_back(&use);
      }
    }
    std::ranges::stable_sort(uses, std::greater(),
                             [](const KernelUse* use) { return use->counts.back(); });
    field("kernels", json_objects(uses, [&](const KernelUse* use) {
            const KernelTraits traits = decode_kernel(use->names.back());
            field("kernel", Kernel{.launch = {.name = use->names.back()}, .traits = traits});
            field("names", use->names);
            field("counts", use->counts);
          }));
  }

  void write_cases(JsonWriter& field) const {
    field("cases", json_objects(calls_, [&](const auto& it) {
            field("case", it.first);
            field("served", it.second.served);
            field("time_us", it.second.comparable_times());
          }));
  }

 private:
  KernelUse& use_of(const std::string& name) {
    KernelUse& use = by_identity_[decode_kernel(name).identity];
    use.counts.resize(releases_);
    return use;
  }

  std::set<KernelUse*> uses_in(const std::string& label) {
    std::set<KernelUse*> uses;
    for (const Launch& launch : parse_launches(label)) {
      if (!launch.is_kernel()) {
        continue;
      }
      KernelUse*& use = by_name_[launch.name];
      if (use == nullptr) {
        use = &use_of(launch.name);
        use->names.push_back(launch.name);
      }
      uses.insert(use);
    }
    return uses;
  }

  size_t releases_;
  std::map<std::string, KernelUse> by_identity_;
  KernelUse* wanted_;
  std::unordered_map<std::string, KernelUse*> by_name_;
  std::unordered_map<std::string, std::set<KernelUse*>> by_label_;
  std::map<std::string, Calls> calls_;
};

}  // namespace

void view_kernels(const View& view, JsonWriter& field) {
  const Archive archive = view.whole_archive();
  auto slices = slices_of(archive, view.request.find("gpu").value_or(""));
  std::erase_if(slices, [&](const Slice& slice) {
    return slice.program != view.request.find("program").value_or("") ||
           slice.release.library != view.request.find("library").value_or(slice.release.library);
  });
  const auto wanted = view.request.find("kernel");
  KernelCensus census(slices.size(), wanted);
  for (size_t release = 0; release < slices.size(); ++release) {
    for_each_newest(
        archive, slices[release], kAnyTimer,
        [&](const RunHead& /*run*/, const Result& result) { census.add(release, result); });
  }
  field("releases", std::views::transform(slices, [](const Slice& it) { return it.release.id(); }));
  census.write_kernels(field);
  if (wanted) {
    for (size_t release = 0; release < slices.size(); ++release) {
      for (const std::string_view timer : slices[release].timers()) {
        for_each_newest(archive, slices[release], timer,
                        [&](const RunHead& /*run*/, const Result& result) {
                          census.add_time(release, timer, result);
                        });
      }
    }
    census.write_cases(field);
  }
}

}  // namespace blaswatch
