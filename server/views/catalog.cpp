#include <map>
#include <set>

#include "analysis/release.h"
#include "core/date.h"
#include "server/views/boards.h"
#include "server/views/view.h"

namespace blaswatch {
namespace {

// A night missed, with half a day's grace for a slow queue.
constexpr std::chrono::hours kQuietAfter{36};

struct GpuEntry {
  const RunHead* newest = nullptr;
  std::set<std::string_view> cards;
  std::set<std::string_view> drivers;

  void add(const Slice& slice) {
    if (newest == nullptr || is_newer(slice.runs.front(), newest)) {
      newest = slice.runs.front();
    }
    for (const RunHead* run : slice.runs) {
      if (slice.program.empty()) {  // as in /fleet
        cards.insert(value_of(run->context, key::kGpuId));
      }
      drivers.insert(value_of(run->context, key::kDriverVersion));
    }
  }
};

void write_gpu(JsonWriter& field, std::string_view gpu, const GpuEntry& entry) {
  std::map<Version, std::string_view> drivers;
  for (const auto driver : entry.drivers) {
    if (const auto version = Version::parse(driver)) {
      drivers.emplace(*version, driver);
    }
  }
  field("gpu", gpu);
  field("cards", entry.cards.size());
  field("last_run", entry.newest->id);
  field("last_date", format_date(entry.newest->date));
  field("quiet", current_time() - entry.newest->date > kQuietAfter);
  field("drivers", std::views::values(drivers));
}

void write_release(JsonWriter& field, const LibraryRelease& release, const RunHead& run) {
  field("release", release.id());
  field("library", release.library);
  field("version", release.version);
  if (const auto cuda = version_of(run.context, VersionQuery::Of::cuda)) {
    field("cuda", cuda->text());
  }
}

void write_board(JsonWriter& field, const Board& board) {
  field("library", std::string_view(board.library));
  field("program", board.program);
  field("calls", board.has_calls);
  field("releases", std::views::transform(board.releases, &LibraryRelease::id));
  field("gpus", json_objects(board.gpus, [&](const auto& it) {
          field("gpu", std::string_view(it.first));
          field("releases", std::views::transform(
                                it.second, [](const Slice* slice) { return slice->release.id(); }));
        }));
}

}  // namespace

void view_catalog(const View& view, JsonWriter& field) {
  const Archive archive = view.whole_archive();
  const auto slices = slices_of(archive);
  std::map<std::string, GpuEntry> gpus;
  std::map<LibraryRelease, const RunHead*> releases;
  for (const Slice& slice : slices) {
    gpus[slice.gpu].add(slice);
    releases.try_emplace(slice.release, slice.runs.front());
  }
  field("gpus", json_objects(gpus, [&](const auto& it) { write_gpu(field, it.first, it.second); }));
  field("releases", json_objects(releases, [&](const auto& it) {
          write_release(field, it.first, *it.second);
        }));
  const auto boards = boards_of(archive, slices);
  field("boards", json_objects(boards, [&](const Board& board) { write_board(field, board); }));
}

}  // namespace blaswatch
