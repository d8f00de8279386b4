#include "diagnose/case_edit.h"

#include <fmt/format.h>

#include "core/case_options.h"
#include "core/rounding.h"
#include "core/text.h"

namespace blaswatch {

std::optional<std::string> if_a_case(const std::string& name) {
  const auto call = try_parse_case(name);
  return call ? std::optional(name_of(*call)) : std::nullopt;
}

std::optional<std::string> with_option(const std::string& name, std::string_view option,
                                       std::string_view value) {
  std::string edited;
  for (const auto word : split(name, '/')) {
    if (word.substr(0, word.find(':')) != option) {
      edited.append(edited.empty() ? "" : "/").append(word);
    }
  }
  return if_a_case(value.empty() ? edited : fmt::format("{}/{}:{}", edited, option, value));
}

std::optional<std::string> reshaped(const std::string& name,
                                    const std::function<void(Case&)>& change,
                                    std::string_view repacked) {
  Case call = parse_case(name);
  change(call);
  for (const CaseOption& option : case_options()) {
    const bool is_stride = option.name.starts_with("stride");
    const bool is_shared = call.batch > 1 && is_stride && option.write(call) == "0";
    if ((is_stride || option.name.starts_with("ld")) && !is_shared &&
        repacked.find(option.name.back()) != std::string_view::npos) {
      option.reset(call);
    }
  }
  return if_a_case(name_of(call));
}

std::optional<std::string> padded(const std::string& name, std::int64_t multiple) {
  return reshaped(name, [multiple](Case& call) {
    for (std::int64_t* size : {&call.m, &call.n, &call.k}) {
      *size = round_up(*size, multiple);
    }
  });
}

}  // namespace blaswatch
