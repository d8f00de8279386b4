#include "analysis/cause.h"

#include <fmt/ranges.h>

#include <cmath>
#include <optional>

#include "analysis/kernel_change.h"
#include "analysis/load_change.h"
#include "analysis/release.h"
#include "analysis/run.h"
#include "analysis/summary.h"
#include "analysis/sustained.h"
#include "analysis/wording.h"
#include "core/program_digest.h"
#include "core/sparse/cudss_release.h"
#include "core/text.h"

namespace blaswatch {
namespace {

constexpr std::array kSettingKeys{"power_limit_w", "max_sm_mhz", "mig", "cuda_environment"};
constexpr double kClockJitter = 0.02;  // readings of a steady clock differ by up to this

// A run that does not say is no evidence of a change.
bool differs(const Context& base, const Context& next, std::string_view name) {
  const auto from = value_of(base, name);
  const auto to = value_of(next, name);
  const auto is_same_version = [&] {
    return Version::parse(from) && Version::parse(from) == Version::parse(to);
  };
  return !from.empty() && !to.empty() && from != to && !is_same_version();
}

std::string became(const Context& base, const Context& next, std::string_view what,
                   std::string_view name) {
  return fmt::format("{} {} becomes {}", what, value_of(base, name), value_of(next, name));
}

bool library_differs(const Context& base, const Context& next) {
  if (base.contains(key::kBlasVersion) && next.contains(key::kBlasVersion)) {
    // Paths differ from host to host for one and the same library.
    return differs(base, next, key::kBlasLibrary) || differs(base, next, key::kBlasVersion) ||
           differs(base, next, key::kCublasVersion) ||
           (card_of(base) == card_of(next) && differs(base, next, key::kBlasPath));
  }
  return differs(base, next, key::kBlasLibrary) || differs(base, next, key::kCudaVersion);
}

bool shared_its_gpu(const Context& context) {
  return to_number<int>(value_of(context, key::kOtherGpuProcesses)) > 0;
}

// A container's host name changes with every job, so the card's id has the last word.
std::string_view machine_key(const Context& base, const Context& next) {
  return base.contains(key::kGpuId) && next.contains(key::kGpuId) ? key::kGpuId : key::kHostName;
}

// What differs but the library, as explanations.
std::vector<Explanation> other_suspects(const Context& base, const Context& next) {
  std::vector<Explanation> suspects;
  if (differs(base, next, key::kDriverVersion)) {
    suspects.push_back({Cause::driver, became(base, next, "driver", key::kDriverVersion)});
  }
  // Side by side, another process hinders both alike.
  if ((shared_its_gpu(base) || shared_its_gpu(next)) && !same_session(base, next)) {
    suspects.push_back({Cause::machine, "another process used the GPU"});
  }
  if (const auto name = machine_key(base, next); differs(base, next, name)) {
    suspects.push_back(
        {Cause::machine, became(base, next, name == key::kGpuId ? "card" : "host", name)});
    return suspects;
  }
  for (const char* name : kSettingKeys) {
    if (differs(base, next, name)) {
      suspects.push_back({Cause::machine, became(base, next, name, name)});
      break;
    }
  }
  return suspects;
}

// The clock is the cause if it accounts for most of the change.
std::optional<Explanation> blame_clock(const Result& base, const Result& next) {
  const auto from = summarize(base);
  const auto to = summarize(next);
  if (base.failure || next.failure || !from || !to || !from->sm_mhz || !to->sm_mhz) {
    return std::nullopt;
  }
  const double sag = std::log(*from->sm_mhz / *to->sm_mhz);
  const double change = std::log(to->time_us / from->time_us);
  if (std::abs(sag) < kClockJitter || sag * change < change * change / 2) {
    return std::nullopt;
  }
  return Explanation{Cause::clock, fmt::format("the SM clock goes from {:.0f} to {:.0f} MHz",
                                               *from->sm_mhz, *to->sm_mhz)};
}

// Such as cuDSS's analysis. Then its kernels cannot account for much of a change.
bool is_mostly_host_work(const Result& result) {
  const auto busy = centre_of_counter(result, "gpu_busy_us");
  return busy && 2 * *busy < estimate_of(result, Metric::time).value_or(Estimate()).us;
}

std::optional<Explanation> blame_kernels(const Kernels& from, const Kernels& to, Metric metric) {
  const KernelChange change = kernel_change(from, to);
  const std::string resources = metric == Metric::time ? describe_resource_change(from, to) : "";
  if (change == KernelChange::kernel || change == KernelChange::launch) {
    return Explanation{
        change == KernelChange::kernel ? Cause::kernel : Cause::launch,
        describe_kernel_change(from, to) + (resources.empty() ? "" : "; " + resources)};
  }
  if (resources.empty()) {
    return std::nullopt;
  }
  return Explanation{Cause::build, "the same launches, compiled differently: " + resources};
}

// Of the library, the launches and the machine.
Explanation weigh_suspects(const Context& base_context, const Result& base,
                           const Context& next_context, const Result& next,
                           bool moved_with_the_rest, Metric metric) {
  const auto from = kernels_of(base);
  const auto to = kernels_of(next);
  const bool library = library_differs(base_context, next_context);
  const bool program = differs(base_context, next_context, kProgramDigest);
  auto suspects = other_suspects(base_context, next_context);

  if (library && suspects.empty() && is_mostly_host_work(base) && is_mostly_host_work(next)) {
    return {Cause::build, "another build of the library, which works mostly on the host here"};
  }
  // One library chooses other kernels on another machine, and that is the machine's doing. What
  // the host spends on every call alike is no doing of the kernels.
  const bool may_be_kernels = moved_with_the_rest ? suspects.empty() && metric == Metric::time
                                                  : suspects.empty() || library || program;
  if (auto kernels = may_be_kernels ? blame_kernels(*from, *to, metric) : std::nullopt) {
    return *kernels;
  }
  if (program && suspects.empty()) {
    return {Cause::build, library ? "another build of the program, and of the library"
                                  : "another build of the program"};
  }
  if (library && suspects.empty()) {
    return {Cause::build, kernel_change(*from, *to) == KernelChange::none
                              ? "the same launches, from another build of the library"
                              : "another build of the library"};
  }
  if (suspects.empty()) {
    return {Cause::unknown,
            next_context.contains(key::kProgram)
                ? "nothing that the runs record has changed, though the program's code may have"
                : "nothing that the runs record has changed"};
  }
  if (!library && !program && suspects.size() == 1) {
    return suspects.front();
  }
  std::vector<std::string> changes(library ? 1 : 0, "the library changes");
  if (program) {
    changes.emplace_back("the program changes");
  }
  for (const Explanation& suspect : suspects) {
    changes.push_back(suspect.detail);
  }
  return {Cause::unknown, fmt::format("{}: measure on one machine to tell which matters",
                                      fmt::join(changes, " and "))};
}

Explanation find_cause(const Context& base_context, const Result& base, const Context& next_context,
                       const Result& next, bool moved_with_the_rest, Metric metric) {
  if (differs(base_context, next_context, key::kGpu)) {
    return metric == Metric::time
               ? Explanation{Cause::gpu, became(base_context, next_context, "GPU", key::kGpu)}
               : Explanation{Cause::machine, "another host, with another GPU"};
  }
  Explanation found =
      weigh_suspects(base_context, base, next_context, next, moved_with_the_rest, metric);
  if (metric != Metric::time) {
    return found;
  }
  if (const auto load = load_change(base, next, same_session(base_context, next_context))) {
    return load->is_cards_doing ? Explanation{Cause::clock, load->detail}
                                : Explanation{found.cause, found.detail + "; " + load->detail};
  }
  // Under load, a change that shows at rest too is not the clock's.
  return sustained_of(next) ? found : blame_clock(base, next).value_or(found);
}

}  // namespace

Explanation explain(const Context& base_context, const Result& base, const Context& next_context,
                    const Result& next, bool moved_with_the_rest, Metric metric) {
  Explanation found =
      find_cause(base_context, base, next_context, next, moved_with_the_rest, metric);
  const auto operation = std::string_view(next.name).substr(0, next.name.find('/'));
  found.group = name_of(found.cause);
  if (const auto& failure = next.failure ? next.failure : base.failure) {
    // One fault shows whichever kernel a case had before.
    found.group = fmt::format("{} {}", failure->kind_name(), operation);
  } else if (metric != Metric::time) {
    const auto time_of = [&](const Result& result) {
      return format_time(estimate_of(result, metric).value_or(Estimate()).us);
    };
    found.detail = fmt::format("{} becomes {}: {}", time_of(base), time_of(next), found.detail);
  } else if (found.cause == Cause::kernel || found.cause == Cause::launch ||
             (found.cause == Cause::build && !kernels_of(next)->empty())) {
    found.group += fmt::format(" {} {} {}", operation, main_family(*kernels_of(base)),
                               main_family(*kernels_of(next)));
  }
  return found;
}

std::vector<ContextChange> context_changes(const Context& base, const Context& next) {
  std::vector<ContextChange> changes;
  const auto add = [&](const char* name) {
    if (differs(base, next, name)) {
      changes.push_back({.key = name,
                         .base = std::string(value_of(base, name)),
                         .next = std::string(value_of(next, name))});
    }
  };
  for (const char* name : {key::kBlasLibrary, key::kBlasVersion, key::kCudaVersion,
                           key::kCublasVersion, key::kBlasPath, key::kProgram, kProgramDigest,
                           key::kDriverVersion, key::kGpu, key::kGpuId, key::kHostName}) {
    add(name);
  }
  for (const char* name : kSettingKeys) {
    add(name);
  }
  return changes;
}

bool software_differs(const Context& base, const Context& next) {
  return library_differs(base, next) || differs(base, next, key::kDriverVersion);
}

bool card_confounds(const Context& base, const Context& next) {
  return differs(base, next, key::kGpuId) && !differs(base, next, key::kGpu) &&
         software_differs(base, next);
}

bool host_confounds(const Context& base, const Context& next) {
  return (differs(base, next, machine_key(base, next)) || differs(base, next, key::kGpu)) &&
         software_differs(base, next);
}

std::string describe_machine_change(const Context& base, const Context& next) {
  if (differs(base, next, key::kGpu)) {
    return library_differs(base, next) ? "The library changed as well as the GPU." : "";
  }
  std::vector<std::string> changes;
  for (const Explanation& suspect : other_suspects(base, next)) {
    changes.push_back(suspect.detail);
  }
  if (library_differs(base, next) && differs(base, next, kProgramDigest)) {
    changes.emplace_back("the program is another build");
  }
  if (changes.empty() || (changes.size() == 1 && !library_differs(base, next) &&
                          differs(base, next, key::kDriverVersion))) {
    return {};
  }
  return fmt::format(library_differs(base, next)
                         ? fmt::runtime("More than the library changed: {}.")
                         : fmt::runtime("The machine changed: {}."),
                     fmt::join(changes, ", and "));
}

std::vector<std::string> warnings_of(const Context& context) {
  std::vector<std::string> warnings;
  if (shared_its_gpu(context)) {
    warnings.emplace_back("Another process was on the GPU, so times may be too long.");
  }
  if (value_of(context, key::kInterrupted) == "true") {
    warnings.emplace_back("Measuring was interrupted, so cases or rounds are missing.");
  }
  return warnings;
}

}  // namespace blaswatch
