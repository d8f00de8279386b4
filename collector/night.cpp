#include "collector/night.h"

#include <spdlog/spdlog.h>

#include <exception>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/wording.h"

namespace blaswatch {
namespace {

// A shard answers for its own cases only.
std::string ask(RestClient& server, const std::string& run, const Report& report,
                std::string_view what, Query query = {}) {
  query.emplace_back("shard", value_of(report.context, key::kShard));
  return server.get(fmt::format("/runs/{}/{}", RestClient::escape(run), what), query);
}

}  // namespace

std::vector<Pushed> push_night(Spool& spool, std::span<const Report> reports) {
  spool.flush();
  std::vector<Pushed> runs;
  std::exception_ptr failure;
  for (const Report& report : reports) {
    try {
      runs.push_back(spool.push(report));
      if (!runs.back().is_spare_try()) {
        spdlog::info("Pushed as run {:?}", runs.back().id);
      }
    } catch (const RequestFailed& problem) {
      if (failure) {
        spdlog::warn("{}", problem.what());
      } else {
        failure = std::current_exception();
      }
    }
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
  return runs;
}

void settle_doubts(RestClient& server, Spool& spool, const std::string& run, const Report& report,
                   const MeasureAgain& measure_again) {
  try {
    const std::set<std::string> doubted =
        nlohmann::json::parse(ask(server, run, report, "doubts")).at("cases");
    std::vector<std::string> cases;  // the others are another device's
    for (const Result& result : report.results) {
      if (doubted.contains(result.name)) {
        cases.push_back(result.name);
      }
    }
    if (cases.empty()) {
      return;
    }
    spdlog::info("Measuring {} again, on fresh rounds", count_of(cases.size(), "case"));
    Report fresh = measure_again(cases);
    const std::string_view run_id = value_of(report.context, key::kRunId);
    fresh.context[key::kRemeasures] = run_id.empty() ? run : run_id;
    // It is a run of its own, even where --set gave every report the first one's id.
    fresh.context.erase(key::kShard);
    if (value_of(fresh.context, key::kRunId) == run_id) {
      fresh.context.erase(key::kRunId);
    }
    spool.push(fresh);
  } catch (const Error& problem) {
    throw Error("run {:?} is stored, but its suspects stay unconfirmed: {}", run, problem.what());
  }
}

std::string fetch_judgement(RestClient& server, const std::string& run, const Report& report,
                            const std::string& failing_states) {
  return ask(server, run, report, "judgement", {{"fail_on", failing_states}});
}

}  // namespace blaswatch
