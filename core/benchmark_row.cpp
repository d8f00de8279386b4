#include "core/benchmark_row.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/report_limits.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using Kind = JsonScalar::Kind;

using TextField = std::pair<std::string_view, std::string BenchmarkRow::*>;
constexpr std::array<TextField, 8> kTextFields{{{"name", &BenchmarkRow::name},
                                                {"run_name", &BenchmarkRow::run_name},
                                                {"run_type", &BenchmarkRow::run_type},
                                                {"time_unit", &BenchmarkRow::time_unit},
                                                {"label", &BenchmarkRow::label},
                                                {"aggregate_name", &BenchmarkRow::aggregate_name},
                                                {"error_message", &BenchmarkRow::message},
                                                {"skip_message", &BenchmarkRow::message}}};

// Google Benchmark's own fields, which say nothing that is kept and are no counters.
constexpr std::array<std::string_view, 5> kUnused{"repetition_index", "threads", "family_index",
                                                  "per_family_instance_index", "aggregate_unit"};

// From a femtosecond to thirty years, so that no ratio or square of times overflows. Else 0.
double measured(double time_us) { return time_us >= 1e-9 && time_us <= 1e15 ? time_us : 0; }

double to_microseconds(double time, const BenchmarkRow& row) {
  if (row.time_unit == "ns") {
    time /= 1e3;
  } else if (row.time_unit == "ms") {
    time *= 1e3;
  } else if (row.time_unit == "s") {
    time *= 1e6;
  } else if (row.time_unit != "us") {
    throw Error("{:?} has the time_unit {:.40?}: use ns, us, ms or s", row.name, row.time_unit);
  }
  return measured(time);
}

// A script that rewrites a file may have quoted its numbers and flags.
double number_in(std::string_view field, const JsonScalar& value) {
  if (value.kind != Kind::string) {
    return value.number;
  }
  const std::string text = to_lower(trim(value.text));
  if (text == "true" || text == "false") {
    return text == "true" ? 1 : 0;
  }
  if (const auto number = to_number<double>(text)) {
    return std::isfinite(*number) ? *number : 0;
  }
  throw Error("a row has the {} {:.40?}: write a plain number", field, value.text);
}

// Other text, and NaN, is left out.
std::optional<double> counter_in(const JsonScalar& value) {
  if (value.kind == Kind::number) {
    return value.number;
  }
  const auto quoted = to_number<double>(trim(value.text));
  return quoted && std::isfinite(*quoted) ? quoted : std::nullopt;
}

bool is_run_option(std::string_view word) {
  const auto colon = word.find(':');
  if (colon == std::string_view::npos) {
    return word == "manual_time" || word == "real_time" || word == "process_time";
  }
  const auto option = word.substr(0, colon);
  return option == "iterations" || option == "repeats" || option == "min_time" ||
         option == "min_warmup_time";
}

}  // namespace

void BenchmarkRow::set(std::string_view field, const JsonScalar& value) {
  // A user's counter may have the name of one of these fields, and then it comes after them.
  const auto set_once = [&](std::optional<double>& number) {
    number = number ? *number : number_in(field, value);
  };
  const auto* const text = std::ranges::find(kTextFields, field, &TextField::first);
  if (text != kTextFields.end()) {
    if (value.kind == Kind::string) {
      this->*text->second = value.text;
    }
  } else if (field == "real_time") {
    set_once(real_time);
  } else if (field == "cpu_time") {
    set_once(cpu_time);
  } else if (field == "iterations") {
    set_once(iterations);
  } else if (field == "repetitions") {
    set_once(repetitions);
  } else if (field == "error_occurred") {
    failed = number_in(field, value) != 0;
  } else if (field == "skipped" && value.kind != Kind::number) {
    skipped = number_in(field, value) != 0;
  } else if (field == "big_o" && value.kind != Kind::number) {
    is_complexity = true;
  } else if (const auto number = counter_in(value);
             number && std::ranges::find(kUnused, field) == kUnused.end()) {
    counters.emplace(field, *number);
    require_at_most(counters.size(), kMostCountersInRound, "counters in a row");
  }
}

std::optional<Failure> BenchmarkRow::failure() const {
  if (!failed && !skipped) {
    return std::nullopt;
  }
  Failure parsed = Failure::parse(message);
  if (!failed && parsed.kind == Failure::Kind::error) {
    parsed.kind = Failure::Kind::unsupported;
  }
  return parsed;
}

Round BenchmarkRow::take_round() {
  const auto host = counters.extract(counter::kHostUs);
  return {.time_us = to_microseconds(real_time.value_or(0), *this),
          .host_us = host ? measured(host.mapped()) : to_microseconds(cpu_time.value_or(0), *this),
          .samples = std::llround(std::clamp(iterations.value_or(1), 1.0, 1e15)),
          .counters = std::move(counters)};
}

std::string strip_run_options(std::string_view name) {
  auto words = split(name, '/');
  // They come after the arguments, along with `threads:`, which stays.
  auto tail = words.end();
  while (tail - words.begin() > 1 &&
         (is_run_option(tail[-1]) || tail[-1].starts_with("threads:"))) {
    --tail;
  }
  words.erase(std::remove_if(tail, words.end(), is_run_option), words.end());
  return fmt::to_string(fmt::join(words, "/"));
}

}  // namespace blaswatch
