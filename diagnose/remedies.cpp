#include "diagnose/remedies.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/cublas_call.h"
#include "core/operation.h"
#include "core/rounding.h"
#include "diagnose/case_edit.h"

namespace blaswatch {
namespace {

constexpr int kAlgorithmsTried = 16;

double operand_bytes(Case call) {
  call.workspace = 0;
  return static_cast<double>(memory_of(call));
}

bool is_general(const Case& call) {
  return call.routine == Routine::gemm || call.routine == Routine::gemmex ||
         call.routine == Routine::matmul;
}

char flipped(char trans) { return trans == 'N' ? 'T' : 'N'; }

// The same product as a gemm, with the operands where they lie.
Case as_gemm(const Case& call) {
  const auto [rows, columns, depth] = product_of(call);
  Case gemm = call;
  gemm.routine = Routine::gemm;
  gemm.m = rows;
  gemm.n = columns;
  gemm.k = depth;
  if (call.routine == Routine::syrk || call.routine == Routine::herk) {
    const char transpose = call.routine == Routine::herk ? 'C' : 'T';
    gemm.transb = call.transa == 'N' ? transpose : 'N';
    gemm.ldb = call.lda;
  } else if (call.side == 'R') {
    std::swap(gemm.lda, gemm.ldb);
  }
  return gemm;
}

class RemedyList {
 public:
  explicit RemedyList(const std::string& name) : name_(name), call_(parse_case(name)) {}

  void add_settings() {
    for (const auto* size : {"0", "4MiB", "32MiB", "256MiB"}) {
      add(with_option(name_, "workspace", size), fmt::format("a workspace of {}", size),
          "only that workspace");
    }
    if (is_general(call_)) {
      Case lt = call_;
      lt.routine = Routine::matmul;
      for (lt.algo = 0; lt.algo < kAlgorithmsTried && lt.batching == Batching::strided; ++lt.algo) {
        add(name_of(lt), fmt::format("cuBLASLt with choice {} of its heuristic, from 0", lt.algo),
            "the heuristic's list changes with the release: tune again after an upgrade");
      }
      lt.algo = -1;
      for (lt.align = call_.align / 2; lt.align > 0 && lt.batching == Batching::strided;
           lt.align /= 2) {
        if (lt.align < 16) {  // from 16 bytes on, every kernel will do
          add(name_of(lt),
              fmt::format("cuBLASLt, told that the operands are aligned to {} bytes", lt.align),
              "none: the operands may be aligned better than that");
        }
      }
    }
    for (Remedy& remedy : remedies_) {
      remedy.is_drop_in = true;
    }
    add(with_option(name_, "batching", "pointers"), "the batch as arrays of pointers",
        "three arrays of pointers, made beforehand, to matrices aligned to 16 bytes");
    add(with_option(name_, "batching", ""), "a strided batch",
        "the matrices must be evenly spaced");
    add(with_option(name_, "align", ""), "operands aligned to 256 bytes", "they have to be moved");
  }

  void add_equivalent_calls() {
    if (call_.routine == Routine::symm || call_.routine == Routine::hemm) {
      add(name_of(as_gemm(call_)), "gemm", "both triangles of A must be filled",
          call_.side == 'L' ? "AB" : "BA");
      add(reshaped(
              name_, [](Case& call) { call.uplo = call.uplo == 'L' ? 'U' : 'L'; }, ""),
          "the other triangle", "that one must be filled");
    } else if (call_.routine == Routine::syrk || call_.routine == Routine::herk) {
      add(name_of(as_gemm(call_)), "gemm, with A as both operands",
          "both triangles of C are written, and alpha and beta have its type", "AA");
    } else if (call_.routine == Routine::gemv) {
      add(name_of(as_gemm(call_)), "gemm with one column", "none");
    }
    if (!is_general(call_) || call_.transa == 'C' || call_.transb == 'C') {
      return;
    }
    if (call_.type == call_.typeb && !has_bias(call_.epilogue) && call_.scale == Scale::none) {
      add(reshaped(
              name_,
              [](Case& call) {
                std::swap(call.m, call.n);
                std::swap(call.lda, call.ldb);
                std::swap(call.stridea, call.strideb);
                call.transa = flipped(std::exchange(call.transb, flipped(call.transa)));
              },
              "c"),
          "the operands swapped and transposed", "C comes out transposed and packed", "BA");
    }
    add(reshaped(
            name_, [](Case& call) { call.transa = flipped(call.transa); }, "a"),
        "A stored transposed", "A must be laid out so");
    add(reshaped(
            name_, [](Case& call) { call.transb = flipped(call.transb); }, "b"),
        "B stored transposed", "B must be laid out so");
  }

  void add_padding() {
    const auto [a, b, c] = operands_of(call_);
    for (const std::int64_t multiple : {8, 16, 64}) {
      std::string wider = padded(name_, 1).value_or(name_);
      const bool solves = call_.routine == Routine::trsm;
      for (const auto& [option, rows] :
           {std::pair("lda", a.rows), {"ldb", solves ? c.rows : b.rows}, {"ldc", c.rows}}) {
        wider =
            with_option(wider, option, std::to_string(round_up(rows, multiple))).value_or(wider);
      }
      add_larger(wider, fmt::format("leading dimensions padded to multiples of {}", multiple));
    }
    for (const std::int64_t multiple : {8, 16, 64, 128}) {
      add_larger(padded(name_, multiple),
                 fmt::format(
                     "sizes padded to multiples of {}, with {}", multiple,
                     call_.routine == Routine::trsm ? "zeros, and ones on A's diagonal" : "zeros"));
    }
  }

  void add_lower_precision() {
    add(with_option(name_, "compute", "tf32"), "TF32", "operands are rounded to 11 bits");
    if (call_.type == Type::f16 && call_.out == Type::f16) {
      add(with_option(name_, "compute", "f16"), "sums in f16", "sums are rounded to 11 bits");
    }
    add(with_option(name_, "fastaccum", "1"), "fast accumulation", "long sums lose precision");
  }

  std::vector<Remedy> take() { return std::move(remedies_); }

 private:
  void add(const std::optional<std::string>& name, std::string how, std::string cost,
           std::string_view operands = "AB") {
    const std::string canonical = if_a_case(name.value_or(name_)).value_or(name_);
    if (canonical != name_ &&
        std::ranges::find(remedies_, canonical, &Remedy::name) == remedies_.end()) {
      remedies_.push_back({.name = canonical,
                           .how = std::move(how),
                           .cost = std::move(cost),
                           .a = operands[0],
                           .b = operands[1]});
    }
  }

  void add_larger(const std::optional<std::string>& name, std::string how) {
    const double growth = operand_bytes(parse_case(name.value_or(name_))) / operand_bytes(call_);
    add(name, std::move(how),
        fmt::format("the operands must be laid out so, in {:.2f} times the memory", growth));
  }

  std::string name_;
  Case call_;
  std::vector<Remedy> remedies_;
};

}  // namespace

std::vector<Remedy> remedies_for(const std::string& name, bool may_lower_precision) {
  RemedyList list(name);
  list.add_settings();
  list.add_equivalent_calls();
  list.add_padding();
  if (may_lower_precision) {
    list.add_lower_precision();
  }
  return list.take();
}

}  // namespace blaswatch
