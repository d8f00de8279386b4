#include "core/report_file.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/gzip.h"

namespace blaswatch {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string file_of(std::string_view rows) { return fmt::format(R"({{"benchmarks":[{}]}})", rows); }

std::vector<Result> results_of(std::string_view rows) {
  return parse_report(file_of(rows)).results;
}

std::string row(std::string_view name, double time_us, std::string_view more = "") {
  return fmt::format(R"({{"name":"{}","real_time":{},"time_unit":"us"{}}})", name, time_us, more);
}

auto timed(double time_us) { return Field(&Round::time_us, time_us); }
auto named(const char* name) { return Field(&Result::name, name); }

void expect_refusal(std::string_view bytes, const char* reason) {
  EXPECT_THAT([&] { parse_report(bytes); }, ThrowsMessage<Error>(HasSubstr(reason))) << bytes;
}

TEST(ReportFile, ReadsARecordingAndWritesItBackWhole) {
  const Report report = read_report(PROJECT_DIR "/data/recordings/h100-cublas-13.1.0.3.json.gz");
  EXPECT_EQ(value_of(report.context, key::kCudaVersion), "13.0.2");
  ASSERT_EQ(report.results.size(), 1000);
  EXPECT_EQ(report.results[0].name, "cgemm/NN/1000x1000x1000");
  ASSERT_EQ(report.results[0].rounds.size(), 4);
  EXPECT_EQ(report.results[0].rounds[1],
            (Round{160.704, 12.9, 8, {{"GFLOPS", 49780.96}, {"sm_mhz", 1978}}}));
  EXPECT_TRUE(parse_report(format_report(report)) == report);
}

TEST(ReportFile, GivesEveryUnitInMicroseconds) {
  const auto results = results_of(R"({"name":"a","real_time":2000},
      {"name":"a","real_time":3000,"time_unit":"ns"}, {"name":"a","real_time":4,"time_unit":"us"},
      {"name":"a","real_time":5,"time_unit":"ms"}, {"name":"a","real_time":6,"time_unit":"s"})");
  EXPECT_THAT(results.at(0).rounds,
              ElementsAre(timed(2), timed(3), timed(4), timed(5e3), timed(6e6)));
  expect_refusal(file_of(R"({"name":"a","real_time":1,"time_unit":"min"})"), "time_unit \"min\"");
}

TEST(ReportFile, PrefersTheHostTimeThatBenchCounts) {
  EXPECT_THAT(results_of(row("a", 5, R"(,"cpu_time":900,"host_us":3)")).at(0).rounds,
              ElementsAre(Round{.time_us = 5, .host_us = 3}));
}

TEST(ReportFile, ReadsQuotedNumbersAndFlags) {
  EXPECT_THAT(results_of(R"({"name":"a","real_time":"2e3","iterations":"8","skipped":"false"})"),
              ElementsAre(Result{.name = "a", .rounds = {{.time_us = 2, .samples = 8}}}));
  EXPECT_EQ(
      results_of(row("a", 1, R"(,"x":"2.5","y":"text","z":"nan")")).at(0).rounds.at(0).counters,
      (Counters{{"x", 2.5}}));
}

TEST(ReportFile, StripsRunOptionsButNotThreads) {
  const std::vector<std::pair<std::string, std::string>> names{
      {"a/8/min_time:0.5/min_warmup_time:1/iterations:3/repeats:2/manual_time", "a/8"},
      {"a/8/process_time/real_time/threads:4", "a/8/threads:4"},
      {"a/iterations:3/size:8", "a/iterations:3/size:8"},
      {"a/real_time/threads:2/real_time", "a/threads:2"},
      {"real_time", "real_time"},
      {"GEMMEX/tn/8x8x8/type:F16/batch:2/iterations:8/manual_time",
       "gemmex/TN/8x8x8/batch:2/type:f16"},
      {"SGEMM/1000/1/1", "SGEMM/1000/1/1"}};
  for (const auto& [written, name] : names) {
    EXPECT_EQ(results_of(row(written, 1)).at(0).name, name);
  }
}

TEST(ReportFile, JoinsSpellingsOfACaseButNotForeignBenchmarksThatDifferInOptions) {
  const auto ours = results_of(row("sgemm/NN/8x8x8", 1) + ',' + row("SGEMM/nn/8x8x8/beta:0", 2));
  ASSERT_EQ(ours.size(), 1);
  EXPECT_THAT(ours[0].rounds, ElementsAre(timed(1), timed(2)));
  EXPECT_THAT(results_of(row("a/iterations:1", 1) + ',' + row("a/iterations:9", 2)),
              ElementsAre(named("a/iterations:1"), named("a/iterations:9")));
}

TEST(ReportFile, KnowsOldAggregatesByTheirCompany) {
  const std::string aggregates = row("a_mean", 2) + ',' + row("a_stddev", 0.5);
  const auto with_rounds = results_of(row("a", 1) + ',' + row("a", 3) + ',' + aggregates);
  EXPECT_THAT(with_rounds, ElementsAre(Field(&Result::rounds, ElementsAre(timed(1), timed(3)))));
  EXPECT_THAT(results_of(aggregates),
              ElementsAre(Result{.name = "a", .rounds = {{.time_us = 2}}, .spread = Spread{0.5}}));
  EXPECT_THAT(results_of(row("BM_mean", 1) + ',' + row("BM_median", 1)),
              ElementsAre(named("BM_mean"), named("BM_median")));
}

TEST(ReportFile, TakesTheMedianOfAggregatesAlone) {
  const auto aggregate = [](const char* statistic, double time) {
    return row(fmt::format("a/real_time_{}", statistic), time,
               fmt::format(R"(,"run_type":"aggregate","run_name":"a/real_time","repetitions":5,)"
                           R"("aggregate_name":"{}")",
                           statistic));
  };
  EXPECT_THAT(results_of(aggregate("mean", 9) + ',' + aggregate("median", 8) + ',' +
                         aggregate("stddev", 1) + ',' + aggregate("cv", 0.1)),
              ElementsAre(Result{.name = "a", .rounds = {{.time_us = 8}}, .spread = Spread{1, 5}}));
}

TEST(ReportFile, LeavesOutComplexityFits) {
  EXPECT_THAT(results_of(row("a/8", 1) + R"(,{"name":"a_BigO","real_coefficient":4,"big_o":"N"},
                                             {"name":"a_RMS","rms":0.1})"),
              ElementsAre(named("a/8")));
}

TEST(ReportFile, KeepsFailuresAsResults) {
  const auto failed = [](const char* message) {
    return fmt::format(R"(,"error_occurred":true,"error_message":"{}")", message);
  };
  const auto results =
      results_of(row("a", 7, failed("no handle")) + ',' + row("b", 0, failed("timeout: 9 s")) +
                 ',' + row("b", 7, failed("wrong: off by 8")) + ',' +
                 row("c", 0, R"(,"skipped":true,"skip_message":"no AVX")") + ',' + row("d", 0));
  using enum Failure::Kind;
  EXPECT_THAT(
      results,
      ElementsAre(
          Result{.name = "a", .failure = Failure{error, "no handle"}},
          Result{.name = "b", .rounds = {{.time_us = 7}}, .failure = Failure{wrong, "off by 8"}},
          Result{.name = "c", .failure = Failure{unsupported, "no AVX"}},
          Result{.name = "d", .failure = Failure{error, "no time was measured"}}));
}

TEST(ReportFile, ReadsBareNanAndInfinityWhereverABlockEnds) {
  const std::string rows =
      row(R"(NaN \" Infinity\\)", 1, R"(,"a":NaN,"b":-Infinity,"c":-1e-3,"d":inf,"e":-nan)");
  const Result expected{.name = "NaN \" Infinity\\",
                        .rounds = {{.time_us = 1, .counters = {{"c", -1e-3}}}}};
  for (size_t shift = 0; shift < rows.size() + 20; ++shift) {
    EXPECT_THAT(results_of(std::string((32 << 10) - shift, ' ') + rows), ElementsAre(expected));
  }
}

TEST(ReportFile, ReadsTheBytesThatGoogleBenchmarkLeavesUnescaped) {
  const auto results = results_of(row("a", 1, ",\"label\":\"\x1b[31mgr\xf6\xdf é\""));
  EXPECT_EQ(results.at(0).label.substr(0, 7), "\x1b[31mgr");
  EXPECT_THAT(results.at(0).label, testing::EndsWith("é"));
  EXPECT_TRUE(parse_report(format_report({.results = results})).results == results);
}

TEST(ReportFile, ACounterWithAFieldsNameDoesNotTakeItsPlace) {
  EXPECT_THAT(
      results_of(
          row("a", 5, R"(,"iterations":8,"iterations":40,"real_time":9,"skipped":3e0,"big_o":2)")),
      ElementsAre(Result{
          .name = "a",
          .rounds = {{.time_us = 5, .samples = 8, .counters = {{"big_o", 2}, {"skipped", 3}}}}}));
  expect_refusal(R"({"context":{"json_schema_version":2}})", "upgrade blaswatch");
}

TEST(ReportFile, ReadsTokensWhereverABlockEnds) {
  const Result expected{.name = "größe",
                        .rounds = {{.time_us = 0.1234567890123, .counters = {{"key", -7}}}}};
  const std::string rows = row(expected.name, 0.1234567890123, R"(,"key":-7)");
  for (size_t shift = 0; shift < rows.size() + 20; ++shift) {
    EXPECT_THAT(results_of(std::string((32 << 10) - shift, '\n') + rows), ElementsAre(expected));
  }
  expect_refusal(file_of(std::string(40'000, '\n') + "1 2\n\n"), "at line 40001");
}

TEST(ReportFile, WritesNoTimeOfZeroForAWrongResult) {
  const Report report{.results = {{.name = "a",
                                   .rounds = {{.time_us = 2}, {.time_us = 3}},
                                   .failure = Failure::parse("wrong: off by 8")}}};
  EXPECT_THAT(format_report(report), testing::Not(HasSubstr(R"("real_time":0)")));
  EXPECT_TRUE(parse_report(format_report(report)) == report);
}

TEST(ReportFile, SkipsAByteOrderMark) {
  const std::string text = "\xef\xbb\xbf" + file_of(row("a", 1));
  EXPECT_THAT(parse_report(text).results, ElementsAre(named("a")));
  EXPECT_THAT(parse_report(gzip(text)).results, ElementsAre(named("a")));
}

TEST(ReportFile, RefusesAFileThatIsCutOffAnywhereAsCutOff) {
  const std::string text = file_of(row("é\\u00e9", -1.5e-7, R"(,"x":NaN,"y":[true,null])"));
  for (const std::string& whole : {text, gzip(text)}) {
    for (size_t size = 2; size < whole.size(); ++size) {
      expect_refusal(whole.substr(0, size), "cut off");
    }
  }
}

TEST(ReportFile, SaysWhatIsWrongWithOtherFiles) {
  expect_refusal(" \n", "empty");
  expect_refusal("name,iterations\n", "not JSON at line 1");
  expect_refusal("{\n\n\"benchmarks\": [1 2]}", "not JSON at line 3");
  expect_refusal(file_of(row("a", 1)) + "more", "not JSON");
  expect_refusal("\xff\xfe{", "UTF-16");
  expect_refusal("[]", "no \"benchmarks\"");
  expect_refusal(file_of(""), "no \"benchmarks\"");
  expect_refusal(file_of(R"({"real_time":1})"), "no name");
  expect_refusal(file_of(row("/manual_time", 1)), "no name");
  expect_refusal(file_of(R"({"name":"a","cpu_time":1})"), "\"a\" has no real_time");
  expect_refusal(file_of(R"({"name":"a","real_time":"1,5"})"), "write a plain number");
  expect_refusal(file_of(row("a_cv", 1, R"(,"run_type":"Aggregate")")), "run_type");
  expect_refusal(gzip(file_of(row("a", 1))) + "more", "damaged");
  expect_refusal(R"({"context":{"blaswatch_format":"2"},"benchmarks":7})", "upgrade blaswatch");
}

TEST(ReportFile, ReadsNvbenchWithItsKeysInAnyOrder) {
  const Report report = parse_report(R"({"benchmarks": [{"states": [
      {"summaries": [{"data": [{"value": "0.002", "name": "value"}], "tag": "nv/batch/time/gpu/mean"},
                     {"data": [{"value": "0.003", "name": "value"}], "tag": "nv/cold/time/gpu/mean"}],
       "name": "Device=1 N=8", "device": 1},
      {"name": "Device=1 N=9", "device": 1, "is_skipped": true, "skip_reason": "odd"}],
      "name": "copy"}], "devices": [{"name": "Idle GPU", "id": 0}, {"name": "Busy GPU", "id": 1}]})");
  EXPECT_EQ(report.context, (Context{{"gpu", "Busy GPU"}, {"timer", "nvbench"}}));
  EXPECT_THAT(report.results,
              ElementsAre(Result{.name = "copy/N=8", .rounds = {{.time_us = 3000}}},
                          Result{.name = "copy/N=9",
                                 .failure = Failure{Failure::Kind::unsupported, "odd"}}));
}

