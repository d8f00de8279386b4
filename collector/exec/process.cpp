#include "collector/exec/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <utility>

#include "collector/interrupt.h"
#include "collector/program.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch::exec {
namespace {

constexpr int kLookEveryMs = 20;
constexpr double kStartingS = 30;  // on top of the patience, until the first progress
constexpr size_t kMostOutputBytes = size_t{16} << 20;
constexpr size_t kMostLastWords = 300;

// Keeps the end of what is written to it.
class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
      throw Error("cannot open a pipe: raise `ulimit -n`");
    }
    fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  ~Pipe() { std::ranges::for_each(ends_, close); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  [[nodiscard]] int way_in() const { return ends_[1]; }
  void close_way_in() { close(std::exchange(ends_[1], -1)); }
  [[nodiscard]] pollfd watch() const { return {.fd = ends_[0], .events = POLLIN}; }

  void read_on() {
    std::array<char, 65536> block;  // all that a pipe holds
    const ssize_t size = read(ends_[0], block.data(), block.size());
    if (size == 0) {
      close(std::exchange(ends_[0], -1));
    }
    if (text.size() > kMostOutputBytes) {
      text.erase(0, kMostOutputBytes / 2);
    }
    text.append(block.data(), std::max<ssize_t>(size, 0));
  }

  std::string text;

 private:
  std::array<int, 2> ends_{};
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// reproc can neither give a child a process group nor replace a variable that is set.
pid_t start(const Invocation& invocation, const Pipe& out, const Pipe& err) {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!invocation.environment.contains(std::string(split(*entry, '=').front()))) {
      variables.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : invocation.environment) {
    variables.push_back(fmt::format("{}={}", name, value));
  }
  std::vector<std::string> command = invocation.command;
  const auto argv = pointers_to(command);
  const auto envp = pointers_to(variables);
  const pid_t child = fork();
  if (child < 0) {
    throw Error("cannot start a process: free some memory, or raise `ulimit -u`");
  }
  if (child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(out.way_in(), STDOUT_FILENO);
    dup2(err.way_in(), STDERR_FILENO);
    execvpe(argv[0], argv.data(), envp.data());
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, kNoSuchProgram.data(), kNoSuchProgram.size());
    _exit(127);
  }
  setpgid(child, child);  // whichever of the two comes first
  return child;
}

// It stays unreaped, so that its number cannot pass to another process.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Gives its status as the shell would.
int end_group(pid_t child) {
  kill(-child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

std::string Ending::explanation() const {
  return (failure ? failure->detail : "") + (failure && !last_words.empty() ? ": " : "") +
         last_words;
}

Ending run_watched(const Invocation& invocation) {
  using Clock = std::chrono::steady_clock;
  Pipe out;
  Pipe err;
  const pid_t child = start(invocation, out, err);
  out.close_way_in();
  err.close_way_in();
  double waited_s = -kStartingS;
  std::uintmax_t size = 0;
  while (!has_ended(child) && !InterruptWatch::interrupted() && waited_s < invocation.patience_s) {
    const auto before = Clock::now();
    std::array pipes{out.watch(), err.watch()};
    const bool is_ending = pipes[0].fd < 0 && pipes[1].fd < 0;
    poll(pipes.data(), pipes.size(), is_ending ? 1 : kLookEveryMs);
    out.read_on();
    err.read_on();
    // A job that was suspended has no timeouts.
    waited_s += std::min(std::chrono::duration<double>(Clock::now() - before).count(), 1.0);
    std::error_code absent;
    if (const auto now = file_size(invocation.progress, absent); !absent && now > size) {
      size = now;
      waited_s = 0;
    }
  }
  const bool hung = !has_ended(child);
  const int status = end_group(child);
  out.read_on();
  err.read_on();
  const std::string_view errors = trim(err.text);
  Ending ending{.interrupted = InterruptWatch::interrupted_with_child(status),
                .output = std::move(out.text),
                .last_words{trim(errors.substr(errors.rfind('\n') + 1, kMostLastWords))}};
  if (hung) {
    ending.failure = {Failure::Kind::timeout,
                      fmt::format("no result in {:.3g} s", invocation.patience_s)};
  } else if (status != 0) {
    ending.failure = {Failure::Kind::crashed, describe_end(status)};
  }
  return ending;
}

}  // namespace blaswatch::exec
