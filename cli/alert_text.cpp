#include "cli/alert_text.h"

#include <nlohmann/json.hpp>

#include "analysis/wording.h"
#include "render/escape.h"

namespace blaswatch::cli {
namespace {

using nlohmann::json;

std::string text(const json& object, const char* name) {
  const json value = object.value(name, json(""));
  return escape_terminal(value.is_string() ? value.get<std::string>() : value.dump());
}

std::string day(const json& object, const char* name) {
  const std::string date = text(object, name);
  return date.substr(0, date.find('T'));
}

std::string state_of(const json& alert) {
  return text(alert, "state") +
         (alert.contains("muted_until") ? " until " + day(alert, "muted_until") : "");
}

std::string run_on(const json& alert, const char* run, const char* date) {
  return alert.contains(run) ? fmt::format("run {}, {}", text(alert, run), text(alert, date)) : "";
}

std::string joined(std::vector<std::string> pieces, std::string_view between) {
  std::erase(pieces, "");
  return fmt::to_string(fmt::join(pieces, between));
}

void print_field(std::string_view name, const std::string& value) {
  if (!value.empty()) {
    fmt::println("{:<11}{}", name, value);
  }
}

void print_cases(const json& cases) {
  size_t width = 0;
  for (const json& one : cases) {
    width = std::max(width, text(one, "case").size());
  }
  for (const json& one : cases) {
    fmt::println(
        "  {:{}}  {}", text(one, "case"), width,
        one.contains("ratio")
            ? fmt::format("{:>7}  {:.2f} to {:.2f} us", format_ratio(one.value("ratio", 1.0)),
                          one.value("base_us", 0.0), one.value("new_us", 0.0))
            : text(one, "failure"));
  }
}

}  // namespace

void print_alert_line(const json& alert) {
  fmt::println("{:>5}  {:12}  {}  {} (cause: {})", text(alert, "id"), state_of(alert),
               day(alert, "date"),
               joined({text(alert, "gpu"), text(alert, "program"), text(alert, "title")}, ": "),
               text(alert, "cause"));
}

void print_alert_list(const json& answer) {
  for (const json& alert : answer.at("alerts")) {
    print_alert_line(alert);
  }
  if (answer.at("alerts").empty()) {
    fmt::println("No such alerts.");
  } else if (answer.contains("next")) {
    fmt::println("There are more: add --before {}", text(answer, "next"));
  }
}

void print_alert(const json& alert) {
  fmt::println("Alert {}: {}", text(alert, "id"), text(alert, "title"));
  print_field("State", state_of(alert));
  print_field("Metric", text(alert, "metric"));
  print_field("Kind", text(alert, "kind"));
  print_field("Cause", joined({text(alert, "cause"), text(alert, "detail")}, ": "));
  print_field("Where", joined({text(alert, "gpu"), text(alert, "library"), text(alert, "program"),
                               "track " + text(alert, "track")},
                              ", "));
  print_field("Last good", run_on(alert, "last_good_run", "last_good_date"));
  print_field("First bad", run_on(alert, "run", "date"));
  for (const json& change : alert.at("changes")) {
    print_field("Changed", fmt::format("{}: {} to {}", text(change, "key"), text(change, "base"),
                                       text(change, "new")));
  }
  print_field("Measure", text(alert, "command"));
  print_field("Link", text(alert, "link"));
  fmt::println("Cases");
  print_cases(alert.at("cases"));
  fmt::println("Events");
  for (const json& event : alert.at("events")) {
    fmt::println(
        "  {}  {}", text(event, "date"),
        joined({joined({text(event, "state"), text(event, "by")}, " by "), text(event, "note")},
               ": "));
  }
}

void print_exclusion(const json& answer) {
  fmt::println("Run {} {}", text(answer, "id"),
               answer.value("excluded", false) ? "is excluded" : "counts again");
}

void print_thresholds(const json& answer) {
  for (const json& rule : answer.at("thresholds")) {
    fmt::println("{:>5g}%  {}", 100 * rule.value("threshold", 0.0), text(rule, "pattern"));
  }
  fmt::println("{:>5g}%  (default)", 100 * answer.value("default", 0.0));
}

void print_webhooks(const json& answer) {
  for (const json& webhook : answer.at("webhooks")) {
    fmt::println("{:>3}  {:5}  {}/...  {} unsent  {}", text(webhook, "id"), text(webhook, "format"),
                 text(webhook, "origin"), text(webhook, "unsent"), text(webhook, "last_outcome"));
  }
  if (answer.at("webhooks").empty()) {
    fmt::println("No webhooks: see `blaswatch alerts webhooks add --help`.");
  }
}

void print_new_webhook(const json& answer) {
  fmt::println("Added webhook {}", text(answer, "id"));
  if (answer.contains("secret")) {
    fmt::println("It signs with this secret, which is shown only now: {}", text(answer, "secret"));
  }
}

}  // namespace blaswatch::cli