TEST(ReportFile, RefusesWhatIsPastALimit) {
  const auto many = [](size_t count, const char* pattern) {
    std::string text;
    for (size_t i = 0; i < count; ++i) {
      text += fmt::format(fmt::runtime(pattern), i);
    }
    return text;
  };
  const std::vector<std::pair<std::string, const char*>> files{
      {std::string(kMostNesting + 1, '['), "nesting"},
      {file_of(row(std::string(kMostNameBytes + 1, 'a'), 1)), "in a name"},
      {gzip('"' + std::string(2 * kMostTextBytes, 'a')), "in one text"},
      {gzip('[' + std::string(2 * kMostTextBytes, ' ')), "in one text"},
      {file_of(many(kMostRoundsOfCase + 1, R"({{"name":"a","real_time":1}},)")), "rounds of a"},
      {file_of(many(kMostCasesInReport + 1, R"({{"name":"{}","real_time":1}},)")), "cases"},
      {file_of('{' + many(kMostCountersInRound + 1, R"("{}":1,)")), "counters"},
      {R"({"context":{)" + many(kMostContextKeys + 1, R"("{}":1,)"), "context keys"}};
  for (const auto& file : files) {
    EXPECT_THAT([&] { parse_report(file.first); }, ThrowsMessage<TooLarge>(HasSubstr(file.second)));
  }
}

TEST(Gzip, ReadsSeveralMembersAndStopsAtItsLimit) {
  const std::string text(100'000, 'a');
  EXPECT_EQ(gunzip(gzip(text) + gzip("b"), text.size() + 1), text + 'b');
  EXPECT_THROW(gunzip(gzip(text), text.size() - 1), TooLarge);
}

}  // namespace
}  // namespace blaswatch
