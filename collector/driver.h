#pragma once

namespace blaswatch {

// The newest major release of CUDA that this machine's driver runs, or 0 if there is no driver.
int driver_cuda_major();

}  // namespace blaswatch
