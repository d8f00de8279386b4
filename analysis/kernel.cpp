#include "analysis/kernel.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <unordered_map>

#include "core/kernel_resources.h"

namespace blaswatch {
namespace {

// Some 8,000 labels: several releases of the largest suite. Decoded, they take five times this.
constexpr size_t kMostLabelBytes = 2 << 20;
constexpr size_t kBytesPerEntry = 100;

// Lower for a family that does more of a call's work.
std::ptrdiff_t rank_of(const Kernel& kernel) {
  constexpr std::array<std::string_view, 8> kProducts{"nvjet",  "xmma",  "cutlass", "ampere",
                                                      "turing", "volta", "magma",   "gemv"};
  const std::string& family = kernel.traits.family;
  constexpr std::array<std::string_view, 3> kPhases{"cudss::factorize", "cudss::fwd_",
                                                    "cudss::nnz_per_col"};
  if (std::ranges::any_of(kPhases, [&](auto start) { return family.starts_with(start); })) {
    return -1;
  }
  const bool helper = !kernel.launch.is_kernel() || family == "split-k" || family == "scal_kernel";
  return (std::ranges::find(kProducts, family) - kProducts.begin()) + (helper ? 1 : 0);
}

// `key` is the result's label, with any resources.
std::shared_ptr<const Kernels> remembered(const std::string& key, const std::string& label,
                                          const Result& result) {
  static std::mutex mutex;
  static std::unordered_map<std::string, std::shared_ptr<const Kernels>> known;
  static size_t bytes = 0;  // added since the last sweep
  static size_t bytes_kept = 0;

  const std::scoped_lock lock(mutex);
  if (const auto found = known.find(key); found != known.end()) {
    return found->second;
  }
  auto kernels = std::make_shared<Kernels>();
  const auto launches = parse_launches(label);
  for (const Launch& launch : launches) {
    Kernel kernel{.launch = launch, .traits = decode_kernel(launch.name)};
    if (const auto resources = resources_of(result, launches, kernels->size())) {
      kernel.registers = resources->registers;
      kernel.occupancy = resources->occupancy;
    }
    kernels->push_back(std::move(kernel));
  }
  // What an answer still holds costs little to keep, and it will ask for that again.
  if (bytes > std::max(kMostLabelBytes, bytes_kept)) {
    std::erase_if(known, [](const auto& entry) { return entry.second.use_count() == 1; });
    bytes = bytes_kept = 0;
    for (const auto& entry : known) {
      bytes_kept += entry.first.size() + kBytesPerEntry;
    }
  }
  bytes += key.size() + kBytesPerEntry;
  return known[key] = std::move(kernels);
}

}  // namespace

std::shared_ptr<const Kernels> kernels_of(const std::string& label) {
  return remembered(label, label, {});
}

std::shared_ptr<const Kernels> kernels_of(const Result& result) {
  std::string key;
  if (!result.rounds.empty()) {
    for (const auto& [name, value] : result.rounds.front().counters) {
      if (is_resource_counter(name)) {
        const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
        key.append(name).append(1, '=').append(bytes.data(), bytes.size());
      }
    }
  }
  return key.empty() ? kernels_of(result.label)
                     : remembered(key.append(1, '\n').append(result.label), result.label, result);
}

const Kernel* main_kernel(const Kernels& kernels) {
  const auto main = std::ranges::min_element(kernels, {}, [](const Kernel& kernel) {
    return std::pair(rank_of(kernel), std::string_view(kernel.traits.family));
  });
  return main == kernels.end() ? nullptr : &*main;
}

std::string_view main_family(const Kernels& kernels) {
  const Kernel* const main = main_kernel(kernels);
  return main == nullptr ? std::string_view() : main->traits.family;
}

}  // namespace blaswatch
