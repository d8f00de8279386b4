// Times a server over HTTP at 100 thousand, 1 million and 10 million made-up results.
// Usage: perf-scale FOLDER [NIGHTS...]. The databases stay in FOLDER, and serve the next time too.
#include <httplib.h>

#include <deque>
#include <future>
#include <nlohmann/json.hpp>

#include "core/averages.h"
#include "core/error.h"
#include "core/report_file.h"
#include "perf/scale/made_up_history.h"
#include "perf/scale/running_server.h"
#include "server/store/db.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr int kTries = 17;  // pushes cost most at the end of a block of 16
constexpr int kClients = 32;
constexpr std::array kReads{
    "/compare?base=gpu=G1,cuda=12.8.1&new=gpu=G1,cuda=13.0.2",
    "/compare?base=gpu=G1,cuda=13.0.2&new=gpu=G1,cuda=12.8.1",  // with noise from history
    "/compare?base=gpu=G1,job=1&new=gpu=G1,job=91",
    "/upgrade?gpu=G1&from=12.8.1&to=13.0.2",
    "/upgrade?from=12.8.1&to=13.0.2",
    "/upgrade?from=12.8.1&to=13.0.2&compact=true",
    "/history?gpu=G1&case=cgemm/NN/32768x128x512",
    "/history?gpu=G1&case=csymm/RL/257x257",
    "/history?gpu=G1&case=cgemm/NN/32768x128x512&limit=10",
    "/failures?case=csymm/RL/257x257",
    "/failures",
    "/runs",
    "/runs?selector=gpu=G1&limit=10",
    "/runs/12",
    "/runs/12/report",
    "/alerts?limit=10",
    "/metrics",
};

class Client {
 public:
  explicit Client(const RunningServer& server) : http_(server.url()) {
    http_.set_bearer_token_auth(RunningServer::kToken);
    http_.set_keep_alive(true);
    http_.set_tcp_nodelay(true);
    http_.set_path_encode(false);
  }
  std::string get(const std::string& path) { return body_of(http_.Get("/api/v1" + path)); }
  std::string push(const std::string& report) {
    const auto answer = body_of(http_.Post("/api/v1/runs", report, "application/json"));
    return nlohmann::json::parse(answer).at("id");
  }
  void remove(const std::string& run) { body_of(http_.Delete("/api/v1/runs/" + run)); }

 private:
  static std::string body_of(httplib::Result result) {
    if (!result || result->status >= 300) {
      throw Error("a request failed: {}", result ? result->body : to_string(result.error()));
    }
    return std::move(result->body);
  }
  httplib::Client http_;
};

fs::path database_in(const fs::path& folder, int nights) {
  fs::path database = folder / fmt::format("made-up-{}-nights.db", nights);
  if (!fs::exists(database)) {
    fmt::println(stderr, "Making {}", database.string());
    const fs::path partial = folder / "partial.db";
    fs::create_directories(folder);
    fs::remove(partial);
    MadeUpHistory(nights).fill(partial);
    fs::rename(partial, database);
  }
  return database;
}

// The file, but for the pages that an earlier time's deleted runs left free.
std::uintmax_t bytes_in_use(const fs::path& database) {
  const auto unused =
      Db(database, Db::Access::read)
          .value<std::uintmax_t>(
              "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size");
  return fs::file_size(database) - unused.value_or(0);
}

struct Size {
  Size(const fs::path& folder, int count)
      : nights(count),
        database(database_in(folder, count)),
        history(count),
        server(database),
        client(server) {}

  int nights;
  fs::path database;
  MadeUpHistory history;
  RunningServer server;
  Client client;
  std::vector<std::string> pushed;
};

