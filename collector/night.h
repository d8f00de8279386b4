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
// the first such RequestFailed is thrown at the end. Gives what became of each report.
std::vector<Pushed> push_night(Spool& spool, std::span<const Report> reports);

// Has the cases of `report` that the server doubts measured again, and pushes that. Throws an Error
// if they cannot be, since a job must not pass for lack of a confirmation.
void settle_doubts(RestClient& server, Spool& spool, const std::string& run, const Report& report,
                   const MeasureAgain& measure_again);

// A comparison, as JSON, of the report's shard or else its run. Alerts in `failing_states` count
// against it.
std::string fetch_judgement(RestClient& server, const std::string& run, const Report& report,
                            const std::string& failing_states);

}  // namespace blaswatch
