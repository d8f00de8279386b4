#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/page.h"

// What the tables of a page are made of. An absent value gives an empty cell.
namespace blaswatch {

// A page stays short enough to read, and for a pull request's comment. JSON and CSV hold the rest.
inline constexpr size_t kMostCasesInOneTable = 20;

std::string time_cell(std::optional<double> us);
std::string ratio_cell(std::optional<double> ratio);
std::string share_cell(std::optional<double> share);
std::string whole_cell(std::optional<double> value, std::string_view unit);  // "700 W"
std::string bytes_cell(std::int64_t bytes);

// A kernel's name without its signature, and cut short.
std::string short_name(std::string_view name);

// Each distinct kernel of a call; or the first few, and then null for the rest.
std::vector<const Kernel*> distinct_kernels(const CaseSide& side);

// Leaves out the columns that are empty below the header. The last is prose if it has this header.
Block table_of(std::vector<Block::Row> rows, std::string_view prose = "");

// Leaves out empty lines, and the block if no other is left.
void add_lines(Page& page, Block::Kind kind, std::vector<std::string> lines,
               Tone tone = Tone::plain);

}  // namespace blaswatch
