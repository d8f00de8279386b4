// Seeded, so that a failure repeats.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <random>

#include "core/case.h"
#include "core/date.h"
#include "core/gzip.h"
#include "core/operation.h"
#include "core/report_file.h"
#include "core/text.h"

namespace blaswatch {
namespace {

class Property : public testing::Test {
 protected:
  size_t below(size_t end) { return random_() % end; }
  bool one_in(size_t odds) { return below(odds) == 0; }
  double time() { return std::pow(10, std::uniform_real_distribution(-3.0, 9.0)(random_)); }

  template <typename Choices>
  auto any_of(const Choices& choices) {
    return choices[below(choices.size())];
  }

  // The words of a name that is often a case: OP, MODE, SIZES and options.
  std::vector<std::string> case_words() {
    static const std::map<std::string_view, std::string_view> kValues{
        {"type", "f16 bf16 f32 f64 c32 i8 e4m3"},
        {"typeb", "f16 e5m2"},
        {"out", "f16 f32 bf16"},
        {"compute", "f32 tf32"},
        {"scale", "none tensor"},
        {"fastaccum", "0 1"},
        {"order", "col row"},
        {"epilogue", "none bias gelu"},
        {"batching", "strided pointers"},
        {"alias", "none a b"},
        {"streams", "1 2"},
        {"load", "rested sustained"},
        {"batch", "1 2 1000"},
        {"align", "2 16 256"},
        {"beta", "0 -0 1 0.1 1e-3"},
        {"workspace", "0 4mib 33554432"}};
    const Operation operation = any_of(operations());
    std::vector<std::string> words(3);
    words[0] = operation.prefixes.empty() ? "" : std::string(1, any_of(operation.prefixes));
    words[0] += operation.name;
    for (const ModeLetter& letter : operation.mode) {
      words[1] += any_of(letter.allowed);
    }
    for (size_t i = 0; i < operation.sizes.size(); ++i) {
      words[2] += (i == 0 ? "" : "x") + std::to_string(one_in(2) ? 64 : 1 + below(64));
    }
    for (const auto option : split(trim(operation.options), ' ')) {
      const auto values = kValues.find(option);
      if (option == "type" || one_in(6)) {
        const auto choices = values == kValues.end() ? "64 128 4096 8192" : values->second;
        words.push_back(fmt::format("{}:{}", option, any_of(split(choices, ' '))));
      }
    }
    return words;
  }

  std::string respelt(std::vector<std::string> words) {
    std::shuffle(words.begin() + 3, words.end(), random_);
    std::string name = fmt::to_string(fmt::join(words, "/"));
    for (char& c : name) {
      c = static_cast<char>(one_in(2) ? std::toupper(c) : std::tolower(c));
    }
    return name;
  }

  std::string text() {
    static const std::vector<std::string> kPieces{
        "a", "\"", "\\",    "/",   "NaN", "-Infinity", "\n", std::string(1, '\0'),
        "é", "😀", "_mean", "<b>", ":",   "%s",        "{}", " "};
    std::string pieces;
    for (size_t count = below(6); count > 0; --count) {
      pieces += any_of(kPieces);
    }
    return pieces;
  }

  Result result(std::string name) {
    Result made{.name = std::move(name), .label = text()};
    if (one_in(4)) {
      made.spread = {.stddev_us = one_in(4) ? 0 : time(),
                     .repetitions = static_cast<int>(below(9))};
    }
    made.rounds.resize(made.spread ? 1 : below(5));
    for (Round& round : made.rounds) {
      round = {time(), one_in(4) ? 0 : time(), static_cast<std::int64_t>(1 + below(1ULL << 40))};
      for (size_t count = below(4); count > 0; --count) {
        round.counters[text()] = time() - time();
      }
    }
    if (made.rounds.empty() || one_in(4)) {
      made.failure = {static_cast<Failure::Kind>(below(6)), std::string(trim(text()))};
    }
    return made;
  }

  Report report() {
    Report made;
    for (size_t count = below(5); count > 0; --count) {
      made.context[one_in(4) ? "num_cpus" : text()] = one_in(2) ? text() : "12";
    }
    for (size_t i = 1 + below(8); i > 0; --i) {
      made.results.push_back(result(one_in(2) ? fmt::format("sgemm/NT/{}x8x8", i)
                                              : fmt::format("BM_{}{}", i, text())));
    }
    return made;
  }

 private:
  std::mt19937_64 random_{1};
};

TEST_F(Property, EverySpellingOfACaseHasOneNameThatMeansTheSameCall) {
  size_t cases = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const auto words = case_words();
    const std::string spelling = respelt(words);
    const auto call = try_parse_case(spelling);
    ASSERT_EQ(try_parse_case(respelt(words)), call) << spelling;
    if (call) {
      ++cases;
      ASSERT_EQ(parse_case(name_of(*call)), *call) << spelling;
    }
  }
  EXPECT_GT(cases, 1000);
}

TEST_F(Property, ACanonicalNameHasItsOptionsSortedAndNoneToSpare) {
  for (int trial = 0; trial < 1000; ++trial) {
    const auto call = try_parse_case(respelt(case_words()));
    const std::string name = call ? name_of(*call) : "sgemm/NN/1x1x1";
    const auto words = split(name, '/');
    ASSERT_TRUE(std::ranges::is_sorted(words.begin() + 3, words.end(), {}, [](auto word) {
      return word.substr(0, word.find(':'));
    })) << name;
    for (std::ptrdiff_t option = 3; option < std::ssize(words); ++option) {
      auto fewer = words;
      fewer.erase(fewer.begin() + option);
      ASSERT_NE(try_parse_case(fmt::to_string(fmt::join(fewer, "/"))), call) << name;
    }
  }
}

TEST_F(Property, AReportReadsBackExactly) {
  for (int trial = 0; trial < 300; ++trial) {
    const Report written = report();
    const std::string file = format_report(written);
    ASSERT_TRUE(parse_report(one_in(2) ? file : gzip(file)) == written) << file;
  }
}

TEST_F(Property, ADateReadsBackExactly) {
  for (int trial = 0; trial < 1000; ++trial) {
    const Time moment(std::chrono::seconds(below(1ULL << 33)));
    ASSERT_EQ(parse_date(format_date(moment)), moment) << format_date(moment);
  }
}

}  // namespace
}  // namespace blaswatch
