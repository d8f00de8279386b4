#include <algorithm>
#include <iterator>

#include "analysis/conclusion.h"
#include "analysis/report_verdict.h"
#include "analysis/review.h"
#include "analysis/wording.h"
#include "render/escape.h"
#include "render/listings.h"

namespace blaswatch {
namespace {

class TestSuite {
 public:
  explicit TestSuite(std::string_view name)
      : name_(escape_xml(name.empty() ? "blaswatch" : name)) {}

  // `outcome` is failure, error or skipped, or empty for a pass. `remark` is shown as its output.
  void add(std::string_view name, double seconds, std::string_view outcome, std::string_view why,
           std::string_view remark = "") {
    ++tests_;
    failures_ += outcome == "failure" ? 1 : 0;
    errors_ += outcome == "error" ? 1 : 0;
    skipped_ += outcome == "skipped" ? 1 : 0;
    const auto out = std::back_inserter(body_);
    fmt::format_to(out, R"(    <testcase classname="{}" name="{}" time="{:.9f}"{}>)", name_,
                   escape_xml(name), seconds, outcome.empty() && remark.empty() ? "/" : "");
    if (!outcome.empty()) {
      fmt::format_to(out, R"(<{0} message="{1}">{1}</{0}>)", outcome, escape_xml(why));
    }
    if (!remark.empty()) {
      fmt::format_to(out, "<system-out>{}</system-out>", escape_xml(remark));
    }
    body_ += outcome.empty() && remark.empty() ? "\n" : "</testcase>\n";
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

std::string_view outcome_of(const CaseComparison& compared, const Comparison& whole) {
  if (compared.in_place) {
    return "skipped";
  }
  const char* const failure = whole.is_preview ? "skipped" : "failure";
  switch (compared.verdict) {
    case CaseVerdict::broken:
      return failure;
    case CaseVerdict::slower:  // under a workload, only if its total is
      return whole.verdict == Verdict::slower || whole.verdict == Verdict::broken ? failure : "";
    case CaseVerdict::failing:
    case CaseVerdict::unsure:
    case CaseVerdict::missing:
      return "skipped";
    default:
      return "";
  }
}

double seconds_of(const CaseSide& side) { return side.summary ? side.summary->time_us / 1e6 : 0; }

std::string in_place_message(const CaseSide& side) {
  return fmt::format("{}. {}", side.failure.empty() ? "ok" : side.failure, kInPlaceWarning);
}

std::string remark_of(const CaseSide& side) {
  return fmt::format("{}{}{}", side.sustained ? side.sustained->summary : "",
                     side.sustained && side.loses_to_naive() ? "; " : "",
                     side.loses_to_naive() ? side.naive->summary : "");
}

std::string message_of(const CaseComparison& compared) {
  if (compared.in_place && compared.next) {
    return in_place_message(*compared.next);
  }
  return fmt::format("{}{}{}: {}", name_of(compared.verdict),
                     compared.ratio ? ", " + format_ratio(*compared.ratio) : "",
                     compared.cause ? fmt::format(" (cause: {})", name_of(*compared.cause)) : "",
                     compared.detail);
}

std::string suite_name_of(const Comparison& comparison, const Listing& listing) {
  const bool beside_others = listing.comparisons.size() > 1 && is_against_history(comparison);
  return fmt::format("{}{}{}", comparison.is_preview ? "Preview: " : "",
                     setup_label(comparison.next.label, comparison.gpu),
                     beside_others ? " against its history" : "");
}

// A test for each problem in a metric that does not decide. So it is skipped, and does not fail.
std::string suites_of_other_metrics(const Comparison& comparison, std::string_view name) {
  std::string text;
  for (const Metric metric : kMetrics) {
    const auto& other = comparison.others[metric];
    if (other && other->counts.at(static_cast<size_t>(CaseVerdict::slower)) > 0) {
      TestSuite suite(
          fmt::format("{}{}{}", name, name.empty() ? "" : ": ", rules_of(metric).title));
      for (const Finding& finding : other->findings) {
        if (finding.verdict == CaseVerdict::slower) {
          suite.add(finding.title, 0, "skipped",
                    fmt::format("{} (cause: {}): {}", list_some(finding.cases),
                                name_of(finding.cause), finding.detail));
        }
      }
      text += suite.text();
    }
  }
  return text;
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
    const std::string name = suite_name_of(*comparison, listing);
    TestSuite suite(name);
    for (const CaseComparison& compared : comparison->cases) {
      const auto& next = compared.next;
      const auto outcome = outcome_of(compared, *comparison);
      any_failure = any_failure || outcome == "failure";
      suite.add(compared.name, next ? seconds_of(*next) : 0, outcome,
                outcome.empty() ? "" : message_of(compared), next ? remark_of(*next) : "");
    }
    text += suite.text() + suites_of_other_metrics(*comparison, name);
  }
  const bool is_first_night = !comparisons.empty() && starts_history(*comparisons.front());
  const auto all = [&](auto applies) {
    return !comparisons.empty() && std::ranges::all_of(comparisons, applies);
  };
  const bool all_previews = all(&Comparison::is_preview);
  const bool is_a_map = all([](const Comparison* comparison) {
    return !comparison->cases.empty() && comparison->cases.front().in_place;
  });
  if (verdict != Verdict::safe && !any_failure && !is_first_night && !is_a_map && !all_previews) {
    TestSuite whole("blaswatch verdict");
    whole.add("verdict", 0, verdict == Verdict::unknown ? "error" : "failure", summary);
    text += whole.text();
  }
  return document_of(text);
}

std::string format_junit(std::span<const Report> reports) {
  std::string text;
  for (const Report& report : reports) {
    TestSuite suite(setup_of(report.context));
    for (const auto& [name, in_place, side] : review_of(report).cases) {
      if (in_place) {
        suite.add(name, seconds_of(side), "skipped", in_place_message(side));
      } else if (side.failure.empty()) {
        suite.add(name, seconds_of(side), "", "", remark_of(side));
      } else {
        suite.add(name, seconds_of(side),
                  is_fault(Failure::parse(side.failure)) ? "failure" : "skipped", side.failure);
      }
    }
    text += suite.text();
  }
  return document_of(text);
}

}  // namespace blaswatch
