#include "bench/sequence.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "bench/check/check.h"
#include "bench/operands.h"
#include "bench/probe/samples.h"
#include "bench/timing.h"
#include "core/kernel_resources.h"
#include "core/launch.h"

namespace blaswatch::bench {
namespace {

using probe::Start;
using Step = Replay::Step;
using Steps = std::span<const Step>;

// A stream queues about a thousand launches. With more behind a closed gate, the host would block.
constexpr std::int64_t kMostLaunchesInLeg = 256;
constexpr std::int64_t kMostOperandBytes = std::int64_t{4} << 30;
constexpr size_t kMostLaunchesNamed = 64;
constexpr size_t kMostReplays = 3;
constexpr double kBudgetUs = 300'000;

// Adds the case's name to its failure.
template <typename Work>
auto naming(const Case& call, const Work& work) {
  try {
    return work();
  } catch (const CaseFailure& problem) {
    throw CaseFailure(problem.failure().kind, name_of(call) + ": " + problem.what());
  }
}

// Takes from the front of `steps` as many as `most` pays for, and at least one.
Steps take_front(Steps& steps, std::int64_t most, const std::function<std::int64_t(Step)>& cost) {
  size_t count = 1;
  for (most -= cost(steps.front()); count < steps.size() && (most -= cost(steps[count])) >= 0;) {
    ++count;
  }
  return std::exchange(steps, steps.subspan(count)).first(count);
}

// A replay goes in stretches, whose operands fit in memory together, and each stretch in legs,
// whose launches fit in the queue. Its time is that of the legs.
class Sequence {
 public:
  Sequence(Backend& backend, const Replay& replay) : backend_(&backend), replay_(&replay) {
    std::set<size_t> played;
    std::ranges::transform(replay.steps, std::inserter(played, played.end()), &Step::call);
    std::ranges::transform(replay.rare, std::inserter(played, played.end()), &Replay::Rare::call);
    for (const size_t place : played) {
      naming(replay.calls[place], [&] { rehearse(place); });
    }
  }

  [[nodiscard]] std::string label() const { return format_launches(named_); }
  [[nodiscard]] Counters resources() const { return resource_counters(named_, resources_); }

  [[nodiscard]] std::optional<Timing> play() const {
    Timing whole;
    bool is_whole = play(replay_->steps, Start::rested, 1, whole.round);
    for (const auto& [call, share] : replay_->rare) {
      const Step alone{.call = call};
      is_whole = is_whole && play({&alone, 1}, Start::cold, share, whole.round);
    }
    return is_whole ? std::optional(whole) : std::nullopt;
  }

 private:
  using Operands = std::map<Step, Buffers>;

  // Adds that share of the steps' times to `sum`. False if a trace was lost.
  bool play(Steps left, Start start, double share, Round& sum) const {
    while (!left.empty()) {
      std::set<Step> counted;
      Steps stretch = take_front(left, kMostOperandBytes, [&](Step step) {
        return counted.insert(step).second ? bytes_of(step) : 0;
      });
      const Operands operands = make_operands(stretch);
      while (!stretch.empty()) {
        const Steps leg = take_front(stretch, kMostLaunchesInLeg,
                                     [&](Step step) { return launches_.at(step.call); });
        const auto seen = backend_->look(std::exchange(start, Start::at_once),
                                         [&](int) { queue(leg, operands); });
        if (!seen) {
          return false;
        }
        sum.time_us += share * seen->round.time_us;
        sum.host_us += share * seen->round.host_us;
      }
    }
    return true;
  }

  // Loads its kernels, which must not happen behind a gate, and counts its launches.
  void rehearse(size_t place) {
    const Case& call = replay_->calls[place];
    const Call& start = starts_[place] = backend_->prepare(call);
    const Buffers buffers = allocate_operands(*backend_, call, 1).copies.front();
    backend_->spread(replay_->streams, [&](int stream) {
      if (stream == 0) {
        start(buffers);
      }
    });
    const Timing seen =
        until_whole([&] { return backend_->look(Start::at_once, [&](int) { start(buffers); }); });
    const std::vector<Launch> launches = parse_launches(seen.label);
    launches_[place] = std::ssize(launches);
    for (size_t at = 0; at < launches.size() && named_.size() < kMostLaunchesNamed; ++at) {
      if (std::ranges::count(named_, launches[at]) == 0) {
        named_.push_back(launches[at]);
        resources_.push_back(resources_of({.rounds = {seen.round}}, launches, at)
                                 .value_or(KernelResources{.occupancy = -1}));
      }
    }
    workspace_bytes_ = std::max(workspace_bytes_, round_up_to_placement(call.workspace));
  }

  [[nodiscard]] std::int64_t bytes_of(Step step) const {
    return place_buffers(replay_->calls[step.call], nullptr).bytes;
  }

  [[nodiscard]] Operands make_operands(Steps stretch) const {
    Operands operands;
    std::int64_t bytes = workspace_bytes_ * replay_->streams;
    for (const Step step : stretch) {
      bytes += operands.try_emplace(step).second ? bytes_of(step) : 0;
    }
    char* const workspaces = backend_->reserve(bytes);
    char* next = workspaces + (workspace_bytes_ * replay_->streams);
    for (auto& [step, buffers] : operands) {
      const Case& call = replay_->calls[step.call];
      buffers =
          place_operands(*backend_, call, next, workspaces + (workspace_bytes_ * step.stream));
      fill_with_random_values(*backend_, call, {&buffers, 1});
      next += buffers.bytes;
    }
    return operands;
  }

  void queue(Steps leg, const Operands& operands) const {
    backend_->spread(replay_->streams, [&](int stream) {
      for (const Step step : leg) {
        if (step.stream == stream) {
          starts_.at(step.call)(operands.at(step));
        }
      }
    });
  }

  Backend* backend_;
  const Replay* replay_;
  std::map<size_t, Call> starts_;  // by place in the replay's calls
  std::map<size_t, std::int64_t> launches_;
  std::vector<Launch> named_;
  std::vector<KernelResources> resources_;  // of those
  std::int64_t workspace_bytes_ = 0;
};

}  // namespace

std::optional<Failure> check_sequence(Backend& backend, const Replay& replay) {
  for (const Case& call : replay.calls) {
    if (auto failure = naming(call, [&] { return check_result(backend, call); })) {
      failure->detail = name_of(call) + ": " + failure->detail;
      return failure;
    }
  }
  return std::nullopt;
}

Timing time_sequence(Backend& backend, const Replay& replay) {
  const Sequence sequence(backend, replay);
  std::vector<double> times_us;
  std::vector<double> host_us;
  while (times_us.size() < kMostReplays &&
         std::reduce(times_us.begin(), times_us.end()) < kBudgetUs) {
    const Round round = until_whole([&] { return sequence.play(); }).round;
    times_us.push_back(round.time_us);
    host_us.push_back(round.host_us);
  }
  Counters counters = sequence.resources();
  counters["calls"] = static_cast<double>(replay.steps.size() + replay.rare.size());
  counters["scaled_down_by"] = replay.divisor;
  return {.round = {.time_us = probe::rounded_median(times_us),
                    .host_us = probe::rounded_median(host_us),
                    .samples = std::ssize(times_us),
                    .counters = std::move(counters)},
          .label = sequence.label()};
}

}  // namespace blaswatch::bench
