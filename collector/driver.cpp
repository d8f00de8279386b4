#include "collector/driver.h"

#include <dlfcn.h>

namespace blaswatch {

int driver_cuda_major() {
  void* const driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
  void* const get_version = driver == nullptr ? nullptr : dlsym(driver, "cuDriverGetVersion");
  int version = 0;  // 13000 is CUDA 13.0
  if (get_version != nullptr) {
    reinterpret_cast<int (*)(int*)>(get_version)(&version);  // it needs no cuInit, and opens no GPU
  }
  return version / 1000;
}

}  // namespace blaswatch
