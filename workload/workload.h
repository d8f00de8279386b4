#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/case.h"

namespace blaswatch {

// The sgemm, dgemm, cgemm or zgemm that does what a gemmex case does, or else the same case.
Case plain_gemm_for(Case call);

// With defaults for what a log leaves unset since the call has no such argument.
Case without_moot_options(Case call);

struct CaseHash {
  size_t operator()(const Case& call) const;
};

// Heads a remark about a mistake of the program's.
inline constexpr std::string_view kWarning = "Warning";

// A workload as its file says it.
struct WorkloadFile {
  std::string text;
  std::vector<std::string> remarks;  // the comments in `text` that a user should also be told
  size_t cases = 0;
  std::int64_t calls = 0;
};

// A program's calls while they are being counted, in bounded memory.
class Workload {
 public:
  using Calls = std::unordered_map<Case, std::int64_t, CaseHash>;

  // `call` need not be well formed: file() lists those that are not as left out.
  void add(const Case& call, std::int64_t count = 1);
  void leave_out(std::string what_and_why, std::int64_t count = 1);
  // For calls that were added, though their case lacks something that they had.
  void approximate(std::string how, std::int64_t count = 1);
  void warn(std::string mistake, std::int64_t count = 1);
  void note(std::string sentence);
  void copy_remarks(const Workload& other);
  void set_cublas(std::string version) { cublas_ = std::move(version); }

  [[nodiscard]] const Calls& calls() const { return calls_; }
  [[nodiscard]] WorkloadFile file() const;

 private:
  using Remarks = std::map<std::string, std::int64_t>;

  Calls calls_;
  Remarks left_out_;
  Remarks approximated_;
  Remarks warnings_;
  std::vector<std::string> notes_;
  std::string cublas_;
};

}  // namespace blaswatch
