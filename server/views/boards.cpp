#include "server/views/boards.h"

#include <algorithm>
#include <tuple>

#include "server/views/calls.h"

namespace blaswatch {
namespace {

Board board_of(const Archive& archive, const std::vector<const Slice*>& slices) {
  const auto has_calls = [&](const Slice* slice) {
    return std::ranges::any_of(slice->runs,
                               [&](const RunHead* run) { return holds_calls(archive, *run); });
  };
  Board board{.library = slices.front()->release.library, .program = slices.front()->program};
  board.has_calls = board.program.empty() && std::ranges::any_of(slices, has_calls);
  const auto has_version = [](const Slice* slice) { return !slice->release.version.empty(); };
  const bool has_versions = std::ranges::any_of(slices, has_version);
  for (const Slice* slice : slices) {
    if ((!board.has_calls || has_calls(slice)) && (!has_versions || has_version(slice))) {
      board.releases.insert(slice->release);
      board.gpus[slice->gpu].push_back(slice);
    }
  }
  return board;
}

}  // namespace

std::vector<Board> boards_of(const Archive& archive, const std::vector<Slice>& slices) {
  std::map<std::tuple<std::string_view, bool, std::string_view>, std::vector<const Slice*>> groups;
  for (const Slice& slice : slices) {
    const std::string& library = slice.release.library;
    groups[{slice.program, library != kCublas, library}].push_back(&slice);
  }
  std::vector<Board> boards;
  boards.reserve(groups.size());
  for (const auto& [name, members] : groups) {
    boards.push_back(board_of(archive, members));
  }
  return boards;
}

}  // namespace blaswatch
