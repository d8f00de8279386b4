#include "workload/logs/fields.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/text.h"

namespace blaswatch {
namespace {

using Word = std::string_view;

// Each in the order of its enumeration.
constexpr std::array<Word, 10> kTypes{"R_16F", "R_16BF", "R_32F", "R_64F",     "C_32F",
                                      "C_64F", "R_8I",   "R_32I", "R_8F_E4M3", "R_8F_E5M2"};
constexpr std::array<Word, 10> kTypeNumbers{"2", "14", "0", "1", "4", "5", "3", "10", "28", "29"};
constexpr std::array<Word, 5> kComputes{"COMPUTE_16F", "COMPUTE_32F", "COMPUTE_64F", "COMPUTE_32I",
                                        "COMPUTE_32F_FAST_TF32"};

}  // namespace

Word Fields::find(Word name) const {
  const auto field = std::ranges::find(all_, name, &std::pair<Word, Word>::first);
  return field == all_.end() ? Word() : field->second;
}

std::int64_t Fields::number_or(Word name, std::int64_t otherwise) const {
  return to_number<std::int64_t>(find(name)).value_or(otherwise);
}

Word Fields::text(Word name) {
  const Word value = find(name);
  complete_ = complete_ && !value.empty();
  return value;
}

std::int64_t Fields::number(Word name) {
  const auto value = to_number<std::int64_t>(find(name));
  complete_ = complete_ && value;
  return value.value_or(0);
}

Word between(Word text, Word mark, char end) {
  const size_t at = text.find(mark);
  if (at == Word::npos) {
    return {};
  }
  text.remove_prefix(at + mark.size());
  return text.substr(0, text.find(end));
}

std::optional<Type> logged_type(Word name) {
  const auto type = place_among<Type>(kTypes, name);
  return type ? type : place_among<Type>(kTypeNumbers, name);
}

std::optional<Compute> logged_compute(Word name) { return place_among<Compute>(kComputes, name); }

std::uint64_t logged_address(Word pointer) {
  pointer.remove_prefix(pointer.find_last_of("xX") + 1);
  std::uint64_t address = 0;  // stays so for "(nil)"
  std::from_chars(pointer.data(), pointer.data() + pointer.size(), address, 16);
  return address;
}

std::int64_t alignment_of(const Case& call, std::initializer_list<Word> pointers) {
  auto bits = static_cast<std::uint64_t>(Case{}.align);
  for (const Word pointer : pointers) {
    bits |= logged_address(pointer);
  }
  // A case has one alignment for all its operands, so the widest element sets the least.
  return std::max({1 << std::countr_zero(bits), bytes_of(call.type), bytes_of(call.out)});
}

}  // namespace blaswatch
