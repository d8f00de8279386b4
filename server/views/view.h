#pragma once

#include <ranges>
#include <utility>

#include "analysis/summary.h"
#include "core/case.h"
#include "render/json_writer.h"
#include "server/app.h"

namespace blaswatch {

// What a view reads from.
struct View {
  App& app;
  Db& db;
  const Request& request;

  // Without the runs of users' own programs, and with them.
  [[nodiscard]] Archive archive() const { return app.archives.open(db); }
  [[nodiscard]] Archive whole_archive() const { return app.archives.open_all(db); }
};

// The names of the cases that stored runs hold.
std::vector<std::string> measured_cases(Db& db);

// As the report gives it, or else from the call's FLOPs.
double gflops_of(const Case& call, const Summary& summary);

// Each writes the members of its answer: schema/openapi.json says what they mean.
void view_catalog(const View& view, JsonWriter& field);
void view_cases(const View& view, JsonWriter& field);
void view_case(const View& view, JsonWriter& field);
void view_kernel_change(const View& view, JsonWriter& field);
void view_kernels(const View& view, JsonWriter& field);
void view_sweeps(const View& view, JsonWriter& field);
void view_sweep(const View& view, JsonWriter& field);
void view_roofline(const View& view, JsonWriter& field);

// A JSON object whose members `write()` gives to the writer when their turn comes.
template <typename Write>
struct JsonObject {
  Write write;
};

template <typename Write>
void fields(JsonWriter& /*field*/, const JsonObject<Write>& object) {
  object.write();
}

Response json_response(const auto& write) {
  JsonWriter writer;
  const JsonObject answer{[&] { write(writer); }};
  return {.body = std::move(writer).format(answer)};
}

// A JSON array of such an object for each item.
auto json_objects(const auto& items, const auto& write) {
  return std::views::transform(
      items, [&write](const auto& item) { return JsonObject{[&write, &item] { write(item); }}; });
}

}  // namespace blaswatch
