#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "collector/spool.h"

// The nightly job's dealings with the server.
namespace blaswatch {

using MeasureAgain = std::function<Report(const std::vector<std::string>& cases)>;

// Sends what was kept earlier, and then `reports`. Each that the server does not take is kept, and
// the first such RequestFailed is thrown at the end. Gives the id of each report's run.
std::vector<std::string> push_night(Spool& spool, std::span<const Report> reports);

// Has the cases of `report` that the server doubts measured again, and pushes that. If they cannot
// be, the log says so and they stay in doubt until the next run.
void settle_doubts(RestClient& server, Spool& spool, const std::string& run, const Report& report,
                   const MeasureAgain& measure_again);

// A comparison, as JSON, of the report's shard or else its run. Alerts in `failing_states` count
// against it.
std::string fetch_judgement(RestClient& server, const std::string& run, const Report& report,
                            const std::string& failing_states);

}  // namespace blaswatch
