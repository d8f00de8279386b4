#pragma once

#include <string>
#include <string_view>

#include "analysis/compare.h"
#include "server/app.h"

namespace blaswatch {

void add_run_routes(App& app);
void add_history_route(App& app);
void add_failure_route(App& app);
void add_comparison_routes(App& app);
void add_workload_routes(App& app);
void add_status_routes(App& app);
void add_file_routes(App& app);  // the dashboard and the schemas

// How this server judges a comparison, with the threshold and workload of the request.
CompareOptions options_of(Db& db, const Request& request);

inline constexpr size_t kMostWorkloadBytes = size_t{8} << 20U;

Refusal no_such_run(Id run);

// Its text. Throws a Refusal if there is none of that name.
std::string existing_workload(Db& db, std::string_view name);

}  // namespace blaswatch
