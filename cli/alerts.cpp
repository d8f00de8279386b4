#include <array>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/alert_text.h"
#include "cli/flags.h"
#include "collector/rest_client.h"
#include "core/text.h"

namespace blaswatch::cli {
namespace {

using nlohmann::json;
using Values = std::map<std::string, std::optional<std::string>>;

// A command that is one request, or one for each id. Its flags are the request's parameters, which
// the server checks.
struct Call {
  std::string method;
  std::string path;  // {} stands for an id
  std::function<void(const json&)> print;
  Values values;  // the body of a PUT, POST or PATCH, and else the query
  std::vector<std::string> ids;
  CLI::App* command = nullptr;

  CLI::Option* take(const std::string& flag, const std::string& name, const std::string& help) {
    return command->add_option(flag, values[name], help);
  }
  // An optional would take an empty word for none, and an empty link removes the link.
  void take_even_empty(const std::string& flag, const std::string& name, const std::string& help) {
    command->add_option_function<std::string>(
        flag, [this, name](const std::string& value) { values[name] = value; }, help);
  }
};

struct Shared {
  ServerAddress server;
  std::string format = "text";
};

void perform(const Call& call, const Shared& shared) {
  json body = json::object();
  Query query;
  const bool has_body = call.method.starts_with('P');
  for (const auto& [name, value] : call.values) {
    if (value && has_body) {
      body[name] = *value;
    } else if (value) {
      query.emplace_back(name, *value);
    }
  }
  RestClient client(shared.server);
  if (call.values.contains("url")) {
    body["dashboard"] = client.url();  // so that a webhook's messages link back
  }
  for (const std::string& id : call.ids.empty() ? std::vector<std::string>{""} : call.ids) {
    const std::string path = fmt::format(fmt::runtime(call.path), RestClient::escape(id));
    const std::string text =
        call.method == "GET"
            ? client.get(path, query)
            : client.send(call.method, path,
                          has_body ? body.dump(-1, ' ', false, json::error_handler_t::replace) : "",
                          "application/json", query);
    const json answer = json::parse(text, nullptr, false);
    if (!answer.is_object()) {
      throw Error("{} gave no JSON: check that it is a blaswatch server", client.url());
    }
    shared.format == "json" ? fmt::println("{}", trim(text)) : call.print(answer);
  }
}

// Adds commands that share the flags of `blaswatch alerts`.
struct Commands {
  std::shared_ptr<Shared> shared = std::make_shared<Shared>();

