#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/report.h"

namespace blaswatch {

// How to read the kinds of case that an answer holds: a sentence for each kind.
class Remarks {
 public:
  void add(const Result& result);  // which must outlive this
  void append_to(std::vector<std::string>& notes) const;

 private:
  bool streams_ = false;
  bool in_place_ = false;
  std::vector<const Result*> sequences_;
  std::vector<std::string_view> with_host_gaps_;
};

}  // namespace blaswatch
