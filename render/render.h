#pragma once

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "analysis/comparison.h"
#include "analysis/upgrade.h"

namespace blaswatch {

enum class Format : std::uint8_t { text, json, markdown, junit, csv };

Format parse_format(std::string_view name);  // throws Error
std::string_view media_type_of(Format format);

// Whether `stream` is a terminal, and NO_COLOR is not set.
bool wants_colour(std::FILE* stream);

// Each ends in a newline. Only text has colour.
std::string render(const Comparison& comparison, Format format, bool colour = false);
std::string render(const UpgradeAnswer& answer, Format format, bool colour = false);

// Several libraries, each against the first. JSON is {"verdict", "comparisons": [...]}.
std::string render(std::span<const Comparison> comparisons, Format format, bool colour = false);
// One run alone. JSON is the report's file, with the fields of its review too.
std::string render(const Report& report, Format format, bool colour = false);
// Runs that are not compared, as of several GPU models. JSON is {"verdict", "reports": [...]}.
std::string render(std::span<const Report> reports, Format format, bool colour = false);

}  // namespace blaswatch
