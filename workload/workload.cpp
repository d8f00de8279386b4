#include "workload/workload.h"

#include <algorithm>

#include "core/case_options.h"
#include "core/error.h"
#include "core/suite.h"

namespace blaswatch {
namespace {

using Counts = std::map<std::string, std::int64_t>;

constexpr size_t kMostRemarks = 200;
constexpr size_t kLongestRemark = 400;

void add_to(std::int64_t& total, std::int64_t count) {
  if (__builtin_add_overflow(total, count, &total)) {
    throw Error("the calls add up to more than can be counted: use smaller counts");
  }
}

void add_remark(Counts& remarks, std::string remark, std::int64_t count) {
  const bool has_room = remarks.size() < kMostRemarks || remarks.contains(remark);
  add_to(remarks[has_room ? std::move(remark) : "for further reasons"], count);
}

// A remark quotes its input, and must stay one comment.
std::string one_line(std::string text) {
  text.resize(std::min(text.size(), kLongestRemark));
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

std::vector<std::pair<std::string, std::int64_t>> most_called_first(const Counts& counts) {
  std::vector<std::pair<std::string, std::int64_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& each) { return each.second; });
  return sorted;
}

}  // namespace

Case without_moot_options(Case call) {
  const bool has_strides = call.batch > 1 && call.batching == Batching::strided;
  for (const CaseOption& option : case_options()) {
    const bool of_a_vector =
        call.routine == Routine::gemv && (option.name == "ldb" || option.name == "ldc");
    if (of_a_vector || (!has_strides && option.name.starts_with("stride"))) {
      option.reset(call);
    }
  }
  return call;
}

Case plain_gemm_for(Case call) {
  const bool single = call.type == Type::f32 || call.type == Type::c32;
  const bool plain = single ? call.compute == Compute::f32 || call.compute == Compute::tf32
                            : call.compute == Compute::f64;
  if (call.routine == Routine::gemmex && plain && call.out == call.type && call.type >= Type::f32 &&
      call.type <= Type::c64) {
    call.routine = Routine::gemm;
  }
  return call;
}

size_t CaseHash::operator()(const Case& call) const {
  size_t hash = 0;
  for (const std::int64_t number :
       {call.m, call.n, call.k, call.lda, call.ldb, call.ldc, call.batch, call.stridea,
        call.strideb, call.stridec, call.align, call.workspace, call.algo}) {
    hash = (hash * 1'000'003) + static_cast<size_t>(number);
  }
  return hash + std::hash<double>()(call.beta);
}

void Workload::add(const Case& call, std::int64_t count) {
  if (calls_.size() < kMostCasesInSuite || calls_.contains(call)) {
    add_to(calls_[call], count);
  } else {
    leave_out("new cases after a workload was full: capture a shorter part of the job", count);
  }
}

void Workload::leave_out(std::string what_and_why, std::int64_t count) {
  add_remark(left_out_, std::move(what_and_why), count);
}

void Workload::approximate(std::string how, std::int64_t count) {
  add_remark(approximated_, std::move(how), count);
}

void Workload::warn(std::string mistake, std::int64_t count) {
  add_remark(warnings_, std::move(mistake), count);
}

void Workload::note(std::string sentence) {
  if (notes_.size() < kMostRemarks && std::ranges::find(notes_, sentence) == notes_.end()) {
    notes_.push_back(std::move(sentence));
  }
}

void Workload::copy_remarks(const Workload& other) {
  for (const auto& [what, count] : other.left_out_) {
    leave_out(what, count);
  }
  for (const auto& [how, count] : other.approximated_) {
    approximate(how, count);
  }
  for (const auto& [mistake, count] : other.warnings_) {
    warn(mistake, count);
  }
}

WorkloadFile Workload::file() const {
  WorkloadFile file;
  Counts named;
  Counts left_out = left_out_;
  for (const auto& [call, count] : calls_) {
    try {
      add_to(named[name_of(parse_case(name_of(without_moot_options(call))))], count);
    } catch (const Error& problem) {
      add_remark(left_out, problem.what(), count);
    }
  }
  for (const std::string& sentence : notes_) {
    file.remarks.push_back(one_line(sentence));
  }
  const auto list = [&](std::string_view heading, const Counts& remarks) {
    for (const auto& [what, count] : most_called_first(remarks)) {
      file.remarks.push_back(
          one_line(fmt::format("{}, {} call{}: {}", heading, count, count == 1 ? "" : "s", what)));
    }
  };
  list(kLeftOut, left_out);
  list("Approximated", approximated_);
  list(kWarning, warnings_);

  if (!cublas_.empty()) {
    file.text = fmt::format("{} {}\n", kCapturedWith, cublas_);
  }
  for (const std::string& remark : file.remarks) {
    file.text += fmt::format("# {}\n", remark);
  }
  for (const auto& [name, count] : most_called_first(named)) {
    file.text += fmt::format("{} {}\n", name, count);
    add_to(file.calls, count);
  }
  file.cases = named.size();
  return file;
}

}  // namespace blaswatch
