#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/case.h"
#include "core/gzip.h"
#include "core/json_string.h"
#include "core/report_file.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json context_json(const Context& context) {
  Json json = Json::object();
  for (const auto& [name, value] : context) {
    json[name] = value;
    // Google Benchmark's own keys keep the types that its tools expect.
    const auto number = to_number<int>(value);
    if ((name == "num_cpus" || name == "mhz_per_cpu") && number &&
        std::to_string(*number) == value) {
      json[name] = *number;
    } else if ((name == "cpu_scaling_enabled" || name == "aslr_enabled") &&
               (value == "true" || value == "false")) {
      json[name] = value == "true";
    }
  }
  json["json_schema_version"] = 1;
  return json;
}

// A counter may not stand for one of a row's own fields.
bool is_field(std::string_view name) {
  constexpr std::array<std::string_view, 15> kFields{
      "name",    "run_name",       "run_type",       "repetitions",    "repetition_index",
      "threads", "iterations",     "real_time",      "cpu_time",       "time_unit",
      "label",   "aggregate_name", "aggregate_unit", "error_occurred", "error_message"};
  return std::ranges::find(kFields, name) != kFields.end();
}

// Appends a result's rows. They share their texts, which are quoted once: a document for each row
// takes five times as long.
class Rows {
 public:
  Rows(std::string& text, const Result& result)
      // Google Benchmark's mark for a time that is not the wall clock's.
      : text_(&text),
        name_(try_parse_case(result.name) ? result.name + "/manual_time" : result.name),
        quoted_(json_string(name_)),
        label_(result.label.empty() ? "" : ",\"label\":" + json_string(result.label)) {}

  void add_repetition(size_t index, size_t count, const Round& round, const Failure* failure) {
    add(quoted_, "iteration", count, round,
        fmt::format(R"(,"repetition_index":{}{}{})", index,
                    failure != nullptr ? R"(,"error_occurred":true,"error_message":)" : "",
                    failure != nullptr ? json_string(failure->message()) : ""));
  }

  void add_aggregate(const char* statistic, const Spread& spread, const Round& round) {
    add(json_string(name_ + '_' + statistic), "aggregate", spread.repetitions, round,
        fmt::format(R"(,"aggregate_name":"{}","aggregate_unit":"time")", statistic));
  }

 private:
  void add(std::string_view name, const char* type, size_t count, const Round& round,
           std::string_view more) {
    fmt::memory_buffer row;
    const auto out = fmt::appender(row);
    fmt::format_to(out,
                   R"({{"name":{},"run_name":{},"run_type":"{}","repetitions":{},"threads":1,)"
                   R"("iterations":{},"real_time":{},"cpu_time":{},"time_unit":"us")",
                   name, quoted_, type, count, round.samples, finite(round.time_us),
                   finite(round.host_us));
    for (const auto& [counter, value] : round.counters) {
      if (std::isfinite(value) && !is_field(counter)) {
        fmt::format_to(out, ",{}:{}", json_string(counter), value);
      }
    }
    text_->append(text_->ends_with('[') ? "\n  " : ",\n  ").append(row.data(), row.size());
    text_->append(more).append(label_).push_back('}');
  }
  static double finite(double time) { return std::isfinite(time) ? time : 0; }

  std::string* text_;
  std::string name_;
  std::string quoted_;
  std::string label_;
};

void append_rows(std::string& text, const Result& result) {
  Rows rows(text, result);
  const Failure* const failure = result.failure ? &*result.failure : nullptr;
  // A row of its own has no time, and one time of zero voids the mean in Google Benchmark's tools.
  const bool is_timed = failure != nullptr && failure->kind == Failure::Kind::wrong &&
                        !result.rounds.empty() && !result.spread;
  const size_t count = result.rounds.size() + (failure != nullptr && !is_timed ? 1 : 0);
  size_t index = 0;
  for (const Round& round : result.rounds) {
    if (const auto& spread = result.spread) {
      rows.add_aggregate("median", *spread, round);
      rows.add_aggregate("stddev", *spread, {.time_us = spread->stddev_us});
    } else {
      const bool is_last = index + 1 == count;
      rows.add_repetition(index++, count, round, is_last ? failure : nullptr);
    }
  }
  if (failure != nullptr && !is_timed) {
    rows.add_repetition(index, count, {}, failure);
  }
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) {
    out.append(1, '"').append(text).push_back('"');
  } else {
    out += dump(text);
  }
}

std::string format_report(const Report& report) {
  std::string text = "{\n \"context\": " + dump(context_json(report.context));
  text += ",\n \"benchmarks\": [";
  for (const Result& result : report.results) {
    append_rows(text, result);
  }
  text += "\n ]\n}\n";
  return text;
}

void write_report(const std::filesystem::path& path, const Report& report) {
  const std::string text = format_report(report);
  write_file(path, path.extension() == ".gz" ? gzip(text) : text);
}

}  // namespace blaswatch
