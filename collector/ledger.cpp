#include "collector/ledger.h"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/kernel_resources.h"

namespace blaswatch {
namespace {

using Kind = Failure::Kind;

constexpr int kMostHangsInARow = 10;  // five cases, each tried twice

bool can_be_timed(const Result& result) {
  return !result.failure || result.failure->kind == Kind::wrong;
}

// The launches and their resources are kept once, from the same round.
void add_round(Result& result, Result outcome) {
  Round& round = result.rounds.emplace_back(std::move(outcome.rounds.front()));
  if (result.rounds.size() == 1) {
    result.label = std::move(outcome.label);
  } else {
    std::erase_if(round.counters,
                  [](const auto& entry) { return is_resource_counter(entry.first); });
  }
}

}  // namespace

Ledger::Ledger(const std::vector<std::string>& cases) {
  for (const std::string& name : cases) {
    entries_.push_back({.result = {.name = name}});
  }
}

void Ledger::note_context(const Context& context) {
  const std::scoped_lock lock(mutex_);
  context_.insert(context.begin(), context.end());
}

void Ledger::note_device(const WorkerMessage& idle, size_t workers) {
  const std::scoped_lock lock(mutex_);
  throttle_reasons_.insert(idle.throttle_reasons.begin(), idle.throttle_reasons.end());
  other_processes_ = std::max(other_processes_, idle.gpu_processes - static_cast<int>(workers));
  clock_wait_s_ += idle.clock_wait_s;
}

bool Ledger::is_open(size_t place) const {
  const std::scoped_lock lock(mutex_);
  return can_be_timed(entries_[place].result);
}

bool Ledger::is_checked(size_t place) const {
  const std::scoped_lock lock(mutex_);
  return entries_[place].checked;
}

bool Ledger::is_suspect(size_t place) const {
  const std::scoped_lock lock(mutex_);
  return entries_[place].is_suspect;
}

bool Ledger::record(size_t place, const Task& task, Result outcome, Company company) {
  const bool is_shared = company == Company::other_workers;
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[place];
  const bool hung = outcome.failure && outcome.failure->kind == Kind::timeout;
  hangs_in_a_row_ = hung && !is_shared ? hangs_in_a_row_ + 1 : 0;
  if (hangs_in_a_row_ > kMostHangsInARow) {
    throw Error("{} hangs on one case after another: check the device, or raise --timeout",
                value_of(context_, key::kBlasPath));
  }
  // Loading is not waited for, so what goes wrong there may be any earlier case's doing.
  if (!task.check && !task.time) {
    return true;
  }
  if (outcome.failure) {
    const Kind kind = outcome.failure->kind;
    // Even with no company, the first may be the system's doing.
    if ((hung || kind == Kind::crashed) && (company != Company::none || !entry.is_suspect)) {
      if (!std::exchange(entry.is_suspect, true)) {
        spdlog::warn("{} {}; it gets a fresh process", task.name, outcome.failure->message());
      }
      return is_shared;
    }
    // The case will have the device to itself later.
    if (is_shared && (kind == Kind::out_of_memory || kind == Kind::error)) {
      return true;
    }
    // A case that has run before only lacks the memory just now.
    if (kind == Kind::out_of_memory && !entry.result.rounds.empty()) {
      return true;
    }
    if (!entry.result.failure) {
      entry.result.failure = outcome.failure;
    }
  }
  entry.checked |= task.check;
  entry.is_suspect &= is_shared;
  if (!outcome.rounds.empty()) {
    add_round(entry.result, std::move(outcome));
  }
  return true;
}

bool Ledger::record_first_call(size_t place, const Result& outcome) {
  if (outcome.rounds.empty() || !outcome.rounds.front().counters.contains(counter::kFirstCallUs)) {
    return false;
  }
  const std::scoped_lock lock(mutex_);
  entries_[place].first_calls_us.push_back(
      outcome.rounds.front().counters.at(counter::kFirstCallUs));
  return true;
}

Context Ledger::context() const {
  const std::scoped_lock lock(mutex_);
  Context context = context_;
  if (!throttle_reasons_.empty()) {
    context["throttle_reasons"] = fmt::to_string(fmt::join(throttle_reasons_, " "));
  }
  if (clock_wait_s_ > 0) {
    context["clock_wait_s"] = fmt::format("{:.2f}", clock_wait_s_);
  }
  if (other_processes_ > 0) {
    context[key::kOtherGpuProcesses] = std::to_string(other_processes_);
  }
  return context;
}

bool Ledger::is_on_gpu() const {
  const std::scoped_lock lock(mutex_);
  const auto library = value_of(context_, key::kBlasLibrary);
  return library == kCublas || library == kCudss;
}

Report Ledger::report() const {
  Report report{.context = context()};
  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : entries_) {
    if (entry.result.failure || !entry.result.rounds.empty()) {
      auto& rounds = report.results.emplace_back(entry.result).rounds;
      for (size_t at = 0; at < std::min(rounds.size(), entry.first_calls_us.size()); ++at) {
        rounds[at].counters[counter::kFirstCallUs] = entry.first_calls_us[at];
      }
    }
  }
  return report;
}

}  // namespace blaswatch
