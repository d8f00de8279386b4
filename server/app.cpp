#include "server/app.h"

#include "server/alerts/routes.h"
#include "server/routes/routes.h"
#include "server/views/views.h"

namespace blaswatch {

App::App(const std::filesystem::path& database) : store(database) {
  add_run_routes(*this);
  add_history_route(*this);
  add_failure_route(*this);
  add_comparison_routes(*this);
  add_alerts(*this);
  add_workload_routes(*this);
  add_view_routes(*this);
  add_status_routes(*this);
  add_file_routes(*this);
}

}  // namespace blaswatch
