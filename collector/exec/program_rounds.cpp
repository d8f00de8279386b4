#include "collector/exec/program_rounds.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "analysis/wording.h"
#include "collector/interrupt.h"
#include "core/error.h"

namespace blaswatch::exec {
namespace {

using Kind = Failure::Kind;

// Each process registers all of the program's benchmarks, so a large one gets longer blocks.
size_t block_size(const BenchmarkProgram& program) {
  constexpr size_t kUsualSize = 48;
  constexpr size_t kUsualMostBlocks = 16;
  constexpr size_t kMostFilterBytes = 32 << 10;  // std::regex takes 100,000 states
  constexpr size_t kRunOptionBytes = 32;         // such as /iterations:1/manual_time
  const auto& names = program.names();
  const size_t longest = std::ranges::max_element(names, {}, [](const std::string& name) {
                           return name.size();
                         })->size();
  return std::clamp<size_t>(kMostFilterBytes / (longest + kRunOptionBytes), 1,
                            std::max(kUsualSize, names.size() / kUsualMostBlocks));
}

bool may_harm_later_ones(const Result& result) {
  return result.failure && result.failure->kind != Kind::unsupported &&
         result.failure->kind != Kind::wrong;
}

}  // namespace

ProgramRounds::ProgramRounds(const MeasurementPlan& plan) : plan_(&plan) {
  for (const std::string& library : plan.libraries) {
    contenders_.emplace_back(*plan.program, library, plan.device);
    // A Ledger names what hangs by this key.
    ledgers_.emplace_back(plan.cases).note_context({{key::kBlasPath, plan.program->path()}});
  }
  std::map<std::string_view, size_t> ranks;
  for (const std::string& name : plan.program->names()) {
    ranks.emplace(name, ranks.size());
  }
  for (const std::string& name : plan.cases) {
    if (!ranks.contains(name)) {
      throw Error("{} has no benchmark '{}': name it in full", plan.program->path(), name);
    }
    ranks_.push_back(ranks.at(name));
  }
}

std::vector<Report> ProgramRounds::reports() const {
  std::vector<Report> reports;
  reports.reserve(ledgers_.size());
  for (size_t library = 0; library < ledgers_.size(); ++library) {
    Report& report = reports.emplace_back(ledgers_[library].report());
    report.context.erase(key::kBlasPath);
    report.context.merge(Context(contenders_[library].context()));
  }
  return reports;
}

void ProgramRounds::take(std::span<const size_t> places, int count, int /*likely_more*/) {
  std::vector<size_t> order(places.begin(), places.end());
  std::vector<size_t> libraries(ledgers_.size());
  std::iota(libraries.begin(), libraries.end(), 0);
  Progress progress(fmt::format("Rounds {} to {} of {}", taken_ + 1, taken_ + count,
                                count_of(places.size(), "benchmark")),
                    places.size() * libraries.size() * count);
  const size_t size = block_size(*plan_->program);
  for (int round = 0; round < count; ++round) {
    std::ranges::shuffle(order, random_);
    for (size_t at = 0; at < order.size(); at += size) {
      const auto block = std::span(order).subspan(at, std::min(size, order.size() - at));
      std::ranges::sort(block, {}, [this](size_t place) { return ranks_[place]; });
      std::ranges::shuffle(libraries, random_);
      for (const size_t library : libraries) {
        work(library, {block.begin(), block.end()}, progress);
      }
    }
  }
  taken_ += count;
  if (const auto idle = contenders_.front().look_at_gpu()) {
    for (Ledger& ledger : ledgers_) {
      ledger.note_device(*idle, 1);
    }
  }
}

void ProgramRounds::work(size_t library, std::vector<size_t> left, Progress& progress) {
  Ledger& ledger = ledgers_[library];
  progress.advance(std::erase_if(left, [&](size_t place) { return !ledger.is_open(place); }));
  while (!left.empty()) {
    std::vector<std::string> names(left.size());
    std::ranges::transform(left, names.begin(), [this](size_t at) { return plan_->cases[at]; });
    Attempt attempt = contenders_[library].run(names);
    const bool interrupted = attempt.interrupted;
    left = record(ledger, left, std::move(attempt));
    progress.advance(names.size() - left.size());
    if (interrupted) {
      throw Interrupted();
    }
  }
}

// A fault on the GPU stays with its process. So no failure that follows another is believed, and
// after a crash no time either.
std::vector<size_t> ProgramRounds::record(Ledger& ledger, std::span<const size_t> places,
                                          Attempt attempt) const {
  std::vector<size_t> again;
  std::optional<Kind> earlier;
  for (size_t at = 0; at < places.size(); ++at) {
    if (at >= attempt.results.size() || earlier == Kind::crashed ||
        (earlier && may_harm_later_ones(attempt.results[at]))) {
      again.push_back(places[at]);
      continue;
    }
    Result& result = attempt.results[at];
    if (result.name.empty()) {
      result.failure = {Kind::error, "the program lists it, but does not run it"};
    }
    if (may_harm_later_ones(result)) {
      earlier = result.failure->kind;
    }
    if (!ledger.record(places[at], {.name = plan_->cases[places[at]], .time = true},
                       std::move(result), at == 0 ? Company::none : Company::earlier_tasks)) {
      again.push_back(places[at]);
    }
  }
  return again;
}

}  // namespace blaswatch::exec
