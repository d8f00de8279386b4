#include "diagnose/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/operation.h"
#include "core/rounding.h"
#include "core/suite.h"
#include "core/text.h"
#include "diagnose/case_edit.h"

namespace blaswatch {
namespace {

// Each is drawn equally often. The first four are all that a CPU BLAS has.
constexpr size_t kKindsOnCpu = 4;
constexpr std::array kKinds{
    "{s,d,c,z}gemm/{N,T,C}{N,T,C}/1x1x1{,,/beta:1}",
    "{s,d}gemm/{N,T}{N,T}/1x1x1{,/batch:3,/batch:64}",
    "{{s,d,c,z}symm,{c,z}hemm}/{L,R}{L,U}/1x1\n{s,d,c,z}syrk/{L,U}{N,T}/1x1\n{c,z}herk/{L,U}{N,C}/"
    "1x1",
    "{s,d,c,z}trsm/{L,R}{L,U}{N,T}N/1x1\n{s,d,c,z}gemv/{N,T,C}/1x1{,/beta:1,/batch:16}",
    "gemmex/{N,T}{N,T}/1x1x1/type:{f16,bf16,f32/compute:tf32}{,/beta:1}",
    "gemmex/{N,T}{N,T}/1x1x1/type:{f16,bf16}/batch:{2,16,128,4096}",
    "{gemmex,matmul}/{N,T}{N,T}/1x1x1/type:{f16,bf16}/out:f32{,/beta:1}",
    "matmul/{N,T}{N,T}/1x1x1/type:{f16,bf16,f32}{,/epilogue:{bias,relu_bias,gelu_bias},/order:row}",
    "matmul/TN/1x1x1/type:{i8,e4m3{,/scale:tensor,/fastaccum:1,/out:f32}}",
};

constexpr double kLargestSize = 65536;

template <typename Items>
auto pick(const Items& items, std::mt19937_64& random) {
  return items[std::uniform_int_distribution<size_t>(0, items.size() - 1)(random)];
}

}  // namespace

Shapes::Shapes(std::uint64_t seed, bool on_gpu) : random_(seed), on_gpu_(on_gpu) {
  for (const char* kind : std::span(kKinds).first(on_gpu ? kKinds.size() : kKindsOnCpu)) {
    std::vector<std::string>& names = kinds_.emplace_back();
    for (const SuiteEntry& entry : parse_suite(kind, "hunt")) {
      names.push_back(entry.name);
    }
  }
}

// Every power of two is as likely as the next.
std::int64_t Shapes::draw_size(double least, double most) {
  std::uniform_real_distribution<double> exponent(std::log(least), std::log(most + 1));
  return static_cast<std::int64_t>(std::exp(exponent(random_)));
}

// So that thousands are tried in the time that a few large ones would take.
bool Shapes::is_quick(const std::string& name) const {
  const Case call = parse_case(name);
  const bool has_sequential_steps = call.routine == Routine::trsm && product_of(call).depth > 2048;
  return flops_of(call) < (on_gpu_ ? 4e9 : 4e6) && bytes_moved_by(call) < (on_gpu_ ? 6e7 : 2e5) &&
         !has_sequential_steps;
}

std::string Shapes::draw() {
  const std::vector<std::string>& kinds = kinds_[random_() % kinds_.size()];
  // Real programs mostly use aligned sizes, and libraries have other kernels for them.
  const std::int64_t multiple = pick(std::array{1, 8, 8, 16}, random_);
  while (true) {  // every kind has a variant that is quick at its smallest
    const auto name = reshaped(pick(kinds, random_), [&](Case& call) {
      for (std::int64_t* size : {&call.m, &call.n, &call.k}) {
        *size = *size == 0 ? 0 : round_up(draw_size(1, kLargestSize), multiple);
      }
    });
    if (name && is_quick(*name)) {
      return *name;
    }
  }
}

std::vector<std::string> Shapes::neighbours(const std::string& name, int count) {
  std::vector<std::string> found;
  const auto keep = [&](const std::optional<std::string>& neighbour) {
    if (neighbour && is_quick(*neighbour)) {
      found.push_back(*neighbour);
    }
  };
  for (const auto word : split(name, '/')) {
    if (const auto colon = word.find(':'); colon != std::string_view::npos) {
      keep(with_option(name, word.substr(0, colon), ""));
    }
  }
  for (int tried = 0; tried < count; ++tried) {
    keep(reshaped(name, [&](Case& call) {
      std::int64_t& size =
          call.*pick(std::array{&Case::m, &Case::n, &Case::k, &Case::batch}, random_);
      if (size > 1) {
        // Near, or anywhere below; as well aligned as it was.
        const auto now = static_cast<double>(size);
        const std::int64_t multiple = std::min<std::int64_t>(size & -size, 8);
        size =
            round_up(tried % 2 == 0 ? draw_size(now / 2, now * 1.2) : draw_size(1, now), multiple);
      }
    }));
  }
  return found;
}

}  // namespace blaswatch
