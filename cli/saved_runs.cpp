#include "cli/saved_runs.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <filesystem>

#include "analysis/run.h"
#include "analysis/shards.h"
#include "core/context.h"
#include "core/date.h"
#include "core/error.h"
#include "core/report_file.h"

namespace blaswatch::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> reports_at(const fs::path& path) {
  if (std::error_code absent; !fs::is_directory(path, absent)) {
    return {path};
  }
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(path)) {
    if (file.string().ends_with(".json") || file.string().ends_with(".json.gz")) {
      files.push_back(file);
    }
  }
  if (files.empty()) {
    throw Error("{} holds no *.json or *.json.gz: name the reports themselves", path.string());
  }
  std::ranges::sort(files);
  return files;
}

Report read_with(const fs::path& file, const Context& settings) {
  Report report = read_report(file);
  override_context(report.context, settings);
  if (const auto date = value_of(report.context, key::kDate); !date.empty() && !parse_date(date)) {
    spdlog::warn("{:?}: cannot read the date {:?} in just one way, so it is left out",
                 file.string(), date);
  }
  return report;
}

}  // namespace

std::vector<Parts> read_runs(std::span<const std::string> paths, const Context& settings) {
  std::vector<Parts> runs;
  for (const std::string& path : paths) {
    for (const fs::path& file : reports_at(path)) {
      Report report = read_with(file, settings);
      const auto id = value_of(report.context, key::kRunId);
      const auto known = std::ranges::find_if(runs, [&](const Parts& parts) {
        return !id.empty() && value_of(parts.front().context, key::kRunId) == id;
      });
      (known == runs.end() ? runs.emplace_back() : *known).push_back(std::move(report));
    }
  }
  // A file named alone is taken for what it is, even if it is a shard.
  std::error_code absent;
  const bool is_one_file = paths.size() == 1 && !fs::is_directory(paths.front(), absent);
  for (Parts& parts : runs) {
    if (const std::string missing = missing_shards_of(parts); !missing.empty() && !is_one_file) {
      for (Report& part : parts) {
        part.context[kMissingShards] = missing;
      }
    }
  }
  return runs;
}

}  // namespace blaswatch::cli
