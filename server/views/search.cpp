#include <algorithm>
#include <cctype>
#include <cstring>
#include <map>

#include "core/case.h"
#include "core/text.h"
#include "server/views/view.h"

namespace blaswatch {
namespace {

constexpr size_t kCasesByDefault = 100;

// Whether a match that reaches `inside` stops in the middle of a number or a word.
bool runs_on(unsigned char inside, unsigned char outside) {
  return std::isdigit(inside) != 0 ? std::isdigit(outside) != 0
                                   : std::isalpha(inside) != 0 && std::isalpha(outside) != 0;
}

// So that 256 finds 256 before 2560, and f16 before bf16.
bool has_whole(std::string_view name, std::string_view word) {
  for (size_t at = name.find(word); at != std::string_view::npos; at = name.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !runs_on(word.front(), name[at - 1])) &&
        (end == name.size() || !runs_on(word.back(), name[end]))) {
      return true;
    }
  }
  return false;
}

struct Match {
  std::ptrdiff_t whole_words;
  std::string name;
};

}  // namespace

std::vector<std::string> measured_cases(Db& db) {
  // A name outlives its runs. One block of each set of cases holds all that are left.
  std::vector<std::string> names;
  for (const auto [name] : db.rows<std::string_view>(
           "SELECT name FROM cases WHERE EXISTS (SELECT 1 FROM points WHERE case_id = cases.id"
           " AND block IN (SELECT max(block) FROM setups CROSS JOIN runs ON runs.id ="
           " (SELECT run FROM parts WHERE setup = setups.id) WHERE remeasurement = 0"
           " GROUP BY case_set))")) {
    names.emplace_back(name);
  }
  return names;
}

void view_cases(const View& view, JsonWriter& field) {
  // A whole name is found in any option order.
  const std::string wanted = canonical_name(trim(view.request.find("q").value_or("")));
  std::string typed = to_lower(wanted);
  std::ranges::replace(typed, ',', ' ');
  auto words = split(typed, ' ');
  std::erase(words, "");

  std::vector<Match> matches;
  for (std::string& name : measured_cases(view.db)) {
    const std::string lower = to_lower(name);
    if (std::ranges::all_of(words,
                            [&](auto word) { return lower.find(word) != std::string::npos; })) {
      matches.push_back(
          {std::ranges::count_if(words, [&](auto word) { return has_whole(lower, word); }),
           std::move(name)});
    }
  }
  std::ranges::sort(matches, [](const Match& a, const Match& b) {
    return a.whole_words != b.whole_words ? a.whole_words > b.whole_words
                                          : strverscmp(a.name.c_str(), b.name.c_str()) < 0;
  });

  std::map<std::string, size_t> routines;
  for (const Match& match : matches) {
    // Other benchmarks' families come before their first slash too.
    if (const size_t slash = match.name.find('/'); slash != std::string::npos) {
      ++routines[match.name.substr(0, slash)];
    }
  }

  const auto limit = view.request.integer("limit").value_or(kCasesByDefault);
  field("total", matches.size());
  field("routines", json_objects(routines, [&](const auto& routine) {
          field("name", routine.first);
          field("cases", routine.second);
        }));
  field("cases", matches | std::views::take(limit) | std::views::transform(&Match::name));
}

}  // namespace blaswatch
