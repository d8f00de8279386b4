#include <tuple>

#include "bench/gpu/cublas.h"
#include "bench/scalar.h"
#include "core/cublas_call.h"
#include "core/operation.h"

namespace blaswatch::bench {
namespace {

// The functions of one routine differ only in their pointers' types, in the width of their sizes,
// and in what a batch adds: a stride after each matrix, and a count after the last.
template <typename Size>
struct ClassicCall {
  Cublas* cublas;
  Case call;
  std::string name = cublas_function_of(call);
  void (*function)() = cublas->library.function<void()>(name);
  decltype(&cublasSetWorkspace_v2) set_workspace =
      BLASWATCH_CUBLAS(cublas->library, cublasSetWorkspace_v2);
  Scalar one{scalar_type(call), 1};
  Scalar beta{scalar_type(call), call.beta};

  template <typename... Tuples>
  void invoke(const Tuples&... groups) const {
    const auto call_with = [&]<typename... Arguments>(Arguments... arguments) {
      using Function = cublasStatus_t(cublasHandle_t, Arguments...);
      return reinterpret_cast<Function*>(function)(cublas->handle, arguments...);
    };
    cublas->require(std::apply(call_with, std::tuple_cat(groups...)), name);
  }

  // `stride` gives what follows a matrix, and `count` what follows them all.
  void dispatch(const Buffers& buffers, const auto& stride, const auto& count) const {
    using std::tuple;
    const bool listed = call.batching == Batching::pointers;
    void* const a_data = listed ? static_cast<void*>(buffers.a_list) : buffers.a.data;
    void* const b_data = listed ? static_cast<void*>(buffers.b_list) : buffers.b.data;
    void* const c_data = listed ? static_cast<void*>(buffers.c_list) : buffers.c.data;
    const bool gemv = call.routine == Routine::gemv;  // its vectors have a step instead
    const auto a = tuple_cat(tuple(Size(call.lda)), stride(call.stridea));
    const auto b = tuple_cat(tuple(Size(gemv ? 1 : call.ldb)), stride(call.strideb));
    const auto c = tuple_cat(tuple(Size(gemv ? 1 : buffers.c.shape.ld)), stride(call.stridec));
    const auto [m, n, k] = tuple<Size, Size, Size>(call.m, call.n, call.k);
    const auto transa = operation(call.transa);
    const auto transb = operation(call.transb);
    const auto side = call.side == 'L' ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
    const auto uplo = call.uplo == 'L' ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
    const auto diag = call.diag == 'U' ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
    const auto alpha_a = tuple_cat(tuple(one.address(), a_data), a);
    const auto then_b = tuple_cat(tuple(b_data), b);
    const auto beta_c = tuple_cat(tuple(beta.address(), c_data), c, count);
    switch (call.routine) {
      case Routine::gemm:
        invoke(tuple(transa, transb, m, n, k), alpha_a, then_b, beta_c);
        break;
      case Routine::symm:
      case Routine::hemm:
        invoke(tuple(side, uplo, m, n), alpha_a, then_b, beta_c);
        break;
      case Routine::syrk:
      case Routine::herk:
        invoke(tuple(uplo, transa, n, k), alpha_a, beta_c);
        break;
      case Routine::trsm:
        invoke(tuple(side, uplo, transa, diag, m, n), alpha_a, tuple(c_data), c, count);
        break;
      case Routine::gemv:
        invoke(tuple(transa, m, n), alpha_a, then_b, beta_c);
        break;
      default:
        invoke(tuple(transa, transb, m, n, k, one.address(), a_data, cuda_type(call.type)), a,
               tuple(b_data, cuda_type(call.typeb)), b,
               tuple(beta.address(), c_data, cuda_type(call.out)), c, count,
               tuple(compute_type(call.compute), static_cast<int>(call.algo)));
        break;
    }
  }

  void operator()(const Buffers& buffers) const {
    // The handle serves other cases and streams in between.
    const bool by_math_mode = call.compute == Compute::tf32 && call.routine != Routine::gemmex;
    cublas->use_math_mode(by_math_mode ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH);
    cublas->require(set_workspace(cublas->handle, buffers.workspace, call.workspace),
                    "cublasSetWorkspace");
    const auto no_stride = [](std::int64_t) { return std::tuple(); };
    const std::tuple<Size> count(call.batch);
    if (call.batch == 1) {
      dispatch(buffers, no_stride, std::tuple());
    } else if (call.batching == Batching::pointers) {
      dispatch(buffers, no_stride, count);
    } else {
      dispatch(buffers, [](std::int64_t stride) { return std::tuple(stride); }, count);
    }
  }
};

}  // namespace

Call prepare_classic_call(Cublas& cublas, const Case& call) {
  if (needs_64_bits(call)) {
    return ClassicCall<std::int64_t>{&cublas, call};
  }
  return ClassicCall<int>{&cublas, call};
}

}  // namespace blaswatch::bench
