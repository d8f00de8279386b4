#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/places.h"

// What sets the places where a case fails apart from those where it works.
namespace blaswatch {

// A set of these bits.
using Factors = unsigned;
namespace factor {
inline constexpr Factors kRelease = 1;
inline constexpr Factors kGpu = 2;
inline constexpr Factors kDriver = 4;
inline constexpr Factors kMachine = 8;
inline constexpr Factors kAll = 15;
}  // namespace factor

using Places = std::vector<const Place*>;

// The simplest sets of factors in which no place of `failing` is like one of `working`. If there
// are several, the runs cannot tell them apart.
std::vector<Factors> factors_between(const Places& failing, const Places& working);

// How many different values the places have of these factors.
size_t count_kinds(const Places& places, Factors factors);

std::string name_factors(Factors factors);   // "release+gpu"
std::string spell_factors(Factors factors);  // "the release and the GPU model together"
// "with cuBLAS 12.8.4.1 on NVIDIA H200, with cuBLAS 13.1.0.3 on NVIDIA H200"
std::string spell_places(const Places& places, Factors factors);

}  // namespace blaswatch
