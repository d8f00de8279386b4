#include "bench/probe/cuda/device_context.h"

#include <fmt/ranges.h>

#include <array>
#include <span>

#include "bench/probe/cuda/cuda_call.h"

namespace blaswatch::probe {
namespace {

// As nvidia-smi -L prints it.
std::string format_uuid(const cudaUUID_t& uuid) {
  const auto bytes = std::as_bytes(std::span(uuid.bytes));
  const auto hex = [&](size_t at, size_t count) { return fmt::join(bytes.subspan(at, count), ""); };
  return fmt::format("GPU-{:02x}-{:02x}-{:02x}-{:02x}-{:02x}", hex(0, 4), hex(4, 2), hex(6, 2),
                     hex(8, 2), hex(10, 6));
}

}  // namespace

Context device_context(int device) {
  cudaDeviceProp properties{};
  BLASWATCH_CUDA_CALL(cudaGetDeviceProperties(&properties, device));
  return {{key::kGpu, properties.name}, {key::kGpuId, format_uuid(properties.uuid)}};
}

std::string pci_bus_id(int device) {
  std::array<char, 32> bus_id{};
  BLASWATCH_CUDA_CALL(cudaDeviceGetPCIBusId(bus_id.data(), bus_id.size(), device));
  return bus_id.data();
}

}  // namespace blaswatch::probe
