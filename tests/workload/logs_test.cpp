#include "workload/logs/logs.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/gzip.h"
#include "core/text.h"

// The records here are made up, in the words that the loggers use.
namespace blaswatch {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string record(std::string_view function, std::string_view arguments,
                   std::string_view math = "CUBLAS_DEFAULT_MATH", int process = 1) {
  std::string text = fmt::format(
      "I! cuBLAS (v13.1.0) function cublasStatus_t {}(cublasHandle_t) called:\n", function);
  for (const auto argument : split(arguments, ' ')) {
    const auto parts = split(argument, '=');
    text += fmt::format("i!  {}: type=SOME TYPE; val={}\n", parts.front(), parts.back());
  }
  return text +
         fmt::format("i!Process={}; Thread=2; GPU=0; Handle=POINTER (IN HEX:0x0x10); MathMode={}\n",
                     process, math);
}

const std::string kGemm =
    "transa=CUBLAS_OP_N(0) transb=CUBLAS_OP_N(0) m=8 n=8 k=8 lda=8 ldb=8 ldc=8";

std::string lt_line(std::string_view function, std::string_view operation,
                    std::string_view beta = "0",
                    std::string_view matrix = "type=R_32F rows=8 cols=8 ld=8") {
  return fmt::format(
      "[2027-01-02 08:50:11][cublasLt][1][Trace][{0}] A=0X100 Adesc=[{1}] B=0X200 Bdesc=[{1}] "
      "C=0X300 Cdesc=[{1}] D=0X300 Ddesc=[{1}] computeDesc=[computeType=COMPUTE_32F{2}] "
      "workSpace=0X0 workSpaceSizeInBytes=33554432 beta={3} outOfPlace=0 stream=0X0\n",
      function, matrix, operation, beta);
}

std::string imported(std::string_view text, size_t piece = std::string::npos) {
  Logs logs;
  LogReader reader(logs);
  for (; !text.empty(); text.remove_prefix(std::min(piece, text.size()))) {
    reader.read(text.substr(0, piece));
  }
  reader.end();
  return std::move(logs).join().file().text;
}

TEST(Logs, AHandleKeepsItsWorkspaceUntilItsStreamIsSet) {
  const auto gemm = record("cublasSgemm_v2", kGemm);
  const auto elsewhere = record("cublasSgemm_v2", kGemm, "CUBLAS_DEFAULT_MATH", 2);
  EXPECT_THAT(imported(record("cublasSetWorkspace_v2", "workspaceSizeInBytes=4096") + gemm +
                       elsewhere + record("cublasSetStream_v2", "streamId=0") + gemm),
              EndsWith("sgemm/NN/8x8x8 2\nsgemm/NN/8x8x8/workspace:4096 1\n"));
}

TEST(Logs, MathModeAndAlignmentAreCarriedOver) {
  const auto* const tf32 = "CUBLAS_TF32_TENSOR_OP_MATH";
  EXPECT_THAT(imported(record("cublasSgemm_v2_64", kGemm + " A=0x0x7f10) B=0x0x7f08)", tf32) +
                       record("cublasDgemm_v2", kGemm, tf32) +
                       record("cublasHgemm", kGemm, "CUBLAS_PEDANTIC_MATH")),
              AllOf(HasSubstr("1 call: cublasHgemm without the math mode CUBLAS_PEDANTIC_MATH"),
                    EndsWith("dgemm/NN/8x8x8 1\ngemmex/NN/8x8x8/compute:f16/type:f16 1\n"
                             "sgemm/NN/8x8x8/align:8/compute:tf32 1\n")));
}

TEST(Logs, BatchesKeepTheirKindAndStrides) {
  EXPECT_THAT(
      imported(
          record("cublasSgemmBatched", kGemm + " batchCount=3") +
          record("cublasSgemmStridedBatched",
                 kGemm + " strideA=0 strideB=64 strideC=80 batchCount=3") +
          record("cublasDgemvStridedBatched",
                 "trans=CUBLAS_OP_N(0) m=4 n=2 lda=4 strideA=8 stridex=2 stridey=6 batchCount=3") +
          record("cublasDtrsmBatched",
                 "side=CUBLAS_SIDE_RIGHT(1) uplo=CUBLAS_FILL_MODE_LOWER(0) trans=CUBLAS_OP_N(0) "
                 "diag=CUBLAS_DIAG_UNIT(1) m=4 n=2 lda=2 ldb=6 batchCount=3")),
      EndsWith("dgemv/N/4x2/batch:3/stridec:6 1\ndtrsm/RLNU/4x2/batch:3/batching:pointers/ldb:6 1\n"
               "sgemm/NN/8x8x8/batch:3/batching:pointers 1\n"
               "sgemm/NN/8x8x8/batch:3/stridea:0/stridec:80 1\n"));
}

TEST(Logs, AClassicCallTakesItsBetaFromItsInnerCall) {
  std::string text;
  for (const auto* beta : {"0", "1", "1", "?"}) {
    text += record("cublasSgemm_v2", kGemm) + lt_line("cublasLtSSSMatmul", "", beta);
  }
  EXPECT_EQ(
      imported(text),
      "# cublas: 13.1.0.3\nsgemm/NN/8x8x8/beta:1 2\nsgemm/NN/8x8x8 1\nsgemm/NN/8x8x8/beta:2 1\n");
}

TEST(Logs, InnerCallsStandInWhereThereIsNoClassicLog) {
  EXPECT_THAT(imported(lt_line("cublasLtSSSMatmul", "")),
              AllOf(HasSubstr("# Approximated, 1 call"), EndsWith("\nsgemm/NN/8x8x8 1\n")));
}

TEST(Logs, MatmulKeepsItsOptions) {
  EXPECT_EQ(imported(lt_line("cublasLtMatmul", "_FAST_TF32 transb=OP_T epilogue=EPILOGUE_RELU", "1",
                             "type=R_32F rows=8 cols=8 ld=8 order=ORDER_ROW")),
            "matmul/NT/8x8x8/beta:1/compute:tf32/epilogue:relu/order:row/type:f32 1\n");
  EXPECT_THAT(imported(lt_line("cublasLtMatmul",
                               " amaxDPointer=0x1 aScalePointer=0x1 fastAccumulationFlag=1 "
                               "aScaleMode=OUTER_VEC_32F bScaleMode=OUTER_VEC_32F",
                               "0", "type=R_8F_E4M3 rows=8 cols=8 ld=8")),
              AllOf(HasSubstr("without its amaxDPointer"),
                    EndsWith("8x8x8/fastaccum:1/out:e4m3/scale:vector/type:e4m3 1\n")));
}

TEST(Logs, AnOutputThatOverlapsAnInputIsWarnedOf) {
  const auto in_place = record("cublasDgemm_v2", kGemm + " A=0x1000 B=0x2000 C=0x1000");
  EXPECT_THAT(
      imported(in_place + in_place),
      AllOf(HasSubstr("# Warning, 2 calls: the output of dgemm/NN/8x8x8 overlaps its input A"),
            HasSubstr("/alias:a\n"), EndsWith("\ndgemm/NN/8x8x8 2\n")));
  EXPECT_THAT(imported(record("cublasSgemmBatched",
                              kGemm + " Aarray=0x100 Barray=0x200 Carray=0x200 batchCount=3")),
              HasSubstr("input B"));
  EXPECT_THAT(imported(lt_line("cublasLtMatmul", "", "1", "type=R_64F rows=8 cols=8 ld=8")),
              AllOf(HasSubstr("input B"), Not(HasSubstr("input A")), Not(HasSubstr("alias:"))));
}

TEST(Logs, WhatIsInPlaceByDesignIsNoOverlap) {
  const std::string solve =
      "side=CUBLAS_SIDE_LEFT(0) uplo=CUBLAS_FILL_MODE_LOWER(0) trans=CUBLAS_OP_N(0) "
      "diag=CUBLAS_DIAG_UNIT(1) m=4 n=2 lda=4 ldb=4 A=0x1000 B=";
  // A matrix's first row, as a vector, and the rows below it.
  const std::string row =
      "trans=CUBLAS_OP_T(1) m=7 n=8 lda=8 A=0x1004 x=0x2000 incx=1 y=0x1000 incy=";
  EXPECT_THAT(imported(record("cublasStrsm_v2", solve + "0x1040") +
                       record("cublasSgemv_v2", row + "8") + lt_line("cublasLtMatmul", "", "1")),
              Not(HasSubstr("Warning")));
  EXPECT_THAT(imported(record("cublasStrsm_v2", solve + "0x103c")), HasSubstr("input A"));
  EXPECT_THAT(imported(record("cublasSgemv_v2", row + "1")), HasSubstr("input A"));
}

TEST(Logs, WhatNoCaseHasIsListedWithItsCount) {
  const auto dot = record("cublasSdot_v2", "n=8");
  EXPECT_THAT(imported(dot + dot + lt_line("cublasLtMatmul", " epilogue=EPILOGUE_DGELU") +
                       lt_line("cublasLtMatmul", "", "0", "type=R_32F rows=8 cols=8 ld=4")),
              AllOf(HasSubstr("# Left out, 2 calls: cublasSdot_v2"),
                    HasSubstr("# Left out, 1 call: cublasLtMatmul with EPILOGUE_DGELU"),
                    HasSubstr("lda must be at least 8")));
}

TEST(Logs, ARecordThatIsCutOffGivesNoOtherCase) {
  for (const auto& whole : {record("cublasSgemm_v2", kGemm), lt_line("cublasLtMatmul", "")}) {
    const std::string text = imported(whole);
    const auto row = text.substr(text.rfind('\n', text.size() - 2) + 1);
    for (size_t size = 80; size < whole.size(); ++size) {
      EXPECT_THAT(imported(whole.substr(0, size)),
                  testing::AnyOf(EndsWith(row), HasSubstr("cut off")));
    }
  }
}

TEST(Logs, PiecesPrefixesAndOtherOutputChangeNothing) {
  const auto log = gunzip(read_file(PROJECT_DIR "/tests/logs/pytorch-cublas.log.gz"), 1 << 20) +
                   gunzip(read_file(PROJECT_DIR "/tests/logs/pytorch-cublaslt.log.gz"), 1 << 20);
  std::string noisy;
  for (const auto line : split(log, '\n')) {
    noisy += fmt::format("[rank0]: {}\r\nloss=0.5\n", line);
  }
  EXPECT_EQ(imported(noisy, 37), imported(log));
}

}  // namespace
}  // namespace blaswatch
