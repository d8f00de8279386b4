#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "server/store/runs.h"

// How the cases of some parts of one run stand against their history, today.
namespace blaswatch {

// The base of each case is the level that it is held to. It is slower or broken if it has an alert
// in one of `failing_states`, and unsure if it is suspect.
Comparison judgement_of(Db& db, std::span<const Part> parts,
                        const std::vector<std::string>& failing_states);

// Makes `judgement`, of a whole run, no better than unknown while the run lacks a shard.
void allow_for_missing(Comparison& judgement, const Shards& shards);

// The cases that fresh rounds could confirm, clear or show to have recovered.
std::vector<std::string> cases_in_doubt(Db& db, std::span<const Part> parts);

}  // namespace blaswatch