double milliseconds_of(const auto& work) {
  const auto start = Clock::now();
  work();
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void print_row(std::string_view title, std::deque<Size>& sizes, const auto& cell_of) {
  fmt::print("| {} |", title);
  for (Size& size : sizes) {
    fmt::print(" {} |", cell_of(size));
  }
  fmt::println("");
}

std::string time_read(Size& size, const char* path) {
  const size_t bytes = size.client.get(path).size();
  const double cpu_before = size.server.cpu_seconds();
  std::vector<double> times(kTries);
  std::ranges::generate(times, [&] { return milliseconds_of([&] { size.client.get(path); }); });
  return fmt::format("{:.1f} ms ({:.1f} CPU), {} kB", median(times),
                     (size.server.cpu_seconds() - cpu_before) * 1e3 / kTries, bytes / 1000);
}

std::string time_pushes(Size& size) {
  std::vector<double> pushes;
  std::vector<double> parses;
  const double cpu_before = size.server.cpu_seconds();
  for (int night = 0; night < kTries; ++night) {
    const std::string report = format_report(size.history.run_of(0, size.nights + night));
    pushes.push_back(milliseconds_of([&] { size.pushed.push_back(size.client.push(report)); }));
    nlohmann::json parsed;
    parses.push_back(milliseconds_of([&] { parsed = nlohmann::json::parse(report); }));
  }
  return fmt::format("{:.0f} ms ({:.0f} CPU), {:.1f} times a parse", median(pushes),
                     (size.server.cpu_seconds() - cpu_before) * 1e3 / kTries,
                     median(pushes) / median(parses));
}

// Each pushes a plain report and makes every read, in an order of its own. An error ends the run.
std::string crowd(Size& size) {
  std::vector<std::string> reports(kClients);
  for (int i = 0; i < kClients; ++i) {
    reports[i] = format_report(size.history.run_of(2 + (i % 8), size.nights + (i / 8)));
  }
  std::vector<std::future<std::string>> clients(kClients);
  for (size_t i = 0; i < kClients; ++i) {
    clients[i] = std::async(std::launch::async, [&, i] {
      Client client(size.server);
      std::string run = client.push(reports[i]);
      for (size_t step = 0; step < kReads.size(); ++step) {
        client.get(kReads.at((i + step) % kReads.size()));
      }
      return run;
    });
  }
  std::ranges::transform(clients, std::back_inserter(size.pushed), [](auto& c) { return c.get(); });
  return fmt::format("{:.0f} MiB", size.server.peak_mebibytes());
}

void run(const fs::path& folder, const std::vector<int>& nights) {
  std::deque<Size> sizes;
  for (const int count : nights) {
    database_in(folder, count);
  }
  for (const int count : nights) {
    sizes.emplace_back(folder, count);
  }
  const auto results_of = [](const Size& size) {
    return size.nights * MadeUpHistory::kGpus * 1000;
  };
  print_row("Made-up results", sizes, results_of);
  print_row("---", sizes, [](Size& /*size*/) { return "---"; });
  print_row("Bytes on disk a case", sizes,
            [&](Size& size) { return bytes_in_use(size.database) / results_of(size); });
  for (const char* path : kReads) {
    print_row(fmt::format("`{}`", path), sizes, [&](Size& size) { return time_read(size, path); });
  }
  print_row("Push of 1,000 cases", sizes, time_pushes);
  print_row("Peak memory, with 32 clients", sizes, crowd);
  print_row("Deleting a run", sizes, [](Size& size) {
    std::vector<double> times;
    for (; !size.pushed.empty(); size.pushed.pop_back()) {
      times.push_back(milliseconds_of([&] { size.client.remove(size.pushed.back()); }));
    }
    return fmt::format("{:.0f} ms", median(times));
  });
}

}  // namespace
}  // namespace blaswatch

int main(int argc, char** argv) try {
  if (argc < 2) {
    throw blaswatch::Error("name a folder for the databases: perf-scale FOLDER [NIGHTS...]");
  }
  std::vector<int> nights;
  std::transform(argv + 2, argv + argc, std::back_inserter(nights),
                 [](const char* word) { return std::stoi(word); });
  blaswatch::run(argv[1], nights.empty() ? std::vector{10, 100, 1095} : nights);
} catch (const std::exception& problem) {
  fmt::println(stderr, "perf-scale: {}", problem.what());
  return 2;
}
