#pragma once

#include <optional>

#include "bench/backend.h"

namespace blaswatch::bench {

// Gives the way to make a case's call.
using Prepare = std::function<Call(const Case&)>;

// Calls the library on operands whose result is known, and gives a `wrong` failure if any element
// differs. Trusts nothing that the library computes.
std::optional<Failure> check_result(Backend& backend, const Case& call);
// The same for something other than the library.
std::optional<Failure> check_result(Backend& backend, Case call, const Prepare& prepare);

}  // namespace blaswatch::bench
