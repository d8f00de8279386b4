#include "core/suite.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "core/braces.h"
#include "core/case.h"
#include "core/embedded_file.h"
#include "core/error.h"
#include "core/sparse/matrix_files.h"
#include "core/text.h"
#include "core/version.h"

namespace blaswatch {

std::span<const EmbeddedFile> suite_files();

namespace {

constexpr size_t kLongestLine = 1000;
// Between a case and its count: spaces, or what a spreadsheet saves.
constexpr std::string_view kSeparators = " \t,;\"";

std::string_view suite_name(const EmbeddedFile& file) {
  return file.name.substr(0, file.name.find('.'));
}

std::string_view trim_separators(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  return text.substr(0, text.find_last_not_of(kSeparators) + 1);
}

// Where the case ends: at the first separator outside braces.
size_t end_of_case(std::string_view line) {
  int depth = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    depth += static_cast<int>(line[at] == '{') - static_cast<int>(line[at] == '}');
    if (depth <= 0 && kSeparators.find(line[at]) != std::string_view::npos) {
      return at;
    }
  }
  return line.size();
}

// Where the paths of matrices start from. Nothing for text that must not read this machine's files.
using Folder = std::optional<std::filesystem::path>;

class SuiteBuilder {
 public:
  explicit SuiteBuilder(Folder folder) : folder_(std::move(folder)) {}

  void add(const SuiteEntry& entry) {
    const auto& [name, calls, counted, cublas, left_out] = entry;
    leave_out(left_out);
    const auto [place, is_new] = places_.try_emplace(name, suite_.size());
    if (is_new) {
      suite_.push_back({.name = name, .calls = 0, .cublas = cublas});
    }
    suite_[place->second].counted |= counted;
    std::int64_t& total = suite_[place->second].calls;
    if (__builtin_add_overflow(total, calls, &total)) {
      throw Error("the calls of {} add up to more than can be counted", name);
    }
    if (suite_.size() > kMostCasesInSuite) {
      throw Error("a suite holds at most {} cases: split it", kMostCasesInSuite);
    }
  }

  // A built-in suite, or a case with braces.
  void add_pattern(std::string_view pattern,
                   std::optional<std::int64_t> calls) {  // NOLINT(misc-no-recursion)
    if (const auto included = built_in_suite(pattern)) {
      for (const SuiteEntry& entry : *included) {
        add({entry.name, calls.value_or(1), calls.has_value(), cublas_});
      }
      return;
    }
    for (const std::string& name : expand_braces(pattern, kMostCasesInSuite)) {
      add({canonical(name), calls.value_or(1), calls.has_value(), cublas_});
    }
  }

  void add_line(std::string_view line) {  // NOLINT(misc-no-recursion)
    if (line.find('\0') != std::string_view::npos) {
      throw Error("this is not UTF-8 text: save it as UTF-8");
    }
    if (line.starts_with("%%MatrixMarket")) {
      throw Error("this is a matrix, not a suite: name it in a case, as in cudss/solve/FILE");
    }
    if (line.starts_with(kCapturedWith)) {
      const auto version = Version::parse(trim_separators(line.substr(kCapturedWith.size())));
      cublas_ = version ? version->text() : "";
    }
    if (const std::string mark = fmt::format("# {}, ", kLeftOut); line.starts_with(mark)) {
      leave_out(to_number<std::int64_t>(split(line.substr(mark.size()), ' ').front()).value_or(0));
    }
    line = trim_separators(line.substr(0, line.find('#')));
    if (line.size() > kLongestLine) {
      throw Error("a line holds at most {} characters", kLongestLine);
    }
    const auto pattern = line.substr(0, end_of_case(line));
    const auto count = trim_separators(line.substr(pattern.size()));
    if (pattern.empty() || (suite_.empty() && to_lower(pattern) == "case")) {  // a table's header
      return;
    }
    if (pattern.find('/') == std::string_view::npos && !built_in_suite(pattern)) {
      throw Error("'{}' is neither a case nor a built-in suite: start a comment with #", line);
    }
    const auto calls = count.empty() ? 1 : to_number<std::int64_t>(count).value_or(0);
    if (calls < 1) {
      throw Error("'{}' after the case is not a count of calls: write plain digits, from 1", count);
    }
    add_pattern(pattern, count.empty() ? std::nullopt : std::optional(calls));
  }

  Suite take() {
    if (!suite_.empty()) {
      suite_.front().left_out = left_out_;
    }
    return std::move(suite_);
  }

 private:
  std::string canonical(const std::string& name) {
    if (!is_solver_name(name)) {
      return name_of(parse_case(name));
    }
    return folder_ ? matrices_.name_case(name, *folder_) : name_of(parse_solver_case(name));
  }

  void leave_out(std::int64_t calls) {
    left_out_ += std::clamp<std::int64_t>(calls, 0, INT64_MAX - left_out_);
  }

  Folder folder_;
  MatrixFiles matrices_;
  std::int64_t left_out_ = 0;
  Suite suite_;
  std::string cublas_;
  std::unordered_map<std::string, size_t> places_;
};

Suite read_suite(std::string_view text, std::string_view source, Folder folder) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
  }
  SuiteBuilder builder(std::move(folder));
  for (size_t number = 1; !text.empty(); ++number) {
    const auto line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    try {
      builder.add_line(line);
    } catch (const Error& problem) {
      throw Error("{}, line {}: {}", source, number, problem.what());
    }
  }
  Suite suite = builder.take();
  if (suite.empty()) {
    throw Error("{} holds no case: write one a line, as in sgemm/NN/256x256x256", source);
  }
  return suite;
}

}  // namespace

Suite parse_suite(std::string_view text, std::string_view source) {  // NOLINT(misc-no-recursion)
  return read_suite(text, source, std::nullopt);
}

std::optional<Suite> built_in_suite(std::string_view name) {  // NOLINT(misc-no-recursion)
  const auto files = suite_files();
  const auto file = std::ranges::find(files, to_lower(name), suite_name);
  return file == files.end() ? std::nullopt : std::optional(parse_suite(file->content, name));
}

bool is_workload(const Suite& suite) { return std::ranges::any_of(suite, &SuiteEntry::counted); }

std::vector<std::string> built_in_suite_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : suite_files()) {
    names.emplace_back(suite_name(file));
  }
  return names;
}

Suite load_suite(const std::vector<std::string>& words) {
  SuiteBuilder builder(std::filesystem::path{});
  for (const std::string& word : words) {
    std::error_code absent;
    const auto status = std::filesystem::status(word, absent);
    const bool built_in = built_in_suite(word).has_value();
    const bool like_a_path =
        word.find('/') == std::string::npos || word.starts_with('/') || word.starts_with('.') ||
        (word.find(':') == std::string::npos && word.find('{') == std::string::npos &&
         std::filesystem::path(word).has_extension());
    if (!built_in && std::filesystem::exists(status)) {
      // A pipe has no folder of its own.
      const auto folder = std::filesystem::path(is_regular_file(status) ? word : "").parent_path();
      for (const SuiteEntry& entry : read_suite(read_file(word), word, folder)) {
        builder.add(entry);
      }
    } else if (built_in || !like_a_path || is_solver_name(word)) {
      builder.add_pattern(word, std::nullopt);
    } else {
      throw Error("'{}' is not a file, a case like sgemm/NN/256x256x256, or a built-in suite ({})",
                  word, fmt::join(built_in_suite_names(), ", "));
    }
  }
  return builder.take();
}

}  // namespace blaswatch
