#pragma once

#include <optional>

#include "server/alerts/histories.h"
#include "server/store/runs.h"

// Keeps each stream's history as if its runs had come in order of date.
namespace blaswatch {

// Whether a run bears on its stream's history, unless it is excluded.
bool is_judged(const Part& part);

struct Rejudged {
  Histories histories;
  bool was_newest = false;  // no run has a later date
};

// After a run arrived, grew, or was excluded or included. Empty if the run lies so far back that
// it has no say in how things stand today.
std::optional<Rejudged> judge_from(Db& db, const Part& changed);

// As of the stream's newest run.
Histories current_histories(Db& db, Id stream);

}  // namespace blaswatch
