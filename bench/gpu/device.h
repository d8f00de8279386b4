#pragma once

#include <string>

#include "bench/blas_library.h"

namespace blaswatch::bench {

struct Device {
  Context context;  // its model, its id, and the variables that change what it runs
  std::string pci_bus_id;
  int visible = 1;            // how many GPUs there are to choose from
  bool is_exclusive = false;  // it takes one process at a time
  std::int64_t free_bytes = 0;
};

// Makes a GPU this process's own. Throws an Error that names what is missing: a driver, one new
// enough for the library, or the GPU.
Device select_device(const BlasLibrary& library, int index);

}  // namespace blaswatch::bench
