#include <nlohmann/json.hpp>
#include <ranges>

#include "core/date.h"
#include "server/alerts/alert.h"

namespace blaswatch {
namespace {

using nlohmann::json;

json without_empty(json object) {
  std::erase_if(object.get_ref<json::object_t&>(),
                [](const auto& member) { return member.second.is_null() || member.second == ""; });
  return object;
}

json maybe(const std::optional<double>& number) { return number ? json(*number) : json(); }
json maybe(const std::optional<Time>& date) { return date ? json(format_date(*date)) : json(); }

json case_json(const AlertCase& one, std::string_view condition) {
  return without_empty({{"case", one.name},
                        {"state", condition},
                        {"run", std::to_string(one.first_bad)},
                        {"ratio", maybe(one.compared().ratio)},
                        {"base_us", maybe(one.base_us)},
                        {"new_us", maybe(one.new_us)},
                        {"failure", one.failure},
                        {"detail", one.detail}});
}

}  // namespace

json alert_json(const Alert& alert, std::optional<size_t> most_cases) {
  const AlertCase& worst = alert.cases.front();
  json answer =
      without_empty({{"id", alert.id},
                     {"state", alert.state},
                     {"kind", worst.kind},
                     {"title", alert.finding.title},
                     {"cause", worst.cause},
                     {"detail", alert.finding.detail},
                     {"gpu", alert.stream.gpu},
                     {"library", alert.stream.library},
                     {"timer", alert.stream.timer},
                     {"track", alert.stream.track},
                     {"program", alert.stream.program},
                     {"metric", name_of(alert.metric)},
                     {"ratio", maybe(worst.compared().ratio)},
                     {"run", std::to_string(worst.first_bad)},
                     {"date", format_date(alert.date)},
                     {"last_good_run", alert.last_good ? std::to_string(*alert.last_good) : ""},
                     {"last_good_date", maybe(alert.last_good_date)},
                     {"raised", format_date(alert.raised)},
                     {"updated", format_date(alert.updated)},
                     {"muted_until", maybe(alert.muted_until)},
                     {"link", alert.link},
                     {"command", alert.command},
                     {"case_count", alert.cases.size()},
                     {"changes", json::array()},
                     {"cases", json::array()},
                     {"events", json::array()}});
  for (const auto& [key, base, next] : alert.changes) {
    answer["changes"].push_back({{"key", key}, {"base", base}, {"new", next}});
  }
  for (const AlertCase& one :
       alert.cases | std::views::take(most_cases.value_or(alert.cases.size()))) {
    answer["cases"].push_back(case_json(one, alert.condition));
  }
  for (const auto& [date, author, state, note] : alert.events) {
    answer["events"].push_back(without_empty(
        {{"date", format_date(date)}, {"by", author}, {"state", state}, {"note", note}}));
  }
  return answer;
}

}  // namespace blaswatch
