#include "cli/completion.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "core/embedded_file.h"
#include "core/suite.h"
#include "core/text.h"

namespace blaswatch {
std::span<const EmbeddedFile> completion_scripts();
}  // namespace blaswatch

namespace blaswatch::cli {
namespace {

struct Offer {
  std::vector<std::pair<std::string, std::string>> words;  // each with its description
  bool files = false;
};

// Where the words so far lead.
struct Place {
  const CLI::App* command = nullptr;
  const CLI::Option* awaiting_value = nullptr;
  bool after_dashes = false;
};

std::vector<const CLI::App*> subcommands_of(const CLI::App& command) {
  return command.get_subcommands([](const CLI::App* sub) { return !sub->get_name().empty(); });
}

const CLI::Option* flag_with_value(const CLI::App& command, const std::string& word) {
  const auto found = command.get_options([&](const CLI::Option* option) {
    return word.starts_with('-') && option->check_name(word) &&
           option->get_items_expected_max() > 0;
  });
  return found.empty() ? nullptr : found.front();
}

Place follow(const CLI::App& app, std::span<const std::string> words) {
  Place place{.command = &app};
  for (const std::string& word : words) {
    if (place.awaiting_value != nullptr) {
      place.awaiting_value = nullptr;
      continue;
    }
    place.after_dashes |= word == "--";
    place.awaiting_value = flag_with_value(*place.command, word);
    for (const CLI::App* sub : subcommands_of(*place.command)) {
      place.command = sub->check_name(word) ? sub : place.command;
    }
  }
  return place;
}

// From a type name such as `text|json`, or CLI11's own `TEXT:{text,json}`.
std::vector<std::string> choices_of(const CLI::Option& option) {
  std::string list = option.get_type_name();
  if (const size_t brace = list.find('{'); brace != std::string::npos) {
    list = list.substr(brace + 1, list.find('}') - brace - 1);
    std::ranges::replace(list, ',', '|');
  }
  std::vector<std::string> choices;
  for (const auto word : split(list, '|')) {
    if (!word.empty() && word == to_lower(word)) {  // capitals stand for a value, as in N|all
      choices.emplace_back(word);
    }
  }
  return choices;
}

void offer_values(const CLI::Option& option, Offer& offer) {
  std::vector<std::string> values = choices_of(option);
  offer.files |= values.empty();
  if (option.get_name().ends_with("SUITE")) {
    values = built_in_suite_names();
  } else if (option.get_type_name() == "LIB") {
    values = {"cpu"};
  }
  for (const std::string& value : values) {
    offer.words.emplace_back(value, "");
  }
}

Offer offer_at(const Place& place, bool wants_flag) {
  Offer offer{.files = place.after_dashes};
  if (place.after_dashes) {
    return offer;
  }
  if (place.awaiting_value != nullptr) {
    offer_values(*place.awaiting_value, offer);
    return offer;
  }
  for (const CLI::App* sub : subcommands_of(*place.command)) {
    offer.words.emplace_back(sub->get_name(), sub->get_description());
  }
  for (const CLI::Option* option : place.command->get_options()) {
    if (option->get_positional()) {
      offer_values(*option, offer);
    } else if (wants_flag && !option->get_group().empty()) {
      offer.words.emplace_back(option->get_name(), option->get_description());
    }
  }
  return offer;
}

}  // namespace

void print_completions(const CLI::App& app, std::span<const std::string> words) {
  if (words.empty()) {
    return;
  }
  const std::string& typed = words.back();
  Place place = follow(app, words.first(words.size() - 1));
  std::string flag;  // the `--format=` of `--format=js`
  if (const size_t equals = typed.find('=');
      typed.starts_with('-') && equals != std::string::npos) {
    flag = typed.substr(0, equals + 1);
    place.awaiting_value = flag_with_value(*place.command, typed.substr(0, equals));
  }
  const Offer offer = offer_at(place, typed.starts_with('-'));
  fmt::println("{}", offer.files ? "files" : "words");
  for (const auto& [word, description] : offer.words) {
    if ((flag + word).starts_with(typed)) {
      fmt::println("{}{}\t{}", flag, word, description.substr(0, description.find('\n')));
    }
  }
}

void add_completion_command(CLI::App& app) {
  auto shell = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand("completion", "Print a shell's completion script");
  command.add_option("SHELL", *shell)
      ->required()
      ->type_name("")
      ->transform(CLI::IsMember({"bash", "zsh", "fish"}, CLI::ignore_case));
  command.footer("Example: blaswatch completion fish > ~/.config/fish/completions/blaswatch.fish");
  on_run(command, [shell] {
    for (const EmbeddedFile& script : completion_scripts()) {
      if (script.name.ends_with("." + *shell)) {
        fmt::print("{}", script.content);
      }
    }
    return ExitStatus::fine;
  });
}

}  // namespace blaswatch::cli
