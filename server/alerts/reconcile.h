#pragma once

#include <string_view>

#include "server/alerts/histories.h"
#include "server/store/db.h"

namespace blaswatch {

// Makes a stream's alerts say what its histories say. An open case that no longer stands gets the
// condition `ending`: fixed if it recovered, cleared if the evidence for it was withdrawn.
void reconcile_alerts(Db& db, Id stream, const Histories& histories, std::string_view ending);

}  // namespace blaswatch
