// OpenBLAS with faults in its sgemm. FAULTY_BLAS says which, and for what k: "wrong:65 slow:128".
#include <dlfcn.h>
#include <sys/stat.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

namespace {

bool has_fault(const std::string& fault, int k) {
  const char* const faults = std::getenv("FAULTY_BLAS");  // NOLINT(concurrency-mt-unsafe)
  const std::string words = std::string(" ") + (faults == nullptr ? "" : faults) + " ";
  return words.find(" " + fault + ":" + std::to_string(k) + " ") != std::string::npos;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): Fortran's name
extern "C" void sgemm_(const char* transa, const char* transb, const int* m, const int* n,
                       const int* k, const float* alpha, const float* a, const int* lda,
                       const float* b, const int* ldb, const float* beta, float* c,
                       const int* ldc) {
  using Clock = std::chrono::steady_clock;
  static auto* const real = reinterpret_cast<decltype(&sgemm_)>(dlsym(RTLD_NEXT, "sgemm_"));
  // One call spoils the process for the calls whose k is one more.
  static std::atomic<int> spoilt_k = 0;
  if (has_fault("spoil", *k)) {
    spoilt_k = *k + 1;
  }
  if (has_fault("crash", *k) || *k == spoilt_k) {
    static_cast<void>(std::signal(SIGSEGV, SIG_DFL));  // not a sanitizer's handler
    static_cast<void>(std::raise(SIGSEGV));
  }
  // A stall happens once for each working folder.
  if (has_fault("hang", *k) || (has_fault("stall", *k) && mkdir("stalled", 0700) == 0)) {
    std::this_thread::sleep_for(std::chrono::hours(1));
  }
  if (has_fault("chatty", *k)) {
    std::puts("a library's own output");
    static_cast<void>(std::fflush(stdout));
  }
  const int terms = has_fault("wrong", *k) ? *k - 1 : *k;  // too little for a tolerance to see
  const float unread = c[0];
  const auto start = Clock::now();
  real(transa, transb, m, n, &terms, alpha, a, lda, b, ldb, beta, c, ldc);
  if (has_fault("corner", *k)) {
    c[(static_cast<long>(*n - 1) * *ldc) + *m - 1] += 1;
  }
  if (has_fault("stray", *k)) {
    c[(static_cast<long>(*n - 1) * *ldc) + *m] = 0;
  }
  if (has_fault("reads", *k)) {
    c[0] += *beta * unread;
  }
  if (has_fault("slow", *k)) {  // twenty times as long
    const auto end = start + 20 * (Clock::now() - start);
    while (Clock::now() < end) {
    }
  }
}
