#include "render/render.h"

#include "core/text.h"
#include "render/escape.h"
#include "render/json.h"
#include "tests/analysis/made_up.h"
#include "tests/analysis/trials.h"

namespace blaswatch::made_up {
namespace {

using testing::HasSubstr;
using testing::Not;
using trials::recording;

constexpr std::array kFormats{Format::text, Format::json, Format::markdown, Format::junit,
                              Format::csv};

Comparison small_comparison() {
  const auto launch = [](const char* name) {
    return fmt::format("{}<<<(1,1,1),(32,1,1),0>>>", name);
  };
  return compare(
      report({steady("a", 10, launch("old")), steady("b", 10), steady("c", 10)}),
      report({steady("a", 30, launch("new")), steady("b", 10)}, {{key::kBlasVersion, "13.1.0.3"}}));
}

TEST(Render, TextEndsInTheAnswer) {
  EXPECT_EQ(render(small_comparison(), Format::text),
            R"(Base: cuBLAS 12.8.4.1 (CUDA 12.8.1), NVIDIA H100 80GB HBM3
New:  cuBLAS 13.1.0.3 (CUDA 13.0.2), NVIDIA H100 80GB HBM3

a is 3.00x slower (cause: kernel)
  old becomes new
  base: old
  new:  new

Cases
  case      base       new  change        interval  verdict
  a     10.00 us  30.00 us   3.00x  2.98x to 3.02x   slower
  c     10.00 us                                    missing
  b     10.00 us  10.00 us   +0.0%  -0.2% to +0.2%     same

1 slower, 1 missing, 1 same (threshold 5%)
  Host time is up in none of 2 cases; overall +0.0%.

Slower: 1 of 2 cases is slower, by up to 3.00x; overall time +73.2%.
)");
  EXPECT_THAT(render(small_comparison(), Format::text, true), HasSubstr("\x1b[31m"));
}

TEST(Render, JsonHasTheNamesThatScriptsRelyOn) {
  const std::string json = render(small_comparison(), Format::json);
  for (const char* part : {R"({"verdict":"slower",)", R"("counts":{"broken":0,"slower":1,)",
                           R"("cases":[{"case":"a","verdict":"slower","ratio":3,"interval":[2.9)",
                           R"("cause":"kernel")", R"("base":{"time_us":10,)",
                           R"("new":{"time_us":30,)", R"("kernels":[{"name":"old",)"}) {
    EXPECT_THAT(json, HasSubstr(part));
  }
}

TEST(Render, ListsHoldEveryCase) {
  const std::string junit = render(small_comparison(), Format::junit);
  EXPECT_THAT(junit, HasSubstr(R"(tests="3" failures="1" errors="0" skipped="1")"));
  EXPECT_THAT(junit, HasSubstr("slower, 3.00x (cause: kernel): old becomes new"));
  const std::string csv = render(small_comparison(), Format::csv);
  const auto rows = split(trim(csv), '\n');
  ASSERT_EQ(rows.size(), 4);
  for (const auto row : rows) {
    EXPECT_EQ(split(row, ',').size(), split(rows[0], ',').size()) << row;
  }
}

TEST(Render, SeveralComparisonsAreOneDocument) {
  const std::vector comparisons{compare(report(sweep(3)), report(sweep(3))), small_comparison()};
  EXPECT_THAT(render(comparisons, Format::json),
              testing::StartsWith(R"({"verdict":"slower","comparisons":[{"verdict":"safe")"));
  EXPECT_THAT(render(comparisons, Format::text),
              HasSubstr("\nSlower in 1 of 2 comparisons. cuBLAS 13.1.0.3"));
  EXPECT_EQ(std::ranges::count(render(comparisons, Format::csv), '\n'), 7);
  EXPECT_THAT(render(comparisons, Format::junit), HasSubstr(R"(<testsuite name="cuBLAS 13.1.0.3)"));
}

TEST(Render, ARunAloneListsItsFailuresLast) {
  const Report run =
      report({failed("a", "crashed: signal 11"), failed("b", "unsupported: fp8"),
              steady("c", 10, "[memset];ampere_sgemm_128x64_nn<<<(1,1,1),(32,1,1),0>>>")},
             {{"other_gpu_processes", "2"}});
  EXPECT_EQ(render(run, Format::text), R"(cuBLAS 12.8.4.1 (CUDA 12.8.1) on NVIDIA H100 80GB HBM3
case      time  noise     host  kernel or failure
c     10.00 us   0.2%  5.00 us  ampere sm80 128x64 (2 launches)
a                               crashed: signal 11
b                               unsupported: fp8

Kernels
  case   grid   block  kernel
  c     1x1x1  32x1x1  ampere_sgemm_128x64_nn

Notes
  Another process was on the GPU, so times may be too long.

Ran 3 cases with cuBLAS 12.8.4.1 (CUDA 12.8.1) on NVIDIA H100 80GB HBM3: 1 crashed, 1 unsupported.
)");
  EXPECT_THAT(render(run, Format::junit),
              HasSubstr(R"(tests="3" failures="1" errors="0" skipped="1")"));
  EXPECT_THAT(render(run, Format::csv), HasSubstr(",,,,crashed: signal 11,,"));
  EXPECT_EQ(parse_report(render(run, Format::json)).results.size(), 3);
}

TEST(Render, ALaunchListKeepsItsIdentityThroughARename) {
  EXPECT_THAT(format_json(*kernels_of("nvjet_sm90_hsh_64x8<<<(1,1,1),(1,1,1),0>>>")),
              HasSubstr(R"("identity":"nvjet_hsh_64x8")"));
}

TEST(Render, AStatusThatFailsOrFailedIsShown) {
  const Report base =
      report({failed("a", "error: OLD_STATUS"), failed("b", "error: EVER"), steady("c", 1)});
  const Report next = report({steady("a", 1), failed("b", "error: EVER"), steady("c", 1)});
  const std::string text = render(compare(base, next), Format::text);
  EXPECT_THAT(text, HasSubstr("it was error: OLD_STATUS"));
  EXPECT_THAT(text, HasSubstr("Failing on both sides\n  b: error: EVER\n"));
}

TEST(Render, APreviewIsShownAndDecidesNothing) {
  std::vector comparisons{compare(report(sweep(3)), report(sweep(3))), small_comparison()};
  comparisons[1].is_preview = true;
  EXPECT_THAT(render(comparisons, Format::json), testing::StartsWith(R"({"verdict":"safe")"));
  EXPECT_THAT(render(comparisons, Format::text), HasSubstr("\nPreview: cuBLAS 12.8.4.1"));
  const std::string junit = render(comparisons, Format::junit);
  EXPECT_THAT(junit, HasSubstr(R"(<skipped message="slower, 3.00x)"));
  EXPECT_THAT(junit, Not(HasSubstr("<failure")));
}

TEST(Render, UnknownIsNotGreenInJunit) {
  EXPECT_THAT(render(compare(report(sweep(3)), report({})), Format::junit), HasSubstr("<error "));
  EXPECT_THAT(render(UpgradeAnswer{}, Format::junit), HasSubstr("<error "));
}

TEST(Render, AServersAnswerPrintsAsALocalOneDoes) {
  History history;
  for (const char* name : trials::kRecordings) {
    history.add(name, recording(name));
  }
  const UpgradeAnswer answer =
      answer_upgrade(history.archive, {VersionQuery::parse("12.8"), VersionQuery::parse("13.0")});
  const UpgradeAnswer answer_read = parse_upgrade_answer(format_json(answer));
  const Comparison models = history.compare("gpu=H100,cuda=13.0", "gpu=H200");
  const Comparison models_read = parse_comparison(format_json(models));
  for (const Format format : {Format::text, Format::json, Format::markdown, Format::csv}) {
    EXPECT_TRUE(render(answer_read, format) == render(answer, format));
    EXPECT_TRUE(render(models_read, format) == render(models, format));
  }
  EXPECT_THAT(render(answer, Format::text), HasSubstr("sm90_xmma_symm_l_r_"));
  EXPECT_THAT(render(models, Format::text), HasSubstr("memory-bound"));
}

TEST(Render, AnythingElseIsNoAnswer) {
  for (const char* text :
       {"", "<html>", "{}", "[]", R"({"verdict":"fine","cases":[]})",
        R"({"verdict":null,"cases":7})", R"({"verdict":"safe","cases":[{"ratio":"x"}]})"}) {
    EXPECT_THAT([&] { parse_comparison(text); }, refuses_with("not a comparison")) << text;
  }
  EXPECT_THAT([] { parse_format("xml"); }, refuses_with("junit"));
}

TEST(Render, HostileTextStaysText) {
  const std::string hostile = "=x\x1b[2J\n<b>\xff\"|`";
  const Context context{{key::kGpu, hostile}, {key::kRunId, hostile}, {hostile, hostile}};
  const Comparison comparison =
      compare(report({steady(hostile, 1, hostile + "<<<(1,1,1),(1,1,1),0>>>")}, context),
              report({failed(hostile, hostile)}, context));
  for (const Format format : kFormats) {
    const std::string text = render(comparison, format);
    EXPECT_EQ(text.find_first_of("\x1b\xff"), std::string::npos) << text;
    EXPECT_THAT(text, Not(HasSubstr("\n<b>")));
  }
  EXPECT_THAT(render(comparison, Format::csv), Not(testing::ContainsRegex("[\n,]\"?=x")));
  EXPECT_THAT(render(comparison, Format::junit), Not(HasSubstr("<b>")));
  EXPECT_EQ(parse_comparison(format_json(comparison)).cases.at(0).name, "=x\x1b[2J\n<b>\uFFFD\"|`");
}

Report absurd_report(trials::Random& random) {
  constexpr std::array kTimes{1e-300, 1e-9, 1.0, 1.0, 1.03, 7.0, 1e12, 1e300};
  const auto time = [&] { return kTimes.at(random() % kTimes.size()); };
  Report run = report(sweep(static_cast<int>(random() % 12)),
                      {{key::kGpu, random() % 2 == 0 ? "NVIDIA L4" : "other"}});
  for (Result& result : run.results) {
    result.rounds.resize(random() % 11);
    for (Round& round : result.rounds) {
      round = {.time_us = time(), .host_us = time()};
    }
    if (result.rounds.size() == 1 && random() % 2 == 0) {
      result.spread = Spread{.stddev_us = time(), .repetitions = static_cast<int>(random() >> 33)};
    }
    if (random() % 8 == 0) {
      result.failure = Failure::parse("wrong: sum");
    }
  }
  return run;
}

TEST(Render, AbsurdTimesStillGiveAConsistentAnswer) {
  trials::Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    CompareOptions options{.threshold = 0.05 * (trial % 3)};
    if (trial % 2 == 0) {
      options.workload = parse_suite("sgemm/NN/{1..13}x64x64 1000000", "test");
    }
    const Report base = absurd_report(random);
    const Comparison comparison = compare(base, absurd_report(random), options);
    for (const CaseComparison& compared : parse_comparison(format_json(comparison)).cases) {
      if (compared.ratio) {
        const auto [low, high] = compared.interval.value();
        EXPECT_TRUE(low <= *compared.ratio && *compared.ratio <= high) << trial;
        EXPECT_TRUE(compared.verdict != CaseVerdict::slower || low > 1) << trial;
      }
    }
    EXPECT_TRUE(comparison.coverage.share >= 0 && comparison.coverage.share <= 1) << trial;
    EXPECT_THAT(render(comparison, Format::text), Not(HasSubstr("nan"))) << trial;
  }
}

TEST(Escape, ForEachPlace) {
  EXPECT_EQ(escape_terminal("µs\t\x1b\xc2\x9b\xe2\x80 ok"), "µs \uFFFD\uFFFD\uFFFD\uFFFD ok");
  EXPECT_EQ(escape_markdown("[a](b) <i> *c* | `d`"), R"(\[a\](b) \<i\> \*c\* \| \`d\`)");
  EXPECT_EQ(escape_markdown("@all"), "@&#8203;all");
  EXPECT_EQ(markdown_code("a|b"), "`a\\|b`");
  EXPECT_EQ(markdown_code("`a``"), "``` `a`` ```");
  EXPECT_EQ(escape_xml("<a b=\"&\">"), "&#60;a b=&#34;&#38;&#34;&#62;");
  EXPECT_EQ(csv_cell("\t=1+1"), "' =1+1");
  EXPECT_EQ(csv_cell("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(csv_cell("sgemm/NN/8x8x8"), "sgemm/NN/8x8x8");
}

}  // namespace
}  // namespace blaswatch::made_up
