#pragma once

#include <string>

#include "core/report.h"

namespace blaswatch::probe {

// Its model and its id.
Context device_context(int device);
std::string pci_bus_id(int device);

}  // namespace blaswatch::probe
