#pragma once

#include <filesystem>
#include <span>

#include "core/report.h"

namespace blaswatch {

// Throws an Error if reports could not be saved at `out`, before the time is spent measuring them.
// For several `reports` it is a folder, unless it is named as a file.
void require_writable(const std::filesystem::path& out, size_t reports);

// In the folder `out`, each report is named after its library and shard. Where `out` is a file, one
// report goes there, and of several each has its name put before the ending .json or .json.gz.
void save_reports(const std::filesystem::path& out, std::span<const Report> reports);

}  // namespace blaswatch
