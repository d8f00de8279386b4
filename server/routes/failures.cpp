#include "analysis/failures.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <map>

#include "analysis/report_verdict.h"
#include "core/case.h"
#include "core/date.h"
#include "core/text.h"
#include "render/json_writer.h"
#include "server/routes/routes.h"
#include "server/store/evidence.h"
#include "server/store/names.h"

namespace blaswatch {
namespace {

constexpr std::int64_t kCasesInList = 100;
constexpr std::int64_t kMostCasesInList = 1000;

// One case under one library, or in one program.
struct CaseAnswer {
  FailureEvidence* evidence = nullptr;
  Id id = 0;
  std::string name;
  std::vector<Place> places;
  bool with_places = true;

  // A fault before a refusal, and that before none; then the newest.
  [[nodiscard]] const Place* worst() const {
    const auto found = std::ranges::max_element(places, {}, weight_of);
    return found == places.end() ? nullptr : &*found;
  }
  static std::tuple<bool, bool, Time> weight_of(const Place& place) {
    return {has_fault(place), place.state != PlaceState::works, place.evidence.date};
  }
};

struct PlaceAnswer {
  const CaseAnswer* of;
  const Place* place;
};

struct StateCounts {
  const std::vector<Place>* places;
};

struct ListAnswer {
  size_t total = 0;
  std::vector<CaseAnswer> cases;
};

void write_failure(JsonWriter& field, const CaseAnswer& answer, const Place& place) {
  if (place.evidence.failure) {
    field("kind", Failure{.kind = *place.evidence.failure}.kind_name());
    field("failure", answer.evidence->failure_at(place, answer.id));
  }
}

void fields(JsonWriter& field, const PlaceAnswer& it) {
  const Place& place = *it.place;
  field("state", place.state);
  field("release", place.release);
  for (const char* name : {key::kBlasVersion, key::kCudaVersion, key::kGpu, key::kGpuId,
                           key::kHostName, key::kDriverVersion}) {
    field(name, std::string(value_of(*place.context, name)));
  }
  field("runs", place.runs);
  field("failed", place.failed);
  field("run", std::to_string(place.evidence.run));
  field("date", format_date(place.evidence.date));
  write_failure(field, *it.of, place);
}

void fields(JsonWriter& field, const StateCounts& it) {
  for (const PlaceState state : {PlaceState::fails, PlaceState::flaky, PlaceState::works}) {
    field(name_of(state), std::ranges::count(*it.places, state, &Place::state));
  }
}

void fields(JsonWriter& field, const CaseAnswer& it) {
  std::vector<Place> places = it.places;
  sort_places(places);
  const FailurePattern pattern = find_failure_pattern(it.name, places);
  const bool in_place = is_in_place(it.name);
  field("case", it.name);
  if (const Place* const worst = it.worst()) {
    field("library", std::string(value_of(*worst->context, key::kBlasLibrary)));
    field("program", std::string(value_of(*worst->context, key::kProgram)));
    write_failure(field, it, *worst);
  }
  field("follows", pattern.follows);
  field("suspects", pattern.suspects);
  field("summary", pattern.summary);
  field("next_run", pattern.next_run);
  field("command", pattern.command);
  field.flag("in_place", in_place);
  field("counts", StateCounts{&places});
  if (it.with_places) {
    field("places", std::views::transform(
                        places, [&it](const Place& place) { return PlaceAnswer{&it, &place}; }));
  }
}

void fields(JsonWriter& field, const ListAnswer& it) {
  field("total", it.total);
  field("cases", it.cases);
}

// One for each library and program, since a name may mean another call under another.
std::deque<FailureEvidence> evidence_asked_for(Db& db, const Archive& archive,
                                               const Request& request) {
  const Time since = request.date("since").value_or(Time::min());
  std::map<std::pair<std::string_view, std::string_view>, RunHeads> groups;
  bool any_matches = false;
  for (const RunHead* run : archive.runs) {
    const auto library = value_of(run->context, key::kBlasLibrary);
    const auto program = value_of(run->context, key::kProgram);
    if (to_lower(request.find("library").value_or(library)) == to_lower(library) &&
        request.find("program").value_or(program) == program) {
      any_matches = true;
      if (run->date >= since) {
        groups[{program, library}].push_back(run);
      }
    }
  }
  // Or a misspelling would read as a clean bill of health.
  if (!any_matches && (request.find("library") || request.find("program"))) {
    throw Refusal(404, "no run has that library or program: check the spelling, or leave it out");
  }
  std::deque<FailureEvidence> all;
  for (auto& group : groups) {
    all.emplace_back(db, std::move(group.second));
  }
  return all;
}

CaseAnswer answer_case(Db& db, std::deque<FailureEvidence>& all, const std::string& name) {
  CaseAnswer best{.id = find_case(db, name).value_or(0), .name = name};
  for (FailureEvidence& evidence : all) {
    CaseAnswer answer{
        .evidence = &evidence, .id = best.id, .name = name, .places = evidence.places_of(best.id)};
    if (!answer.places.empty() &&
        (best.places.empty() ||
         CaseAnswer::weight_of(*answer.worst()) > CaseAnswer::weight_of(*best.worst()))) {
      best = std::move(answer);
    }
  }
  return best;
}

bool has_words(std::string_view name, const std::vector<std::string_view>& words) {
  const std::string lower = to_lower(name);
  return std::ranges::all_of(words,
                             [&](auto word) { return lower.find(word) != std::string::npos; });
}

// A call that is declined wherever it ran is no puzzle.
bool is_worth_listing(const std::vector<Place>& places) {
  const auto working = std::ranges::count(places, PlaceState::works, &Place::state);
  const auto failing = std::ranges::count(places, PlaceState::fails, &Place::state);
  return std::ranges::any_of(places, has_fault) ||
         (working < std::ssize(places) && failing < std::ssize(places));
}

ListAnswer list_cases(Db& db, std::deque<FailureEvidence>& all, const Request& request) {
  const std::string typed = to_lower(request.find("q").value_or(""));
  const std::vector<std::string_view> words = split(typed, ' ');
  const bool every_case = request.flag("all");
  const auto limit = static_cast<size_t>(
      std::min(request.integer("limit").value_or(kCasesInList), kMostCasesInList));
  // Places are found again for the few that are listed, so that memory follows those.
  using Weight = std::tuple<bool, bool, Time>;
  std::vector<std::pair<Weight, CaseAnswer>> found;
  for (FailureEvidence& evidence : all) {
    for (const Id id : every_case ? evidence.all_cases() : evidence.failed_cases()) {
      std::string name = case_name(db, id);
      if (!has_words(name, words) || (!every_case && is_in_place(name))) {
        continue;
      }
      Weight weight;
      if (!every_case) {
        const CaseAnswer seen{.places = evidence.places_of(id)};
        if (!is_worth_listing(seen.places)) {
          continue;
        }
        weight = CaseAnswer::weight_of(*seen.worst());
      }
      found.emplace_back(weight, CaseAnswer{.evidence = &evidence,
                                            .id = id,
                                            .name = std::move(name),
                                            .with_places = request.flag("places")});
    }
  }
  std::ranges::stable_sort(found, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first > b.first
                              : strverscmp(a.second.name.c_str(), b.second.name.c_str()) < 0;
  });
  ListAnswer list{.total = found.size()};
  for (auto& [weight, answer] : found | std::views::take(limit)) {
    answer.places = answer.evidence->places_of(answer.id);
    list.cases.push_back(std::move(answer));
  }
  return list;
}

Response failures(App& app, Db& db, const Request& request) {
  const auto name = request.find("case");
  name ? request.require_only({"case", "library", "program", "since"})
       : request.require_only(
             {"case", "library", "program", "since", "q", "all", "places", "limit"});
  const Archive archive = app.archives.open_all(db);
  std::deque<FailureEvidence> all = evidence_asked_for(db, archive, request);
  return {.body = name ? JsonWriter().format(answer_case(db, all, canonical_name(*name)))
                       : JsonWriter().format(list_cases(db, all, request))};
}

}  // namespace

void add_failure_route(App& app) {
  app.router.api("GET", "/failures", Role::read, [&app](const Request& request) {
    return app.store.read([&](Db& db) { return failures(app, db, request); });
  });
}

}  // namespace blaswatch
