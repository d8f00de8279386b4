#include "perf/scale/made_up_history.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "core/date.h"
#include "core/report_file.h"
#include "core/version.h"
#include "server/app.h"
#include "server/store/changes.h"

namespace blaswatch {
namespace {

using std::chrono::days;

constexpr int kCards = 4;
constexpr double kNightNoise = 0.005;
constexpr double kRoundNoise = 0.004;

// From CUDA 12.8.1, so that the first upgrade is the recordings' 12.8 to 13.0.
const Release& release_number(std::ptrdiff_t number) {
  const auto releases = known_releases();
  const auto named = [&](const char* cuda) {
    return std::ranges::find(releases, Version::parse(cuda), &Release::cuda);
  };
  const auto later = named("13.0.2");
  return number == 0 ? *named("12.8.1") : later[std::min(number - 1, releases.end() - later - 1)];
}

}  // namespace

MadeUpHistory::MadeUpHistory(int nights)
    : nights_(nights), first_night_(std::chrono::floor<days>(current_time()) - days(nights)) {
  for (const char* version : {"12.8.4.1", "13.1.0.3", "13.3.0.5", "12.4.5.8"}) {
    recordings_.push_back(
        read_report(fmt::format(PROJECT_DIR "/data/recordings/h100-cublas-{}.json.gz", version)));
  }
}

Report MadeUpHistory::run_of(int gpu, int night) const {
  const int number = (night + 85) / 90;
  const std::string card = fmt::format("{}-{}", gpu, night % kCards);
  const std::string id = fmt::format("made-up-{}-{}", gpu, night);
  Report run = recordings_[number % recordings_.size()];
  run.context = {{key::kFormat, "1"},
                 {key::kDate, format_date(first_night_ + days(night) + std::chrono::minutes(gpu))},
                 {key::kBlasLibrary, kCublas},
                 {key::kBlasVersion, release_number(number).cublas.text()},
                 {key::kCudaVersion, release_number(number).cuda.text()},
                 {key::kDriverVersion, fmt::format("{}.10", 580 + (night / 365 * 10))},
                 {key::kGpu, fmt::format("Made-up G{}", gpu)},
                 {key::kGpuId, "card-" + card},
                 {key::kHostName, "node-" + card},
                 {key::kTimer, "cupti-span"},
                 {key::kRunId, id},
                 {key::kSessionId, id},
                 {key::kSessionIndex, "0"},
                 {"job", std::to_string((night * kGpus) + gpu)},
                 {"made_up", "true"}};
  std::mt19937_64 random((night * kGpus) + gpu);
  std::normal_distribution<double> noise;
  for (Result& result : run.results) {
    if (number % 4 == 3 && result.name.starts_with("csymm/RL/")) {
      result.failure = {.kind = Failure::Kind::wrong, .detail = "made up"};
    }
    const double level = (1 + (0.15 * gpu)) * (1 + (kNightNoise * noise(random)));
    for (Round& round : result.rounds) {
      const double time_ns = 1e3 * round.time_us * level * (1 + (kRoundNoise * noise(random)));
      const double time_us = std::round(time_ns) / 1e3;
      round.counters[counter::kGflops] *= round.time_us / time_us;
      round.counters[counter::kFirstCallUs] = std::round(1e6 * std::exp(noise(random))) / 1e3;
      round.time_us = time_us;
    }
  }
  return run;
}

void MadeUpHistory::fill(const std::filesystem::path& database) const {
  App app(database);
  for (int night = 0; night < nights_; ++night) {
    for (int gpu = 0; gpu < kGpus; ++gpu) {
      push_report(app.store, run_of(gpu, night));
    }
  }
}

}  // namespace blaswatch
