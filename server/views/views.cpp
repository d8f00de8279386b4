#include "server/views/views.h"

#include "analysis/fleet.h"
#include "render/json_fields.h"
#include "server/views/ahead.h"
#include "server/views/standings.h"
#include "server/views/view.h"

namespace blaswatch {

void add_view_routes(App& app) {
  using Writer = std::function<void(const View&, JsonWriter&)>;
  const auto add = [&app](std::string_view path, const Writer& view) {
    app.router.api("GET", path, Role::read, [&app, view](const Request& request) {
      return app.store.read([&](Db& db) {
        return json_response([&](JsonWriter& field) { view({app, db, request}, field); });
      });
    });
  };
  add("/catalog", view_catalog);
  add("/cases", view_cases);
  add("/case", view_case);
  add("/kernel-change", view_kernel_change);
  add("/kernels", view_kernels);
  add("/sweeps", view_sweeps);
  add("/sweep", view_sweep);
  add("/roofline", view_roofline);
  const auto standings = std::make_shared<Standings>(app);
  app.router.api("GET", "/standings", Role::read, std::bind_front(&Standings::answer, standings));
  add("/fleet",
      [](const View& view, JsonWriter& field) { field("gpus", judge_fleet(view.archive())); });
}

}  // namespace blaswatch