  // With no subcommand of its own given, a command makes its call.
  Call& add(CLI::App& parent, const std::string& name, const std::string& help, Call plan) const {
    auto call = std::make_shared<Call>(std::move(plan));
    call->command = parent.add_subcommand(name, help)->require_subcommand(0, 1)->fallthrough();
    if (call->path.find("{}") != std::string::npos) {
      call->command->add_option("ID", call->ids, "One or more")->required();
    }
    on_run(*call->command, [call, flags = shared] {
      if (call->command->get_subcommands().empty()) {
        perform(*call, *flags);
      }
      return ExitStatus::fine;
    });
    return *call;
  }
};

void add_triage_commands(const Commands& commands, CLI::App& alerts) {
  const auto add = [&](const char* name, std::optional<std::string> state,
                       const char* help) -> Call& {
    Call& call =
        commands.add(alerts, name, help,
                     {"PATCH", "/alerts/{}", print_alert_line, {{"state", std::move(state)}}});
    call.take("--note", "note", "Text to add to its events");
    call.take_even_empty("--link", "link", "A ticket or a bug report; '' removes it");
    return call;
  };
  add("acknowledge", "acknowledged", "Someone is on it: it no longer fails the nightly job")
      .command->alias("ack");
  add("accept", "accepted", "This is the new normal");
  add("mute", "muted", "Silence it until a date")
      .take("--until", "until", "The day when it counts again, as in 2027-03-01")
      ->required();
  add("reopen", "open", "Undo acknowledge, accept or mute");
  add("note", std::nullopt, "Add a note or a link, and keep the state");

  commands
      .add(alerts, "exclude", "Leave bad runs out of history and of every answer",
           {"PUT", "/runs/{}/exclusion", print_exclusion})
      .take("--reason", "reason", "Why");
  commands.add(alerts, "include", "Let excluded runs count again",
               {"DELETE", "/runs/{}/exclusion", print_exclusion});
}

void add_threshold_commands(const Commands& commands, CLI::App& alerts) {
  CLI::App& list = *commands
                        .add(alerts, "thresholds", "Print or change the thresholds set by pattern",
                             {"GET", "/thresholds", print_thresholds})
                        .command;
  Call& set = commands.add(list, "set", "Of the patterns that match a case, the longest counts",
                           {"PUT", "/thresholds", print_thresholds});
  set.take("PATTERN", "pattern", "As in the shell: 'sgemv/*'")->required();
  set.take("THRESHOLD", "threshold", "Such as 10%")->required();
  commands.add(list, "remove", "Remove one", {"DELETE", "/thresholds", print_thresholds})
      .take("PATTERN", "pattern", "As it was set")
      ->required();
}

void add_webhook_commands(const Commands& commands, CLI::App& alerts) {
  CLI::App& list = *commands
                        .add(alerts, "webhooks", "Print or change who is notified, as an admin",
                             {"GET", "/webhooks", print_webhooks})
                        .command;
  Call& add = commands.add(list, "add", "Post there when an alert opens or closes",
                           {"POST", "/webhooks", print_new_webhook});
  add.take("URL", "url", "Where to post")->envname("BLASWATCH_WEBHOOK_URL")->required();
  add.take("--type", "format", "json, or slack, which is the default for hooks.slack.com")
      ->type_name("json|slack");
  add.take("--secret", "secret", "What to sign with; by default a new one is printed")
      ->envname("BLASWATCH_WEBHOOK_SECRET");
  commands.add(list, "test", "Send a test message",
               {"POST", "/webhooks/{}/test", [](const json& /*answer*/) {
                  fmt::println("Queued: `blaswatch alerts webhooks` shows how it went");
                }});
  commands.add(list, "remove", "Remove webhooks, and their unsent messages",
               {"DELETE", "/webhooks/{}", [](const json& answer) {
                  fmt::println("Removed webhook {}", answer.value("id", 0));
                }});
}

void add_list_flags(Call& list) {
  list.take("--state", "state",
            "States between commas, or all; by default suspect, open, acknowledged and muted");
  list.take("--gpu", "gpu", "Only this GPU model's, as in H100");
  list.take("--case", "case", "Only those with this case");
  list.take("--run", "run", "Only those that began with this run");
  list.take("--track", "track", "Only this track's");
  list.take("--metric", "metric", "Only this metric's")->type_name("time|host_time|first_call");
  list.take("--limit", "limit", "At most so many; 100 by default");
  list.take("--before", "before", "Only those with a lower id");
}

constexpr std::array kExamples{"blaswatch alerts list --state all --gpu H100",
                               "blaswatch alerts show 7",
                               "blaswatch alerts acknowledge 7 --note 'Reported to NVIDIA'",
                               "blaswatch alerts accept 7 8",
                               "blaswatch alerts mute 7 --until 2030-03-01",
                               "blaswatch alerts reopen 7",
                               "blaswatch alerts note 7 --link https://example.com/tickets/12",
                               "blaswatch alerts exclude 41 --reason 'Another job was on the GPU'",
                               "blaswatch alerts include 41",
                               "blaswatch alerts thresholds set 'sgemv/*' 10%",
                               "blaswatch alerts thresholds remove 'sgemv/*'",
                               "blaswatch alerts webhooks add https://example.com/hook",
                               "blaswatch alerts webhooks test 1",
                               "blaswatch alerts webhooks remove 1"};

// Gives `command`, which is called by `words`, and each under it the examples that are its own.
void add_examples(CLI::App& command, const std::string& words) {  // NOLINT(misc-no-recursion)
  std::string footer = "Examples:";
  for (const std::string_view example : kExamples) {
    if (example.starts_with(words + ' ')) {
      footer.append("\n  ").append(example);
    }
  }
  command.footer(footer);
  for (CLI::App* const under : command.get_subcommands([](CLI::App*) { return true; })) {
    add_examples(*under, words + ' ' + under->get_name());
  }
}

}  // namespace

void add_alerts_command(CLI::App& app) {
  const Commands commands;
  const Call list{"GET", "/alerts", print_alert_list, {{"state", "live"}}};
  CLI::App& alerts =
      *commands.add(app, "alerts", "List and triage a server's alerts", list).command;
  add_server_flags(alerts, commands.shared->server);
  alerts.add_option("--format", commands.shared->format, "text (the default) or json")
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case).description(""))
      ->type_name("text|json");
  add_list_flags(commands.add(alerts, "list", "Print alerts, newest first; the default", list));
  commands.add(alerts, "show", "Print alerts in full", {"GET", "/alerts/{}", print_alert});
  add_triage_commands(commands, alerts);
  add_threshold_commands(commands, alerts);
  add_webhook_commands(commands, alerts);
  add_examples(alerts, "blaswatch alerts");
}

}  // namespace blaswatch::cli
