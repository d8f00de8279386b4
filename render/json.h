#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analysis/comparison.h"
#include "analysis/fleet.h"
#include "analysis/upgrade.h"

namespace blaswatch {

std::string format_json(const Comparison& comparison);
std::string format_json(const UpgradeAnswer& answer);
std::string format_json(std::span<const Comparison> comparisons);
std::string format_json(const Report& report);
std::string format_json(std::span<const Report> reports);
std::string format_json(const std::vector<GpuFleet>& fleet);  // {"gpus": [{"gpu", "cards"}]}
// [{"name", "grid", "block", "shared_bytes", "family", "summary", ...}], as in a comparison, and
// with each kernel's "identity", which a rename leaves alone.
std::string format_json(const Kernels& kernels);

// Read a server's answer back, so that it prints in any format. Both throw Error.
Comparison parse_comparison(std::string_view text);
UpgradeAnswer parse_upgrade_answer(std::string_view text);

// Whatever format_json() wrote, but for one report. Empty for any other text.
using SavedAnswer =
    std::variant<Comparison, UpgradeAnswer, std::vector<Comparison>, std::vector<Report>>;
std::optional<SavedAnswer> parse_saved_answer(std::string_view text);

}  // namespace blaswatch
