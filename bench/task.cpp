#include "bench/task.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "bench/check/check.h"
#include "bench/naive.h"
#include "bench/operands.h"
#include "bench/probe/samples.h"
#include "bench/sequence.h"
#include "bench/sustained.h"
#include "bench/timing.h"
#include "core/operation.h"

namespace blaswatch::bench {
namespace {

void add_round(Result& result, Timing timing, double flops) {
  // To six digits: more would only fill reports with noise.
  timing.round.counters[counter::kGflops] =
      std::stod(fmt::format("{:.6g}", flops / timing.round.time_us / 1e3));
  result.rounds.push_back(std::move(timing.round));
  result.label = std::move(timing.label);
}

// What ends the case becomes its result, and what ends the process is thrown on.
void keeping_failure(Result& result, const std::function<void()>& work) {
  try {
    work();
  } catch (const CaseFailure& problem) {
    result.failure = problem.failure();
    if (problem.failure().kind == Failure::Kind::crashed) {
      throw;
    }
  }
}

Sample samples_of(Backend& backend, const Case& call) {
  return prepare_samples(backend, call, backend.prepare(call));
}

// Not waited for: with a crew at work, every wait costs a switch of contexts.
void load_kernels(Backend& backend, const Case& call) {
  const Call start = backend.prepare(call);
  start(allocate_operands(backend, call, 1).copies.front());
}

double first_call_us(Backend& backend, const Case& call) {
  const std::vector<Buffers> copies = allocate_operands(backend, call, 1).copies;
  fill_with_random_values(backend, call, copies);
  backend.finish();
  return std::round(backend.startup_us() + probe::host_time_us([&] {
                      backend.prepare(call)(copies.front());
                      backend.finish();
                    }));
}

}  // namespace

void TaskRunner::run(const Task& task) {
  Result& result = done_.emplace_back(Done{.result = {.name = task.name}}).result;
  keeping_failure(result, [&] {
    is_sequence(task.name) ? run_sequence(task, result) : run_case(task, result);
  });
}

void TaskRunner::run_case(const Task& task, Result& result) {
  const Case call = parse_case(task.name);
  if (task.first_call) {
    result.rounds = {{.counters = {{counter::kFirstCallUs, first_call_us(*backend_, call)}}}};
    return;
  }
  if (task.check) {
    result.failure = check_result(*backend_, call);
  }
  if (task.time && call.load == Load::sustained) {
    collect_timings();
    add_round(result, time_under_load(*backend_, call), flops_of(call));
  } else if (task.time) {
    backend_->time(samples_of(*backend_, call));
    done_.back().awaits_timing = true;
  } else if (!task.check) {
    load_kernels(*backend_, call);
  }
  if (task.time && task.naive) {
    collect_timings();
    if (const auto naive_us =
            result.rounds.empty() ? std::nullopt : time_naive_kernel(*backend_, call)) {
      result.rounds.front().counters[counter::kNaiveUs] = *naive_us;
    }
  }
}

void TaskRunner::run_sequence(const Task& task, Result& result) {
  const Replay replay = plan_replay(task.name, task.workload);
  if (task.check) {
    result.failure = check_sequence(*backend_, replay);
  }
  if (task.time) {
    collect_timings();
    add_round(result, time_sequence(*backend_, replay), replay.flops);
  }
}

void TaskRunner::collect_timings() {
  auto timings = backend_->take_timings();
  auto timing = timings.begin();
  for (Done& done : done_) {
    if (std::exchange(done.awaits_timing, false)) {
      keeping_failure(done.result, [&, taken = std::move(*timing++)] {
        const Case call = parse_case(done.result.name);
        const Timing whole = taken ? *taken : time_now(*backend_, samples_of(*backend_, call));
        add_round(done.result, of_one_call(whole, call), flops_of(call));
      });
    }
  }
}

std::vector<Result> TaskRunner::take_results() {
  collect_timings();
  std::vector<Result> results;
  for (Done& done : std::exchange(done_, {})) {
    results.push_back(std::move(done.result));
  }
  return results;
}

Result perform(Backend& backend, const Task& task) {
  TaskRunner runner(backend);
  runner.run(task);
  return runner.take_results().front();
}

}  // namespace blaswatch::bench
