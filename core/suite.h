#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blaswatch {

inline constexpr size_t kMostCasesInSuite = 100'000;
inline constexpr std::string_view kCapturedWith = "# cublas:";
inline constexpr std::string_view kLeftOut = "Left out";

struct SuiteEntry {
  std::string name;        // canonical
  std::int64_t calls = 1;  // how often a workload makes this call
  bool counted = false;    // whether that was written
  std::string cublas;      // the version that its workload was captured with, if known

  std::int64_t left_out = 0;  // on a workload's first case: its calls that no case expresses

  bool operator==(const SuiteEntry&) const = default;
};

// Each case once, in the order of its first mention. A workload is a suite with call counts.
using Suite = std::vector<SuiteEntry>;

// Reads a case a line, with `#` comments, braces as in the shell, a call count after the case, and
// built-in suites by name. Counts of one case add up. An Error names `source` and the line.
// A comment `# cublas: 13.1.0.3` gives the version for the cases after it, and
// `# Left out, 40 calls: ...` counts calls that cannot be measured.
Suite parse_suite(std::string_view text, std::string_view source);

// Whether any case has a count of its own, so that the cases should be weighed by time spent.
bool is_workload(const Suite& suite);

std::optional<Suite> built_in_suite(std::string_view name);
std::vector<std::string> built_in_suite_names();

// The cases that command-line words name: each a case, a built-in suite or a file. Only
// here may a cuDSS case hold a matrix's path, which in a suite file starts from that file's folder.
Suite load_suite(const std::vector<std::string>& words);

}  // namespace blaswatch
