#include "server/views/size_pattern.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "core/case.h"
#include "core/error.h"
#include "core/operation.h"
#include "core/text.h"
#include "server/views/calls.h"

namespace blaswatch {
namespace {

constexpr size_t kSizesPiece = 2;  // of OP/MODE/SIZES/option...
constexpr size_t kFewestCases = 4;
constexpr size_t kSparsestGrid = 3;  // cells for each case

bool is_letter(std::string_view size) {
  return size.size() == 1 && size[0] >= 'a' && size[0] <= 'z';
}

std::string with_sizes(std::string_view name, const auto& sizes) {
  auto pieces = split(name, '/');
  const std::string joined = fmt::to_string(fmt::join(sizes, "x"));
  pieces.at(kSizesPiece) = joined;
  return fmt::to_string(fmt::join(pieces, "/"));
}

// Each case's sizes along a pattern's one or two axes.
using Cells = std::vector<std::vector<std::string_view>>;
using Patterns = std::unordered_map<std::string, Cells>;

// A line with a few strays beside it is no grid.
bool is_grid(const Cells& cells) {
  std::map<std::string_view, int> rows;
  std::map<std::string_view, int> columns;
  for (const auto& cell : cells) {
    ++rows[cell[0]];
    ++columns[cell[1]];
  }
  const auto crossed = std::ranges::count_if(
      cells, [&](const auto& cell) { return rows[cell[0]] > 1 && columns[cell[1]] > 1; });
  return 2 * crossed > std::ssize(cells) &&
         rows.size() * columns.size() <= kSparsestGrid * cells.size();
}

void add_patterns(Patterns& patterns, std::string_view name, std::string_view letters) {
  const auto sizes = split(split(name, '/').at(kSizesPiece), 'x');
  for (unsigned varying = 1; varying < 1U << sizes.size(); ++varying) {
    if (std::popcount(varying) > 2) {
      continue;
    }
    auto pattern = sizes;
    std::vector<std::string_view> cell;
    for (size_t place = 0; place < sizes.size(); ++place) {
      if ((varying >> place & 1U) != 0) {
        cell.push_back(std::exchange(pattern[place], letters.substr(place, 1)));
      }
    }
    patterns[with_sizes(name, pattern)].push_back(std::move(cell));
  }
  if (std::ranges::count(sizes, sizes[0]) == std::ssize(sizes)) {
    patterns[with_sizes(name, std::vector(sizes.size(), 'n'))].push_back({sizes[0]});
  }
}

std::vector<FoundPattern> fullest_first(const Patterns& patterns) {
  std::vector<FoundPattern> found;
  for (const auto& [text, cells] : patterns) {
    const size_t axes = cells.front().size();
    if (cells.size() >= kFewestCases && (axes == 1 || is_grid(cells))) {
      found.push_back({.text = text, .axes = axes, .cases = cells.size()});
    }
  }
  std::ranges::sort(found, [](const FoundPattern& a, const FoundPattern& b) {
    return std::tie(b.cases, a.text) < std::tie(a.cases, b.text);
  });
  return found;
}

}  // namespace

SizePattern::SizePattern(std::string_view text) {
  const std::string lower = to_lower(trim(text));
  const auto pieces = split(lower, '/');
  std::vector<std::string_view> example;
  for (const auto size : split(pieces.size() > kSizesPiece ? pieces[kSizesPiece] : "", 'x')) {
    sizes_.emplace_back(size);
    example.push_back(is_letter(size) ? "1" : size);
    if (is_letter(size) && axes_.find(size) == std::string::npos) {
      axes_ += size;
    }
  }
  if (axes_.empty() || axes_.size() > 2) {
    throw Error(
        "'{}' is not a pattern: put a letter for one or two sizes of a case, as in "
        "sgemm/NN/256x256xk",
        text);
  }
  const std::string canonical = name_of(parse_case(with_sizes(lower, example)));
  const auto sizes = split(canonical, '/').at(kSizesPiece);
  before_ = canonical.substr(0, sizes.data() - canonical.data());
  after_ = canonical.substr(before_.size() + sizes.size());
}

std::optional<std::vector<std::int64_t>> SizePattern::sizes_of(std::string_view name) const {
  if (!name.starts_with(before_) || !name.substr(before_.size()).ends_with(after_)) {
    return std::nullopt;
  }
  const auto sizes =
      split(name.substr(before_.size(), name.size() - before_.size() - after_.size()), 'x');
  std::vector<std::int64_t> along(axes_.size());
  const auto fits = [&](std::string_view wanted, std::string_view size) {
    if (!is_letter(wanted)) {
      return wanted == size;
    }
    const auto number = to_number<std::int64_t>(size).value_or(0);
    const auto earlier = std::exchange(along[axes_.find(wanted)], number);
    return number > 0 && (earlier == 0 || earlier == number);
  };
  return std::ranges::equal(sizes_, sizes, fits) ? std::optional(along) : std::nullopt;
}

std::vector<FoundPattern> find_patterns(const std::vector<std::string>& names) {
  Patterns ordinary;
  Patterns loaded;
  for (const std::string& name : names) {
    if (const auto call = try_parse_case(name); call && call->alias == Alias::none) {
      add_patterns(is_ordinary(*call) ? ordinary : loaded, name, operation_of(call->routine).sizes);
    }
  }
  auto found = fullest_first(ordinary);
  std::ranges::move(fullest_first(loaded), std::back_inserter(found));
  return found;
}

}  // namespace blaswatch
