#include <fmt/format.h>

#include <array>
#include <memory>
#include <utility>

#include "bench/gpu/cublas.h"
#include "bench/scalar.h"
#include "core/cublas_call.h"
#include "core/operation.h"

namespace blaswatch::bench {
namespace {

// In the order of Epilogue.
constexpr std::array kEpilogues{CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_BIAS,
                                CUBLASLT_EPILOGUE_RELU,    CUBLASLT_EPILOGUE_RELU_BIAS,
                                CUBLASLT_EPILOGUE_GELU,    CUBLASLT_EPILOGUE_GELU_BIAS};

// By number, since headers before CUDA 12.9 lack them and the library loaded may be newer.
constexpr int kAScaleMode = 31;
constexpr int kBScaleMode = 32;
constexpr std::int32_t kOuterVectorScale = 3;

constexpr std::int64_t kMostAlgorithms = 256;

using Layout = std::shared_ptr<cublasLtMatrixLayoutOpaque_t>;

class LtCall {
 public:
  LtCall(const Cublas& cublas, const Case& call) : cublas_(&cublas), call_(call) {
    if (call.batch > INT32_MAX) {
      throw CaseFailure(Failure::Kind::unsupported, "cuBLASLt counts a batch in 32 bits");
    }
    describe_operation();
    auto [a, b, c] = operands_of(call);
    a_ = describe(a);
    b_ = describe(b);
    d_ = describe(c);
    c.type = is_fp8(c.type) ? Type::bf16 : c.type;  // C is never fp8; with beta 0 it is not read
    c_ = describe(c);
  }

  void operator()(const Buffers& buffers) {
    if (has_bias(call_.epilogue)) {
      set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, buffers.bias.data);
    }
    if (call_.scale != Scale::none) {
      set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, buffers.a_scale.data);
      set(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, buffers.b_scale.data);
    }
    // Given none, the library assumes the best alignment, so a program has to ask first.
    if (!algorithm_ && (call_.algo >= 0 || call_.align < Case{}.align)) {
      algorithm_ = ask_for_algorithm();
    }
    cublas_->require(matmul_(cublas_->lt_handle, operation_.get(), one_.address(), buffers.a.data,
                             a_.get(), buffers.b.data, b_.get(), beta_.address(),
                             is_fp8(call_.out) ? nullptr : buffers.c.data, c_.get(), buffers.c.data,
                             d_.get(), algorithm_ ? &*algorithm_ : nullptr, buffers.workspace,
                             call_.workspace, cublas_->stream),
                     "cublasLtMatmul");
  }

 private:
#define BLASWATCH_LT_CALL(name, ...) \
  cublas_->require(BLASWATCH_CUBLAS(cublas_->library, name)(__VA_ARGS__), #name)

  template <typename Value>
  void set(int attribute, const Value& value) const {
    cublas_->require(
        set_attribute_(operation_.get(), static_cast<cublasLtMatmulDescAttributes_t>(attribute),
                       static_cast<const void*>(&value), sizeof(Value)),
        "cublasLtMatmulDescSetAttribute");
  }

  void describe_operation() {
    cublasLtMatmulDesc_t created = nullptr;
    BLASWATCH_LT_CALL(cublasLtMatmulDescCreate, &created, compute_type(call_.compute),
                      cuda_type(scalar_type(call_)));
    operation_.reset(created, BLASWATCH_CUBLAS(cublas_->library, cublasLtMatmulDescDestroy));
    set(CUBLASLT_MATMUL_DESC_TRANSA, operation(call_.transa));
    set(CUBLASLT_MATMUL_DESC_TRANSB, operation(call_.transb));
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, kEpilogues.at(static_cast<size_t>(call_.epilogue)));
    if (call_.fastaccum) {
      set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, std::int8_t{1});
    }
    if (call_.scale == Scale::vector) {
      set(kAScaleMode, kOuterVectorScale);
      set(kBScaleMode, kOuterVectorScale);
    }
  }

  [[nodiscard]] Layout describe(Operand operand) const {
    if (call_.order == Order::row) {
      std::swap(operand.rows, operand.columns);
    }
    cublasLtMatrixLayout_t created = nullptr;
    BLASWATCH_LT_CALL(cublasLtMatrixLayoutCreate, &created, cuda_type(operand.type), operand.rows,
                      operand.columns, operand.ld);
    Layout layout(created, BLASWATCH_CUBLAS(cublas_->library, cublasLtMatrixLayoutDestroy));
    const auto set_layout = [&](cublasLtMatrixLayoutAttribute_t attribute, const auto& value) {
      BLASWATCH_LT_CALL(cublasLtMatrixLayoutSetAttribute, created, attribute, &value,
                        sizeof(value));
    };
    if (call_.order == Order::row) {
      set_layout(CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_ROW);
    }
    if (operand.batch > 1) {
      set_layout(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, static_cast<std::int32_t>(operand.batch));
      set_layout(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, operand.stride);
    }
    return layout;
  }

  // `algo` is a place in the heuristic's list.
  [[nodiscard]] cublasLtMatmulAlgo_t ask_for_algorithm() const {
    cublasLtMatmulPreference_t created = nullptr;
    BLASWATCH_LT_CALL(cublasLtMatmulPreferenceCreate, &created);
    const std::shared_ptr<cublasLtMatmulPreferenceOpaque_t> preference(
        created, BLASWATCH_CUBLAS(cublas_->library, cublasLtMatmulPreferenceDestroy));
    const auto prefer = [&](cublasLtMatmulPreferenceAttributes_t attribute, const auto& value) {
      BLASWATCH_LT_CALL(cublasLtMatmulPreferenceSetAttribute, created, attribute, &value,
                        sizeof(value));
    };
    prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, call_.workspace);
    for (const auto operand :
         {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
          CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES}) {
      prefer(operand, static_cast<std::uint32_t>(call_.align));
    }
    const auto place = std::clamp<std::int64_t>(call_.algo, 0, kMostAlgorithms);
    std::vector<cublasLtMatmulHeuristicResult_t> offers(place + 1);
    int offered = 0;
    BLASWATCH_LT_CALL(cublasLtMatmulAlgoGetHeuristic, cublas_->lt_handle, operation_.get(),
                      a_.get(), b_.get(), c_.get(), d_.get(), created,
                      static_cast<int>(offers.size()), offers.data(), &offered);
    if (offered <= std::max<std::int64_t>(call_.algo, 0)) {
      throw CaseFailure(Failure::Kind::unsupported,
                        fmt::format("cuBLASLt offers {} algorithms for it", offered));
    }
    cublas_->require(offers.back().state, "cublasLtMatmulAlgoGetHeuristic");
    return offers.back().algo;
  }

#undef BLASWATCH_LT_CALL

  const Cublas* cublas_;
  Case call_;
  decltype(&cublasLtMatmul) matmul_ = BLASWATCH_CUBLAS(cublas_->library, cublasLtMatmul);
  decltype(&cublasLtMatmulDescSetAttribute) set_attribute_ =
      BLASWATCH_CUBLAS(cublas_->library, cublasLtMatmulDescSetAttribute);
  Scalar one_{scalar_type(call_), 1};
  Scalar beta_{scalar_type(call_), call_.beta};
  std::shared_ptr<cublasLtMatmulDescOpaque_t> operation_;
  Layout a_, b_, c_, d_;
  std::optional<cublasLtMatmulAlgo_t> algorithm_;
};

}  // namespace

Call prepare_lt_call(const Cublas& cublas, const Case& call) { return LtCall(cublas, call); }

}  // namespace blaswatch::bench
