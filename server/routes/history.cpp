#include <algorithm>
#include <map>

#include "analysis/kernel.h"
#include "core/case.h"
#include "core/date.h"
#include "render/json_fields.h"
#include "render/json_writer.h"
#include "server/routes/routes.h"
#include "server/store/names.h"
#include "server/store/points.h"

namespace blaswatch {
namespace {

struct KernelName {
  std::string_view name;
};

struct PointAnswer {
  Point point;
  std::optional<double> value_us;
  size_t launches = 0;
  std::shared_ptr<const std::vector<KernelName>> kernels;
};

struct SeriesAnswer {
  Stream stream;
  Metric metric = Metric::time;
  std::vector<Part> parts;  // what the points point to
  std::vector<PointAnswer> points;
  std::vector<std::shared_ptr<const Kernels>> kernels;  // what the names and lists point to
  std::vector<std::vector<IdentifiedKernel>> launch_lists;
};

struct HistoryAnswer {
  std::string name;
  std::vector<SeriesAnswer> series;
};

void fields(JsonWriter& field, const KernelName& it) { field("name", it.name); }

void fields(JsonWriter& field, const PointAnswer& it) {
  const Part& part = *it.point.part;
  field("date", format_date(part.date));
  field("run", std::to_string(part.run));
  field.merge_if("time_us", it.point.summary);
  field("value_us", it.value_us);
  if (!it.point.details.empty()) {
    const Result details = details_of(it.point);
    field("sustained", sustained_of(details));
    field("naive", naive_of(details));
  }
  if (it.point.failure) {
    field("failure", Failure{.kind = *it.point.failure}.kind_name());
  }
  if (!part.extends_track) {
    field("extends_track", false);
  }
  field(key::kBlasVersion, std::string_view(part.blas_version));
  field(key::kCudaVersion, std::string_view(part.cuda_version));
  field(key::kDriverVersion, std::string_view(part.driver_version));
  field(key::kGpuId, std::string_view(part.gpu_id));
  field(key::kHostName, std::string_view(part.host_name));
  field("launches", it.launches);
  field("kernels", it.kernels);
}

void fields(JsonWriter& field, const SeriesAnswer& it) {
  field("gpu", std::string_view(it.stream.gpu));
  field("library", std::string_view(it.stream.library));
  field("timer", std::string_view(it.stream.timer));
  field("track", std::string_view(it.stream.track));
  field("program", it.stream.program);
  field("metric", it.metric);
  field("points", it.points);
  field("launch_lists", it.launch_lists);
}

void fields(JsonWriter& field, const HistoryAnswer& it) {
  field("case", it.name);
  field("series", it.series);
}

std::shared_ptr<const std::vector<KernelName>> names_of(const Kernels& kernels) {
  auto names = std::make_shared<std::vector<KernelName>>();
  for (const Kernel& kernel : kernels) {
    names->push_back({kernel.launch.name});
  }
  return names;
}

SeriesAnswer series_of(Db& db, const Stream& stream, Id case_id, const Stretch& stretch,
                       Metric metric, bool with_names) {
  SeriesAnswer series{
      .stream = stream, .metric = metric, .parts = parts_of_stream(db, stream.id, stretch)};
  std::map<std::pair<Id, Id>, PointAnswer> by_launches;
  for (const Point& point : points_of_case(db, series.parts, case_id)) {
    if (metric != Metric::time && !point.time_of(metric)) {
      continue;
    }
    const auto [entry, is_new] = by_launches.try_emplace({point.label, point.resources});
    PointAnswer& shared = entry->second;
    if (is_new) {
      shared.launches = series.launch_lists.size();
      const Kernels& kernels = *series.kernels.emplace_back(kernels_of(launches_of(db, point)));
      series.launch_lists.emplace_back(kernels.begin(), kernels.end());
      shared.kernels = with_names ? names_of(kernels) : nullptr;
    }
    series.points.emplace_back(shared).point = point;
    series.points.back().value_us = point.time_of(metric);
  }
  return series;
}

std::vector<Stream> streams_asked_for(Db& db, const Request& request) {
  std::vector<Stream> streams = streams_of(db);
  if (const auto words = request.find("gpu")) {
    std::vector<std::string> models;
    std::ranges::transform(streams, std::back_inserter(models), &Stream::gpu);
    const std::string model = resolve_gpu(models, *words);
    std::erase_if(streams, [&](const Stream& s) { return model.empty() || s.gpu != model; });
  }
  std::erase_if(streams, [&](const Stream& stream) {
    return request.find("library").value_or(stream.library) != stream.library ||
           request.find("program").value_or(stream.program) != stream.program ||
           request.find("timer").value_or(stream.timer) != stream.timer ||
           request.find("track").value_or(stream.track) != stream.track;
  });
  return streams;
}

// A day without a time is meant whole.
Time end_asked_for(const Request& request) {
  const auto until = request.date("until");
  const bool is_day = until && request.text("until").find(':') == std::string_view::npos;
  return is_day ? *until + std::chrono::days(1) - std::chrono::seconds(1)
                : until.value_or(Time::max());
}

Response history(Db& db, const Request& request) {
  request.require_only({"case", "gpu", "library", "timer", "track", "program", "metric", "since",
                        "until", "limit", "all", "compact"});
  const std::string name = canonical_name(request.text("case"));
  const Stretch stretch{.since = request.date("since").value_or(Time::min()),
                        .until = end_asked_for(request),
                        .newest = request.integer("limit").value_or(-1),
                        .track_only = !request.flag("all")};
  const Metric metric = parse_metric(request.find("metric").value_or("time"));
  const bool with_names = !request.flag("compact");
  const auto streams = streams_asked_for(db, request);
  HistoryAnswer answer{.name = name};
  if (const auto case_id = find_case(db, name)) {
    for (const Stream& stream : streams) {
      answer.series.push_back(series_of(db, stream, *case_id, stretch, metric, with_names));
    }
  }
  std::erase_if(answer.series, [](const SeriesAnswer& series) { return series.points.empty(); });
  return {.body = JsonWriter().format(answer)};
}

}  // namespace

void add_history_route(App& app) {
  app.router.api("GET", "/history", Role::read, [&app](const Request& request) {
    return app.store.read([&](Db& db) { return history(db, request); });
  });
}

}  // namespace blaswatch
