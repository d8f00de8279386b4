#include "server/store/run_list.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "server/store/runs.h"
#include "server/store/setups.h"

namespace blaswatch {
namespace {

// A run's place in history: its date in seconds, and its id.
using Place = std::tuple<std::int64_t, Id>;
using Places = std::set<Place, std::greater<>>;

Place parse_cursor(std::optional<std::string_view> cursor) {
  if (!cursor) {
    return {std::numeric_limits<std::int64_t>::max(), 0};
  }
  const auto pieces = split(*cursor, '_');
  const auto date = to_number<std::int64_t>(pieces.front());
  const auto run = to_number<Id>(pieces.back());
  if (pieces.size() != 2 || !date || !run) {
    throw Error("'{}' is no cursor: give the `next` of the page before", *cursor);
  }
  return {*date, *run};
}

Places all_before(Db& db, const Place& start, size_t most) {
  Places places;
  for (const Place& place :
       db.rows<std::int64_t, Id>("SELECT date, id FROM runs WHERE (date, id) < (?, ?) ORDER BY "
                                 "date DESC, id DESC LIMIT ?",
                                 std::get<0>(start), std::get<1>(start), most)) {
    places.insert(place);
  }
  return places;
}

// The ids of those `contexts` that fit the selector, as far as they have its keys.
std::vector<Id> matching(std::vector<std::pair<Id, Context>> contexts, Selector selector) {
  std::erase_if(selector.terms, [&](const Selector::Term& term) {
    return contexts.empty() || !contexts.front().second.contains(term.key);
  });
  std::deque<RunHead> heads;
  RunHeads all;
  for (auto& [id, context] : contexts) {
    all.push_back(&heads.emplace_back(RunHead{.context = std::move(context), .handle = id}));
  }
  std::vector<Id> ids;
  std::ranges::transform(matching_runs(all, selector), std::back_inserter(ids), &RunHead::handle);
  return ids;
}

// The newest first, since they are likeliest to fill the page.
std::vector<Id> matching_setups(Db& db, const Selector& selector) {
  std::vector<std::pair<Id, Context>> streams;
  for (const Stream& stream : streams_of(db)) {
    streams.emplace_back(stream.id, Context{{key::kBlasLibrary, stream.library},
                                            {key::kGpu, stream.gpu},
                                            {key::kTimer, stream.timer},
                                            {key::kTrack, stream.track},
                                            {key::kProgram, stream.program}});
  }
  std::vector<Id> setups;
  for (const Id stream : matching(std::move(streams), selector)) {
    std::ranges::copy(matching(setup_contexts(db, stream), selector), std::back_inserter(setups));
  }
  std::ranges::sort(setups, std::greater());
  return setups;
}

// Walks each matching setup's parts back in time, only as long as they could be on the page.
Places matching_before(Db& db, Archives& archives, const Selector& selector, const Place& start,
                       size_t most) {
  const auto tag = std::ranges::find_if_not(selector.terms, is_setup_key, &Selector::Term::key);
  const bool has_tag = tag != selector.terms.end();
  Places places;
  const auto walk = [&](auto rows) {
    for (const auto [part, part_date, date, run] : rows) {
      if (places.size() == most && part_date < std::get<0>(*places.rbegin())) {
        return;  // a run is no later than its parts
      }
      if (Place(date, run) < start &&
          (!has_tag || !matching_runs({archives.head_of(db, part).get()}, selector).empty())) {
        places.emplace(date, run);
      }
      if (places.size() > most) {
        places.erase(*places.rbegin());
      }
    }
  };
  const auto walk_parts = [&](std::string_view rest, const auto&... values) {
    walk(db.rows<Id, std::int64_t, std::int64_t, Id>(
        fmt::format("SELECT parts.id, parts.date, runs.date, runs.id FROM {}", rest), values...));
  };
  if (has_tag && tag->key == "id") {
    walk_parts("runs JOIN parts ON run = runs.id WHERE runs.id = ?", to_number<Id>(tag->value));
  }
  const std::string_view name = has_tag ? tag_of(*tag) : "";
  const auto tagged = has_tag ? setups_tagged(db, name, tag->value) : std::vector<Id>();
  for (const Id setup : matching_setups(db, selector)) {
    if (std::ranges::binary_search(tagged, setup)) {
      walk_parts(
          "tags CROSS JOIN parts ON parts.id = part CROSS JOIN runs ON runs.id = run"
          " WHERE key = ? AND value = ? AND tags.setup = ? ORDER BY tags.date DESC",
          name, tag->value, setup);
    } else if (!has_tag) {
      walk_parts("parts CROSS JOIN runs ON runs.id = run WHERE setup = ? ORDER BY parts.date DESC",
                 setup);
    }
  }
  return places;
}

}  // namespace

RunPage page_of_runs(Db& db, Archives& archives, const Selector& selector,
                     std::optional<std::string_view> cursor, size_t limit) {
  const Place start = parse_cursor(cursor);
  Places places = selector.terms.empty()
                      ? all_before(db, start, limit + 1)
                      : matching_before(db, archives, selector, start, limit + 1);
  RunPage page;
  if (places.size() > limit) {
    places.erase(*places.rbegin());
    page.next = fmt::format("{}_{}", std::get<0>(*places.rbegin()), std::get<1>(*places.rbegin()));
  }
  for (const auto& [date, run] : places) {
    page.runs.push_back(run);
  }
  return page;
}

}  // namespace blaswatch
