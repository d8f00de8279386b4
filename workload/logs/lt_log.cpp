#include "workload/logs/lt_log.h"

#include <fmt/format.h>

#include <array>

#include "core/cublas_call.h"
#include "core/text.h"
#include "workload/overlap.h"

namespace blaswatch {
namespace {

using Word = std::string_view;

// In the order of Epilogue. The log leaves out what is default.
constexpr std::array<Word, 6> kEpilogues{"",
                                         "EPILOGUE_BIAS",
                                         "EPILOGUE_RELU",
                                         "EPILOGUE_RELU_BIAS",
                                         "EPILOGUE_GELU",
                                         "EPILOGUE_GELU_BIAS"};

// What a case holds of an operation's description.
constexpr std::array<Word, 12> kExpressed{"computeType",   "scaleType",     "transa",
                                          "transb",        "epilogue",      "biasPointer",
                                          "aScalePointer", "bScalePointer", "aScaleMode",
                                          "bScaleMode",    "biasDataType",  "fastAccumulationFlag"};

// The log hides every beta but 0 and 1. Kernels are chosen alike for all others.
constexpr double kOtherBeta = 2;

// "name=value name=[name=value ...] ..."
void read_fields(Word text, Fields& fields) {
  fields.clear();
  for (size_t equals = text.find('='); equals != Word::npos; equals = text.find('=')) {
    const Word name = text.substr(0, equals);
    text.remove_prefix(equals + 1);
    const bool nested = text.starts_with('[');
    text.remove_prefix(nested ? 1 : 0);
    const Word value = text.substr(0, text.find(nested ? ']' : ' '));
    fields.add(name, value);
    text.remove_prefix(std::min(text.size(), value.size() + (nested ? 2 : 1)));
  }
}

Case as_classic(Case call) {
  call.routine = Routine::gemmex;
  call.workspace = Case{}.workspace;  // the log has what the kernel takes, not what it was offered
  if (call.batch > 1 && call.stridec == 0) {
    call.batching = Batching::pointers;
  }
  return plain_gemm_for(call);
}

}  // namespace

// [cublasLt][1206][Trace][cublasLtMatmul] A=0X7F3B73AC5000 Adesc=[type=R_16BF rows=512 ...] ...
void LtLog::read(Word line) {
  const Word function = between(line, "][Trace][", ']');
  if (function.empty()) {
    return;
  }
  if (!function.ends_with("Matmul")) {
    own_->leave_out(fmt::format("{}, which blaswatch does not measure", function));
    return;
  }
  const bool is_inner = function != "cublasLtMatmul";
  read_fields(between(line, "] ", '\n'), call_);
  if (call_.find("stream").empty() || line.find(kLtMark, 1) != Word::npos) {
    (is_inner ? inner_ : own_)->leave_out(kBrokenRecord);
    return;
  }
  read_fields(call_.text("computeDesc"), operation_);
  read_fields(call_.text("Adesc"), a_);
  read_fields(call_.text("Bdesc"), b_);
  read_fields(call_.text("Ddesc"), d_);
  count(is_inner);
}

void LtLog::count(bool is_inner) {
  Workload& workload = is_inner ? *inner_ : *own_;
  Case call{.routine = Routine::matmul};
  read_shape(call);
  const Word unknown = read_options(call);
  if (!std::ranges::all_of(std::array{&call_, &operation_, &a_, &b_, &d_}, &Fields::complete)) {
    workload.leave_out(kBrokenRecord);
  } else if (!unknown.empty()) {
    workload.leave_out(fmt::format("cublasLtMatmul with {}, which no case has", unknown));
  } else if (is_inner) {
    workload.add(as_classic(call));
  } else {
    workload.add(call);
    list_approximations(call);
    const auto address = [&](Word name) { return logged_address(call_.find(name)); };
    warn_of_overlap(call, {address("A"), address("B"), address("D")}, workload);  // C may be D
  }
}

void LtLog::read_shape(Case& call) {
  // A matrix in the other order than the output is its transpose in the output's.
  const auto trans = [&](Word name, const Fields& matrix) {
    const Word operation = operation_.find(name);
    const char letter = operation.empty() ? 'N' : operation.back();
    if (matrix.find("order") == d_.find("order")) {
      return letter;
    }
    return letter == 'N' ? 'T' : 'N';
  };
  call.transa = trans("transa", a_);
  call.transb = trans("transb", b_);
  call.order = d_.find("order") == "ORDER_ROW" ? Order::row : Order::col;
  call.m = d_.number("rows");
  call.n = d_.number("cols");
  const Word transa = operation_.find("transa");
  call.k = a_.number(transa.empty() || transa == "OP_N" ? "cols" : "rows");
  call.lda = a_.number("ld");
  call.ldb = b_.number("ld");
  call.ldc = d_.number("ld");
  call.batch = d_.number_or("batchCount", 1);
  const auto stride = [](const Fields& matrix) {
    return matrix.number_or("batchCount", 1) > 1 ? matrix.number_or("stridedBatchOffset", 0) : 0;
  };
  call.stridea = stride(a_);
  call.strideb = stride(b_);
  call.stridec = stride(d_);
}

// Gives the first thing that no case can have, or nothing.
Word LtLog::read_options(Case& call) {
  Word unknown;
  const auto require = [&](bool known, Word word) {
    unknown = known || !unknown.empty() ? unknown : word;
  };
  const auto take = [&](auto& field, Word word, const auto& lookup) {
    const auto value = lookup(word);
    require(value.has_value(), word);
    field = value.value_or(field);
  };
  take(call.type, a_.text("type"), logged_type);
  take(call.typeb, b_.text("type"), logged_type);
  take(call.out, d_.text("type"), logged_type);
  take(call.compute, operation_.text("computeType"), logged_compute);
  take(call.epilogue, operation_.find("epilogue"),
       [](Word word) { return place_among<Epilogue>(kEpilogues, word); });
  for (const Fields* matrix : {&a_, &b_, &d_}) {
    require(matrix->find("order") == "ORDER_ROW", matrix->find("order"));
    require(false, matrix->find("batchMode"));
    require(matrix->find("planeOffsetBytes").empty(), "planar complex matrices");
  }
  if (!operation_.find("aScalePointer").empty() || !operation_.find("bScalePointer").empty()) {
    const Word mode = operation_.find("aScaleMode");
    call.scale = mode.empty() ? Scale::tensor : Scale::vector;
    require(mode == "OUTER_VEC_32F", mode);
    require(mode == operation_.find("bScaleMode"), "A and B scaled differently");
  }
  call.fastaccum = operation_.number_or("fastAccumulationFlag", 0) != 0;
  call.beta = to_number<double>(call_.text("beta")).value_or(kOtherBeta);
  call.beta = call.beta == 0 || call.beta == 1 ? call.beta : kOtherBeta;
  call.workspace = call_.number("workSpaceSizeInBytes");
  call.align = alignment_of(call, {call_.find("A"), call_.find("B"), call_.find("C"),
                                   call_.find("D"), operation_.find("biasPointer")});
  return unknown;
}

void LtLog::list_approximations(const Case& call) const {
  for (const auto& [name, value] : operation_.all()) {
    if (std::ranges::find(kExpressed, name) == kExpressed.end()) {
      own_->approximate(fmt::format("cublasLtMatmul without its {}", name));
    }
  }
  const auto bias = logged_type(operation_.find("biasDataType"));
  if (bias && *bias != bias_type(call)) {
    own_->approximate("cublasLtMatmul with a bias of the default type");
  }
  if (call.beta != 0 && call_.find("C") != call_.find("D")) {
    own_->approximate("cublasLtMatmul with C and D as one matrix");
  }
  if (a_.find("order") != d_.find("order") || b_.find("order") != d_.find("order")) {
    own_->approximate("cublasLtMatmul with transposes in place of mixed orders");
  }
}

}  // namespace blaswatch
