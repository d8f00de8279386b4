#include <nlohmann/json.hpp>
#include <ranges>
#include <utility>

#include "core/error.h"
#include "core/report_file.h"
#include "render/json.h"
#include "render/json_fields.h"

namespace blaswatch {
namespace {

using nlohmann::json;

constexpr Verdict last_of(Verdict /*any*/) { return Verdict::safe; }
constexpr CaseVerdict last_of(CaseVerdict /*any*/) { return CaseVerdict::faster; }
constexpr Metric last_of(Metric /*any*/) { return kMetrics.back(); }
constexpr Gap last_of(Gap /*any*/) { return Gap::other; }
constexpr Cause last_of(Cause /*any*/) { return Cause::unknown; }

[[noreturn]] void refuse(std::string_view why) {
  throw Error(
      "the answer is not a comparison ({}): check that the server is blaswatch, of this "
      "release",
      why);
}

// Fields that it does not know are passed over, and absent ones keep their defaults.
class Reader {
 public:
  explicit Reader(const json& object) : object_(&object) {}

  void operator()(std::string_view name, auto& value) {
    if (const auto found = object_->find(name); found != object_->end() && !found->is_null()) {
      read(*found, value);
    }
  }
  void flag(std::string_view name, bool& value) { (*this)(name, value); }
  void merge_if(std::string_view present, auto& object) {
    if (object_->contains(present)) {
      fields(*this, object.emplace());
    }
  }

 private:
  template <typename T>
  static void read(const json& from, std::optional<T>& value) {
    read(from, value.emplace());
  }
  template <typename T>
  static void read(const json& from, std::vector<T>& values) {
    for (const json& item : from.get_ref<const json::array_t&>()) {
      read(item, values.emplace_back());
    }
  }
  static void read(const json& from, std::shared_ptr<const Kernels>& value) {
    auto kernels = std::make_shared<Kernels>();
    read(from, *kernels);
    value = std::move(kernels);
  }
  template <typename T>
  static void read(const json& from, T& value) {
    if constexpr (std::is_enum_v<T>) {
      const auto& name = from.get_ref<const std::string&>();
      for (value = T{}; name_of(value) != name; value = T(static_cast<int>(value) + 1)) {
        if (value == last_of(value)) {
          refuse(fmt::format("it has the word {:?}", name));
        }
      }
    } else if constexpr (std::is_arithmetic_v<T> || std::ranges::range<T>) {
      from.get_to(value);
    } else {
      Reader reader(from);
      fields(reader, value);
    }
  }

  const json* object_;
};

template <typename Answer>
Answer parse(const json& document, const char* list) {
  if (!document.contains("verdict") || !document.contains(list)) {
    refuse(fmt::format("it is not JSON with a verdict and {}", list));
  }
  Answer answer;
  try {
    Reader reader(document);
    fields(reader, answer);
  } catch (const json::exception& problem) {
    refuse(problem.what());
  }
  return answer;
}

}  // namespace

Comparison parse_comparison(std::string_view text) {
  return parse<Comparison>(json::parse(text, nullptr, false), "cases");
}

UpgradeAnswer parse_upgrade_answer(std::string_view text) {
  return parse<UpgradeAnswer>(json::parse(text, nullptr, false), "gpus");
}

std::optional<SavedAnswer> parse_saved_answer(std::string_view text) {
  // Nothing that we write is nested deeply, and dump() would overflow the stack.
  const auto shallow = [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
    return std::cmp_less(depth, kMostNesting);
  };
  const json document = json::parse(text, shallow, false);
  const auto has_list = [&](const char* name) {
    return document.contains(name) && document[name].is_array() && !document[name].empty();
  };
  if (!document.contains("verdict") || document.contains("benchmarks")) {
    return std::nullopt;
  }
  if (has_list("reports")) {
    std::vector<Report> reports;
    for (const json& report : document["reports"]) {
      reports.push_back(parse_report(report.dump()));
    }
    return reports;
  }
  if (has_list("comparisons")) {
    std::vector<Comparison> comparisons;
    for (const json& comparison : document["comparisons"]) {
      comparisons.push_back(parse<Comparison>(comparison, "cases"));
    }
    return comparisons;
  }
  return document.contains("gpus") ? SavedAnswer(parse<UpgradeAnswer>(document, "gpus"))
                                   : SavedAnswer(parse<Comparison>(document, "cases"));
}

}  // namespace blaswatch
