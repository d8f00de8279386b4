#include "analysis/conclusion.h"
#include "analysis/release.h"
#include "analysis/wording.h"
#include "render/escape.h"
#include "render/listings.h"

namespace blaswatch {
namespace {

class TestSuite {
 public:
  explicit TestSuite(std::string_view name)
      : name_(escape_xml(name.empty() ? "blaswatch" : name)) {}

  // `outcome` is failure, error or skipped, or empty for a pass.
  void add(std::string_view name, double seconds, std::string_view outcome, std::string_view why) {
    ++tests_;
    failures_ += outcome == "failure" ? 1 : 0;
    errors_ += outcome == "error" ? 1 : 0;
    skipped_ += outcome == "skipped" ? 1 : 0;
    body_ += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.9f}")", name_,
                         escape_xml(name), seconds);
    body_ += outcome.empty() ? "/>\n"
                             : fmt::format("><{0} message=\"{1}\">{1}</{0}></testcase>\n", outcome,
                                           escape_xml(why));
  }

  [[nodiscard]] std::string text() const {
    return fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
        "{}  </testsuite>\n",
        name_, tests_, failures_, errors_, skipped_, body_);
  }

 private:
  std::string name_;
  std::string body_;
  int tests_ = 0;
  int failures_ = 0;
  int errors_ = 0;
  int skipped_ = 0;
};

std::string_view outcome_of(CaseVerdict verdict, Verdict whole) {
  switch (verdict) {
    case CaseVerdict::broken:
      return "failure";
    case CaseVerdict::slower:  // under a workload, only if its total is
      return whole == Verdict::slower || whole == Verdict::broken ? "failure" : "";
    case CaseVerdict::failing:
    case CaseVerdict::unsure:
    case CaseVerdict::missing:
      return "skipped";
    default:
      return "";
  }
}

std::string message_of(const CaseComparison& compared) {
  return fmt::format("{}{}{}: {}", name_of(compared.verdict),
                     compared.ratio ? ", " + format_ratio(*compared.ratio) : "",
                     compared.cause ? fmt::format(" (cause: {})", name_of(*compared.cause)) : "",
                     compared.detail);
}

std::string document_of(std::string_view suites) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites "
      "name=\"blaswatch\">\n{}</testsuites>\n",
      suites);
}

}  // namespace

std::string format_junit(const Listing& listing) {
  const auto& [verdict, summary, comparisons] = listing;
  std::string text;
  // Skipped tests show as green, so the whole is a test too wherever no case fails for it.
  bool any_failure = false;
  for (const Comparison* comparison : comparisons) {
    TestSuite suite(setup_label(comparison->next.label, comparison->gpu));
    for (const CaseComparison& compared : comparison->cases) {
      const auto& next = compared.next;
      const auto outcome = outcome_of(compared.verdict, comparison->verdict);
      any_failure = any_failure || outcome == "failure";
      suite.add(compared.name, next && next->summary ? next->summary->time_us / 1e6 : 0, outcome,
                message_of(compared));
    }
    text += suite.text();
  }
  const bool is_first_night = !comparisons.empty() && starts_history(*comparisons.front());
  if (verdict != Verdict::safe && !any_failure && !is_first_night) {
    TestSuite whole("blaswatch verdict");
    whole.add("verdict", 0, verdict == Verdict::unknown ? "error" : "failure", summary);
    text += whole.text();
  }
  return document_of(text);
}

std::string format_junit(std::span<const Report> reports) {
  std::string text;
  for (const Report& report : reports) {
    TestSuite suite(
        setup_label(library_label(report.context), value_of(report.context, key::kGpu)));
    for (const Result& result : report.results) {
      const double seconds = summarize(result).value_or(Summary()).time_us / 1e6;
      if (const auto& failure = result.failure) {
        suite.add(result.name, seconds, is_fault(*failure) ? "failure" : "skipped",
                  failure->message());
      } else {
        suite.add(result.name, seconds, "", "");
      }
    }
    text += suite.text();
  }
  return document_of(text);
}

}  // namespace blaswatch
