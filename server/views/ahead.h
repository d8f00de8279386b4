#pragma once

#include <functional>
#include <stop_token>
#include <thread>

#include "server/app.h"

namespace blaswatch {

using Preparation = std::function<void(const std::stop_token&)>;

// Runs `work` once. What it throws is only logged: the request for that answer meets it again.
std::jthread in_background(Preparation work);

// Runs `work` in the background when serving begins, and again whenever writes have paused.
// What it gives asks for another run, as a write does.
std::function<void()> work_ahead(App& app, Preparation work);

}  // namespace blaswatch
