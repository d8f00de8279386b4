#include "collector/spool.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <system_error>

#include "core/environment.h"
#include "core/gzip.h"
#include "core/report_file.h"
#include "core/text.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;

// The folder may hold other things, and they are not ours to send or delete.
constexpr std::string_view kPrefix = "unsent-";
constexpr std::string_view kSuffix = ".json.gz";
constexpr const char* kRefused = ".refused";

fs::path default_folder(const std::string& url) {
  const fs::path state = environment_value("XDG_STATE_HOME");
  return (state.empty() ? fs::path(environment_value("HOME")) / ".local/state" : state) /
         "blaswatch/spool" / RestClient::escape(url.substr(url.find("//") + 2));
}

std::vector<fs::path> kept_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(folder, no_folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(kPrefix) && name.ends_with(kSuffix)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

Spool::Spool(RestClient& server, fs::path folder)
    : server_(&server),
      folder_(folder.empty() ? default_folder(server.url()) : std::move(folder)) {}

Pushed Spool::push(const Report& report) {
  const std::string bytes = gzip(format_report(report));
  try {
    Pushed pushed = server_->push(bytes);
    if (pushed.is_spare_try()) {
      spdlog::warn("Run {:?} has this shard already, so this try is kept as an excluded run",
                   pushed.id);
    }
    return pushed;
  } catch (const RequestFailed& problem) {
    throw RequestFailed(problem.status(), fmt::format("{}; the report {}", problem.what(),
                                                      keep(bytes, problem.is_bad_input())));
  }
}

bool Spool::flush() {
  size_t unsent = 0;
  for (const fs::path& file : kept_in(folder_)) {
    std::error_code taken_by_another_job;
    try {
      const Pushed pushed = server_->push(read_file(file));
      fs::remove(file, taken_by_another_job);
      spdlog::info("Sent {}, which was kept earlier, as run {:?}", file.string(), pushed.id);
    } catch (const RequestFailed& problem) {
      if (!problem.is_bad_input()) {
        spdlog::warn("Reports are still waiting in {}: {}", folder_.string(), problem.what());
        return false;
      }
      fs::rename(file, file.string() + kRefused, taken_by_another_job);
      spdlog::warn("Set {}{} aside: {}", file.string(), kRefused, problem.what());
      ++unsent;
    } catch (const Error& unreadable) {
      if (fs::exists(file, taken_by_another_job)) {
        spdlog::warn("{}", unreadable.what());
        ++unsent;
      }
    }
  }
  return unsent == 0;
}

std::string Spool::keep(const std::string& bytes, bool refused) const {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const auto name = fmt::format("{}{}-{:016x}{}{}", kPrefix, now / std::chrono::microseconds(1),
                                std::hash<std::string>()(bytes), kSuffix, refused ? kRefused : "");
  std::error_code told_by_write_file;
  fs::create_directories(folder_, told_by_write_file);
  // A measurement cannot be had again, so any folder is better than none.
  std::string trouble;
  for (const fs::path& folder :
       {folder_, fs::path("."), fs::temp_directory_path(told_by_write_file)}) {
    try {
      write_file(folder / name, bytes);
    } catch (const Error& unwritable) {
      trouble = trouble.empty() ? unwritable.what() : trouble;
      continue;
    }
    const std::string kept = "is kept in " + (folder / name).string();
    if (!trouble.empty()) {
      return fmt::format("{}, as the spool failed ({}): send it with blaswatch push", kept,
                         trouble);
    }
    return kept + (refused ? "" : " and will be sent next time");
  }
  return fmt::format("could not be kept ({}): name a folder with --spool", trouble);
}

}  // namespace blaswatch
