#include "analysis/kernel_change.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

#include "analysis/wording.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using KernelList = std::vector<const Kernel*>;

const std::string& identity_of(const Kernel* kernel) { return kernel->traits.identity; }

auto launch_of(const Kernel* kernel) {
  return std::tie(kernel->traits.identity, kernel->launch.grid, kernel->launch.block,
                  kernel->launch.shared_bytes);
}

KernelList sorted(const Kernels& kernels) {
  KernelList list;
  for (const Kernel& kernel : kernels) {
    list.push_back(&kernel);
  }
  std::ranges::sort(list, {}, launch_of);
  return list;
}

// The kernels of `list` that `other` never launches. Both are sorted.
KernelList absent_from(const KernelList& other, KernelList list) {
  std::erase_if(list, [&](const Kernel* kernel) {
    return !kernel->launch.is_kernel() ||
           std::ranges::binary_search(other, identity_of(kernel), {}, identity_of);
  });
  return list;
}

// One kernel in full; several by their families.
std::string describe(const KernelList& list) {
  if (list.size() == 1) {
    return list.front()->traits.summary;
  }
  std::set<std::string_view> families;
  for (const Kernel* kernel : list) {
    families.insert(kernel->traits.family);
  }
  return fmt::format("{} launches of {}", list.size(), list_some(families));
}

// The words of one kernel's name that the other's lacks.
std::string own_words(const Kernel* kernel, const Kernel* other) {
  auto words = split(identity_of(kernel), '_');
  const auto others = split(identity_of(other), '_');
  const std::set shared(others.begin(), others.end());
  std::erase_if(words, [&](std::string_view word) { return shared.contains(word); });
  return words.empty() ? "plain" : fmt::to_string(fmt::join(words, "_"));
}

std::string describe_swap(const KernelList& gone, const KernelList& come) {
  if (gone.empty() || come.empty()) {
    return gone.empty() ? "adds " + describe(come) : "drops " + describe(gone);
  }
  const auto shape_of = [](const KernelList& list) {
    const KernelTraits& traits = list.front()->traits;
    return std::tie(traits.family, traits.tile, traits.stages, traits.alignment,
                    traits.tensor_cores);
  };
  if (gone.size() != come.size() || shape_of(gone) != shape_of(come)) {
    return fmt::format("{} becomes {}", describe(gone), describe(come));
  }
  return fmt::format("{}: variant {} becomes {}", describe(come),
                     own_words(gone.front(), come.front()), own_words(come.front(), gone.front()));
}

std::string describe_geometry(const Kernel& base, const Kernel& next) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view what, const auto& from, const auto& to) {
    if (from != to) {
      parts.push_back(
          fmt::format("{} {} becomes {}", what, fmt::join(from, "x"), fmt::join(to, "x")));
    }
  };
  add("grid", base.launch.grid, next.launch.grid);
  add("block", base.launch.block, next.launch.block);
  add("shared bytes", std::array{base.launch.shared_bytes}, std::array{next.launch.shared_bytes});
  return fmt::format("{}: {}", next.traits.summary, fmt::join(parts, ", "));
}

std::string describe_resources(const Kernel& base, const Kernel& next) {
  std::vector<std::string> parts;
  if (base.registers && next.registers && base.occupancy && next.occupancy) {
    const auto add = [&](std::string_view what, const auto& from, const auto& to) {
      if (from != to) {
        parts.push_back(fmt::format("{} {} to {}", what, from, to));
      }
    };
    add("registers", *base.registers, *next.registers);
    if (identity_of(&base) != identity_of(&next)) {  // else describe_geometry() tells
      add("shared bytes", base.launch.shared_bytes, next.launch.shared_bytes);
    }
    add("occupancy", format_share(*base.occupancy), format_share(*next.occupancy));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

KernelChange kernel_change(const Kernels& base, const Kernels& next) {
  if (base.empty() || next.empty()) {
    return KernelChange::unknown;
  }
  if (&base == &next) {
    return KernelChange::none;
  }
  const KernelList before = sorted(base);
  const KernelList after = sorted(next);
  if (std::ranges::equal(before, after, {}, launch_of, launch_of)) {
    return KernelChange::none;
  }
  return absent_from(after, before).empty() && absent_from(before, after).empty()
             ? KernelChange::launch
             : KernelChange::kernel;
}

std::string describe_kernel_change(const Kernels& base, const Kernels& next) {
  const KernelChange change = kernel_change(base, next);
  if (change == KernelChange::unknown || change == KernelChange::none) {
    return {};
  }
  const KernelList before = sorted(base);
  const KernelList after = sorted(next);
  if (change == KernelChange::kernel) {
    return describe_swap(absent_from(after, before), absent_from(before, after));
  }
  const auto [was, is] = std::ranges::mismatch(before, after, {}, launch_of, launch_of);
  if (before.size() != after.size() || identity_of(*was) != identity_of(*is)) {
    return fmt::format("the same kernels, in {} launches rather than {}", after.size(),
                       before.size());
  }
  return describe_geometry(**was, **is);
}

std::string describe_resource_change(const Kernels& base, const Kernels& next) {
  if (base.empty() || next.empty()) {
    return {};
  }
  if (kernel_change(base, next) != KernelChange::none) {
    return describe_resources(*main_kernel(base), *main_kernel(next));
  }
  const KernelList before = sorted(base);
  const KernelList after = sorted(next);
  for (size_t place = 0; place < before.size(); ++place) {
    if (auto change = describe_resources(*before[place], *after[place]); !change.empty()) {
      return before.size() == 1 ? change : after[place]->traits.family + ' ' + change;
    }
  }
  return {};
}

}  // namespace blaswatch
