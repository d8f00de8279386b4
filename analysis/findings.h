#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/comparison.h"

namespace blaswatch {

// Gathers the cases that are one problem, or one gain.
class Findings {
 public:
  explicit Findings(Metric metric = Metric::time) : metric_(metric) {}

  // Give the worst case first. `compared` must outlive this.
  void add(const CaseComparison& compared, const std::string& group);
  [[nodiscard]] std::vector<Finding> list() const;

 private:
  Metric metric_;
  std::map<std::pair<CaseVerdict, std::string>, size_t> places_;
  std::vector<std::vector<const CaseComparison*>> groups_;
};

}  // namespace blaswatch
