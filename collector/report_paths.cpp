#include "collector/report_paths.h"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>

#include "core/error.h"
#include "core/report_file.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& out, size_t reports) {
  std::error_code absent;
  const bool named_as_file = out.string().ends_with(".json") || out.string().ends_with(".json.gz");
  return fs::is_directory(out, absent) || !out.has_filename() || (reports > 1 && !named_as_file);
}

// 0-cublas-13.1.0.3, or 0-cublas-13.1.0.3-shard-2-of-8.
std::string name_of(const Context& context) {
  std::string name =
      fmt::format("{}-{}-{}", value_of(context, key::kSessionIndex),
                  value_of(context, key::kBlasLibrary), value_of(context, key::kBlasVersion));
  std::string shard(value_of(context, key::kShard));
  if (const size_t slash = shard.find('/'); slash != std::string::npos && shard != "1/1") {
    name += "-shard-" + shard.replace(slash, 1, "-of-");
  }
  std::erase(name, '/');
  return name;
}

// As when every shard is given the same --out FILE.
bool holds_another_shard(const fs::path& file, const Context& context) {
  std::error_code absent;
  if (!context.contains(key::kShard) || !fs::is_regular_file(file, absent)) {
    return false;
  }
  try {
    const Context there = read_report(file).context;
    return value_of(there, key::kRunId) == value_of(context, key::kRunId) &&
           value_of(there, key::kShard) != value_of(context, key::kShard);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void require_writable(const fs::path& out, size_t reports) {
  const fs::path folder = is_folder(out, reports) ? out : fs::absolute(out).parent_path();
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (!problem && access((fs::exists(out, problem) ? out : folder).c_str(), W_OK) != 0) {
    problem.assign(errno, std::generic_category());
  }
  if (problem) {
    throw Error("cannot write {}: {}; give another --out", out.string(), problem.message());
  }
}

void save_reports(const fs::path& out, std::span<const Report> reports) {
  const bool is_alone = reports.size() == 1 && !holds_another_shard(out, reports[0].context);
  const size_t how_many = is_alone ? 1 : 2;
  require_writable(out, how_many);
  std::map<std::string, int> namesakes;  // one from each device
  for (const Report& report : reports) {
    ++namesakes[name_of(report.context)];
  }
  std::map<std::string, int> saved;
  for (const Report& report : reports) {
    std::string name = name_of(report.context);
    if (namesakes[name] > 1) {
      name += fmt::format("-part-{}", ++saved[name]);
    }
    std::string path = out;
    if (is_folder(out, how_many)) {
      path = out / (name + ".json");
    } else if (!is_alone) {
      path.insert(path.rfind(".json"), "-" + name);
    }
    write_report(path, report);
    spdlog::info("Wrote {}", path);
  }
}

}  // namespace blaswatch
