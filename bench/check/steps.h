#pragma once

#include <type_traits>
#include <variant>

#include "bench/check/jobs.h"

namespace blaswatch::bench {

template <typename Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re = 0;
  Real im = 0;

  BLASWATCH_ANYWHERE void operator+=(Complex other) { *this = {re + other.re, im + other.im}; }
  BLASWATCH_ANYWHERE Complex operator*(Complex other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
};

// Where `Mirrors`, a factor lies in one triangle.
template <typename In, typename Sum, typename Out, bool Mirrors>
struct NaiveStep {
  NaiveProduct job;
  Sum beta;

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const { return job.output.size(); }

  BLASWATCH_ANYWHERE static Sum element(const NaiveProduct::Factor& factor, std::int64_t batch,
                                        std::int64_t index, std::int64_t k) {
    const bool mirrored = Mirrors && (index - k) * factor.triangle < 0;
    const std::int64_t offset = mirrored ? (k * factor.step) + (index * factor.k_step)
                                         : (index * factor.step) + (k * factor.k_step);
    auto value =
        static_cast<Sum>(static_cast<const In*>(factor.data)[(batch * factor.batch_step) + offset]);
    if constexpr (std::is_class_v<Sum>) {
      const bool conjugated = mirrored ? factor.hermitian : factor.conjugated;
      value.im = conjugated ? -value.im : value.im;
    }
    return value;
  }

  BLASWATCH_ANYWHERE void operator()(std::int64_t index) const {
    const Position at = job.output.position(index);
    if (!is_referenced(at, job.uplo)) {
      return;
    }
    Out& output = static_cast<Out*>(job.output.data)[job.output.offset(at)];
    Sum sum = job.beta == 0 ? Sum{} : beta * static_cast<Sum>(output);
    for (std::int64_t k = 0; k < job.depth; ++k) {
      sum += element(job.left, at.batch, at.row, k) * element(job.right, at.batch, at.column, k);
    }
    output = static_cast<Out>(sum);
  }
};

template <typename Use>
void use_naive_step(const NaiveProduct& job, const Use& use) {
  const auto in_one_type = [&]<typename T>(T beta) {
    if (job.left.triangle != 0 || job.right.triangle != 0) {
      use(NaiveStep<T, T, T, true>{job, beta});
    } else {
      use(NaiveStep<T, T, T, false>{job, beta});
    }
  };
  const auto beta = static_cast<float>(job.beta);
  [[maybe_unused]] const auto summed_in_float = [&]<typename T>(T /*narrow*/) {
    if (job.output.shape.type == Type::f32) {
      use(NaiveStep<T, float, float, false>{job, beta});
    } else {
      use(NaiveStep<T, float, T, false>{job, beta});
    }
  };
  // clang-format off
  switch (job.type) {
    case Type::f32: return in_one_type(beta);
    case Type::f64: return in_one_type(job.beta);
    case Type::c32: return in_one_type(Complex<float>{beta});
    case Type::c64: return in_one_type(Complex<double>{job.beta});
#ifdef __CUDACC__
    case Type::f16: return summed_in_float(__half{});
    case Type::bf16: return summed_in_float(__nv_bfloat16{});
#endif
    default: return;
  }
  // clang-format on
}

// Gives `use` the job as something with a size() that takes each index.
template <typename Use>
void use_step(const Job& job, const Use& use) {
  std::visit(
      [&]<typename Step>(const Step& step) {
        if constexpr (std::is_same_v<Step, NaiveProduct>) {
          use_naive_step(step, use);
        } else {
          use(step);
        }
      },
      job);
}

}  // namespace blaswatch::bench
