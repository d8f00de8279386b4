#pragma once

#include <filesystem>
#include <string>

namespace blaswatch {

// The context's key that tells one build of a user's program from another.
inline constexpr const char* kProgramDigest = "program_digest";

// Throws an Error if the file cannot be read.
std::string program_digest(const std::filesystem::path& executable);

}  // namespace blaswatch
