#include "collector/node.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <map>

#include "collector/interrupt.h"
#include "collector/library_choice.h"
#include "collector/worker.h"
#include "core/environment.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

// Only a device that works can say how many there are. After so many that do not, none will.
constexpr size_t kMostDeadDevices = 8;

WorkerMessage greeting_of(const std::string& library, int device) {
  try {
    return Worker(library, device).greeting();
  } catch (const Error& problem) {
    return {.event = WorkerMessage::Event::refused, .reason = problem.what()};
  }
}

bool works(const WorkerMessage& greeting) { return greeting.event == WorkerMessage::Event::ready; }

// CUDA leaves out a card that the driver has lost, and all after it in the list, without a word.
// Of MIG instances it may show just one by design.
size_t gpus_allotted() {
  const std::string list = environment_value("CUDA_VISIBLE_DEVICES");
  if (list.find("MIG-") != std::string::npos) {
    return 0;
  }
  const auto names = split(list, ',');
  const auto ends_list = [](auto name) { return trim(name).empty() || trim(name)[0] == '-'; };
  return std::ranges::find_if(names, ends_list) - names.begin();
}

}  // namespace

Node survey_node(const MeasurementPlan& plan) {
  // A user's program may bring its own library, but our worker needs one too.
  const std::string library = plan.libraries[0].empty() ? choose_library("") : plan.libraries[0];
  const InterruptWatch watch;
  std::vector<WorkerMessage> greetings;
  while (greetings.empty() || !works(greetings.back())) {
    if (greetings.size() == kMostDeadDevices) {
      throw Error("{}", greetings.front().reason);
    }
    greetings.push_back(greeting_of(library, static_cast<int>(greetings.size())));
  }
  const bool on_gpu = value_of(greetings.back().context, key::kTimer) != "wall";
  std::vector<std::future<WorkerMessage>> others;
  for (int device = static_cast<int>(greetings.size()); device < greetings.back().devices;
       ++device) {
    others.push_back(std::async(std::launch::async, greeting_of, library, device));
  }
  for (auto& other : others) {
    greetings.push_back(other.get());
  }

  Node node;
  std::map<std::string_view, size_t> places;
  for (int device = 0; device < std::ssize(greetings); ++device) {
    const WorkerMessage& greeting = greetings[device];
    if (!works(greeting)) {
      node.errors.push_back(fmt::format("device {}: {}", device, greeting.reason));
      continue;
    }
    const auto place = places.try_emplace(value_of(greeting.context, key::kGpu), places.size());
    node.models.resize(places.size());
    node.models[place.first->second].push_back(device);
  }
  if (on_gpu && gpus_allotted() > greetings.size()) {
    node.errors.push_back(
        fmt::format("CUDA_VISIBLE_DEVICES names {} GPUs, but the driver has {}: check nvidia-smi",
                    gpus_allotted(), greetings.size()));
  }
  return node;
}

}  // namespace blaswatch
