#include "core/worker_protocol.h"

#include <nlohmann/json.hpp>

namespace blaswatch {

using Event = WorkerMessage::Event;

// NOLINTBEGIN: the expansions are the library's code
NLOHMANN_JSON_SERIALIZE_ENUM(Event, {{Event::ready, "ready"},
                                     {Event::refused, "refused"},
                                     {Event::started, "started"},
                                     {Event::finished, "finished"},
                                     {Event::idle, "idle"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, name, check, time, naive, first_call, workload)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Round, time_us, host_us, samples, counters)
// NOLINTEND

namespace {

std::string as_line(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string format_tasks(std::span<const Task> tasks) { return as_line(tasks); }

std::vector<Task> parse_tasks(std::string_view line) { return nlohmann::json::parse(line); }

std::string format_message(const WorkerMessage& message) {
  const Result& result = message.result;
  return as_line({{"event", message.event},
                  {"reason", message.reason},
                  {"context", message.context},
                  {"devices", message.devices},
                  {"workers_at_once", message.workers_at_once},
                  {"free_bytes", message.free_bytes},
                  {"workers_on_host", message.workers_on_host},
                  {"launch_us", message.launch_us},
                  {"case", result.name},
                  {"rounds", result.rounds},
                  {"label", result.label},
                  {"failure", result.failure ? result.failure->message() : ""},
                  {"throttle_reasons", message.throttle_reasons},
                  {"gpu_processes", message.gpu_processes},
                  {"clock_wait_s", message.clock_wait_s}});
}

WorkerMessage parse_message(std::string_view line) {
  const auto json = nlohmann::json::parse(line);
  WorkerMessage message;
  json.at("event").get_to(message.event);
  json.at("reason").get_to(message.reason);
  json.at("context").get_to(message.context);
  json.at("devices").get_to(message.devices);
  json.at("workers_at_once").get_to(message.workers_at_once);
  json.at("free_bytes").get_to(message.free_bytes);
  json.at("workers_on_host").get_to(message.workers_on_host);
  json.at("launch_us").get_to(message.launch_us);
  json.at("case").get_to(message.result.name);
  json.at("rounds").get_to(message.result.rounds);
  json.at("label").get_to(message.result.label);
  if (const auto failure = json.at("failure").get<std::string>(); !failure.empty()) {
    message.result.failure = Failure::parse(failure);
  }
  json.at("throttle_reasons").get_to(message.throttle_reasons);
  json.at("gpu_processes").get_to(message.gpu_processes);
  json.at("clock_wait_s").get_to(message.clock_wait_s);
  return message;
}

}  // namespace blaswatch
