#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/case.h"

// New cases from old ones. Each gives a canonical name, or nothing if no such case can be.
namespace blaswatch {

std::optional<std::string> if_a_case(const std::string& name);

// With one option set, or with an empty value left out.
std::optional<std::string> with_option(const std::string& name, std::string_view option,
                                       std::string_view value);

// Changes its mode or sizes, and packs the operands named in `repacked` anew.
std::optional<std::string> reshaped(const std::string& name,
                                    const std::function<void(Case&)>& change,
                                    std::string_view repacked = "abc");

// With every size rounded up to a multiple.
std::optional<std::string> padded(const std::string& name, std::int64_t multiple);

}  // namespace blaswatch
