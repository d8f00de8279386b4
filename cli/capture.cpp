#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <memory>

#include "analysis/wording.h"
#include "cli/commands.h"
#include "collector/installed.h"
#include "collector/report_paths.h"
#include "core/error.h"
#include "core/text.h"
#include "workload/capture.h"
#include "workload/import.h"

namespace blaswatch::cli {
namespace {

namespace fs = std::filesystem;

struct WorkloadFlags {
  std::vector<std::string> words;  // files, or a command
  fs::path out;
  fs::path keep_logs;
};

void require_file_path(const fs::path& out) {
  std::error_code absent;
  if (fs::is_directory(out, absent) || !out.has_filename()) {
    throw Error("{} is a folder: give --out a file's name, such as job.workload", out.string());
  }
  require_writable(out, 1);
}

// Made at once, since the ranks of one job may end together in one folder.
fs::path claim_new_file() {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? "job.workload" : fmt::format("job-{}.workload", number);
    const int file = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0 ? close(file) == 0 : errno != EEXIST) {
      return name;
    }
  }
}

void tell_remarks(const WorkloadFile& file) {
  for (const std::string& remark : file.remarks) {
    spdlog::log(remark.starts_with(kWarning) ? spdlog::level::warn : spdlog::level::info, "{}",
                remark);
  }
}

void deliver(const WorkloadFile& file, const fs::path& out) {
  const bool printed = out == "-";
  printed ? fmt::print("{}", file.text) : write_file(out, file.text);
  tell_remarks(file);
  spdlog::info("{} of {}{}", count_of(static_cast<size_t>(file.calls), "call"),
               count_of(file.cases, "case"), printed ? "" : " are in " + out.string());
}

ExitStatus import_workload(const WorkloadFlags& flags) {
  const fs::path out = flags.out.empty() ? "-" : flags.out;
  if (out != "-") {
    require_file_path(out);
  }
  for (const std::string& path : flags.words) {
    if (std::error_code absent; fs::equivalent(path, out, absent)) {
      throw Error("{} is being imported: give another --out", path);
    }
  }
  const WorkloadFile file = import_files(flags.words).file();
  if (file.cases == 0) {
    tell_remarks(file);
    throw Error("found no call that blaswatch can measure: import both logs, or a table with rows");
  }
  deliver(file, out);
  return ExitStatus::fine;
}

// A file's own version is sure, where the one in its log may be wrong.
void note_library(Capture& captured) {
  std::set<std::string> versions;
  for (const fs::path& library : captured.libraries) {
    try {
      versions.emplace(value_of(identify(library), key::kBlasVersion));
    } catch (const Error& problem) {
      captured.workload.note(fmt::format("Cannot tell which cuBLAS it loaded: {}", problem.what()));
    }
  }
  if (versions.size() == 1) {
    captured.workload.set_cublas(*versions.begin());
  } else if (!versions.empty()) {
    captured.workload.note(fmt::format("Its processes loaded cuBLAS {}", list_some(versions)));
  }
}

std::vector<std::string> command_in(std::vector<std::string> words) {
  if (!words.empty() && words.front() == "--") {
    words.erase(words.begin());
  } else if (!words.empty() && words.front().starts_with('-')) {
    throw Error("there is no flag {}: see blaswatch capture --help", words.front());
  }
  if (words.empty()) {
    throw Error("no program is named: write it after --, as in blaswatch capture -- ./solver");
  }
  return words;
}

ExitStatus capture_workload(const WorkloadFlags& flags) {
  if (flags.out != "-") {
    require_file_path(flags.out.empty() ? "job.workload" : flags.out);
  }
  Capture captured = capture(flags.words, flags.keep_logs);
  note_library(captured);
  const WorkloadFile file = captured.workload.file();
  try {
    if (file.cases == 0) {
      tell_remarks(file);
      throw Error(
          "{} logged no cuBLAS call that blaswatch can measure: if it starts a container or "
          "another host, capture there",
          flags.words[0]);
    }
    deliver(file, flags.out.empty() ? claim_new_file() : flags.out);
  } catch (const Error& problem) {
    fmt::print(stderr, "{}", file.cases == 0 ? "" : file.text);  // rather than lose it
    print_error(problem.what());
    return captured.status == 0 ? ExitStatus::could_not : static_cast<ExitStatus>(captured.status);
  }
  return static_cast<ExitStatus>(captured.status);
}

}  // namespace

void add_capture_commands(CLI::App& app) {
  auto flags = std::make_shared<WorkloadFlags>();
  CLI::App& capturing =
      *app.add_subcommand("capture", "Run a program, and write its cuBLAS calls as a workload");
  capturing.prefix_command();  // a positional would split an argument like [1,2]
  capturing.usage("blaswatch capture [OPTIONS] -- COMMAND [ARGUMENT...]");
  capturing
      .add_option("--out", flags->out,
                  "The file to write, or - to print it; else job.workload, or the next free name")
      ->type_name("PATH");
  capturing.add_option("--keep-logs", flags->keep_logs, "Keep cuBLAS's logs in this new folder")
      ->type_name("FOLDER");
  capturing.footer(
      "Example: blaswatch capture -- python train.py\nIt ends with the program's exit status.");
  on_run(capturing, [flags, &capturing] {
    flags->words = command_in(capturing.remaining());
    return capture_workload(*flags);
  });

  CLI::App& importing = *app.add_subcommand("import", "Make a workload of logs or tables of sizes");
  importing
      .add_option("FILE", flags->words,
                  "cuBLAS and cuBLASLt logs, TunableOp or CUTLASS profiler CSV, or a table with "
                  "columns m, n and k; plain or gzipped; - is standard input")
      ->type_name("")
      ->required();
  importing.add_option("--out", flags->out, "Write it to this file, rather than print it")
      ->type_name("PATH");
  importing.footer("Example: blaswatch import cublas.log cublaslt.log --out job.workload");
  on_run(importing, [flags] { return import_workload(*flags); });
}

}  // namespace blaswatch::cli
