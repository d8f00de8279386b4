#include <algorithm>
#include <utility>

#include "core/benchmark_results.h"
#include "core/json_walk.h"
#include "core/nvbench.h"
#include "core/report_file.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using namespace std::string_view_literals;

bool is_row(JsonPath path) { return path[0] == "benchmarks"sv && path[1] == "[]"sv; }

void require_known_format(std::string_view format) {
  const auto number = to_number<int>(format);
  if (!number || *number > kReportFormat) {
    throw Error("the report has {} {:?}, and this release reads {}: upgrade blaswatch",
                key::kFormat, format, kReportFormat);
  }
}

class ReportReader : public JsonVisitor {
 public:
  void scalar(JsonPath path, const JsonScalar& value) override {
    if (path.size() == 3 && is_row(path)) {
      row_.set(path[2], value);
    } else if (path.size() == 2 && path[0] == "context"sv) {
      add_to_context(path[1], value);
    } else {
      nvbench_.scalar(path, value);
    }
  }

  void end_of_object(JsonPath path) override {
    if (path.size() != 2 || !is_row(path)) {
      nvbench_.end_of_object(path);
    } else if (BenchmarkRow row = std::exchange(row_, {}); !nvbench_.end_of_benchmark(row.name)) {
      results_.add(std::move(row));
    }
  }

  Report take() {
    nvbench_.finish(context_, results_);
    Report report{.context = std::move(context_), .results = results_.take()};
    if (report.results.empty()) {
      throw Error("no \"benchmarks\" in it: a report is the JSON of Google Benchmark or nvbench");
    }
    return report;
  }

 private:
  void add_to_context(const std::string& name, const JsonScalar& value) {
    using Kind = JsonScalar::Kind;
    const bool is_schema = name == "json_schema_version";
    if (is_schema && value.number > 1) {
      throw Error(
          "the report has json_schema_version {}, and this release reads 1: upgrade blaswatch",
          value.number);
    }
    if (value.kind == Kind::null || is_schema) {
      return;
    }
    std::string& text = context_[name] = value.text;
    if (value.kind != Kind::string) {
      text = value.kind == Kind::number ? fmt::to_string(value.number)
                                        : fmt::to_string(value.number != 0);
    }
    require_at_most(context_.size(), kMostContextKeys, "context keys");
    require_at_most(text.size(), kMostContextValueBytes, "bytes in a context value");
    if (name == key::kFormat) {
      require_known_format(text);
    }
  }

  Context context_;
  BenchmarkRow row_;
  BenchmarkResults results_;
  NvbenchReader nvbench_;
};

}  // namespace

Report parse_report(std::string_view bytes) {
  ReportReader reader;
  walk_json(bytes, reader);
  return reader.take();
}

Report read_report(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, kMostReportBytes + 1);
  try {
    return parse_report(bytes);
  } catch (const Error& problem) {
    throw Error("{}: {}", path.string(), problem.what());
  }
}

}  // namespace blaswatch
