#include "server/store/setups.h"

#include <algorithm>
#include <array>

#include "analysis/run.h"
#include "server/store/runs.h"

namespace blaswatch {
namespace {

constexpr std::array<std::string_view, 9> kKeys{
    key::kProgram,     key::kBlasLibrary, key::kGpu,           key::kTimer,       key::kTrack,
    key::kBlasVersion, key::kCudaVersion, key::kDriverVersion, key::kSessionIndex};

// The id of the row with these values, which is added if need be.
template <typename... Values>
Id find_or_add(Db& db, std::string_view find, std::string_view add, const Values&... values) {
  const auto id = db.value<Id>(find, values...);
  return id ? *id : db.insert(add, values...);
}

void for_each_tag(Db& db, std::string_view sql, Id part, const Context& context) {
  for (const auto& [name, value] : context) {
    if (!is_setup_key(name)) {
      db.execute(sql, name, value, part);
    }
  }
}

}  // namespace

bool is_setup_key(std::string_view name) { return std::ranges::find(kKeys, name) != kKeys.end(); }

std::string_view tag_of(const Selector::Term& term) {
  return term.key == "id" ? std::string_view(key::kRunId) : term.key;
}

Id add_stream(Db& db, const Context& context) {
  return find_or_add(
      db, "SELECT id FROM streams WHERE (library, gpu, timer, track, program) = (?, ?, ?, ?, ?)",
      "INSERT INTO streams (library, gpu, timer, track, program) VALUES (?, ?, ?, ?, ?)",
      value_of(context, key::kBlasLibrary), value_of(context, key::kGpu),
      value_of(context, key::kTimer), value_of(context, key::kTrack),
      value_of(context, key::kProgram));
}

Id add_setup(Db& db, Id stream, const Context& context, std::uint64_t case_set) {
  // Each has other cases, and a setup for each would grow with the nights.
  const bool remeasures = !value_of(context, key::kRemeasures).empty();
  return find_or_add(
      db,
      "SELECT id FROM setups WHERE (stream, blas_version, cuda_version, driver_version, card,"
      " session_index, case_set, remeasurement) = (?, ?, ?, ?, ?, ?, ?, ?)",
      "INSERT INTO setups (stream, blas_version, cuda_version, driver_version, card,"
      " session_index, case_set, remeasurement) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      stream, value_of(context, key::kBlasVersion), value_of(context, key::kCudaVersion),
      value_of(context, key::kDriverVersion), card_of(context),
      value_of(context, key::kSessionIndex), remeasures ? 0 : case_set, remeasures);
}

std::vector<std::pair<Id, Context>> setup_contexts(Db& db, Id stream) {
  using Text = std::string;
  std::vector<std::pair<Id, Context>> contexts;
  for (const auto& [id, library, blas, cuda, driver, index] :
       db.rows<Id, Text, Text, Text, Text, Text>(
           "SELECT setups.id, library, blas_version, cuda_version, driver_version, session_index"
           " FROM streams JOIN setups ON streams.id = stream WHERE stream = ?",
           stream)) {
    contexts.emplace_back(id, Context{{key::kBlasLibrary, library},
                                      {key::kBlasVersion, blas},
                                      {key::kCudaVersion, cuda},
                                      {key::kDriverVersion, driver},
                                      {key::kSessionIndex, index}});
  }
  return contexts;
}

std::vector<Id> setups_tagged(Db& db, std::string_view name, std::string_view value) {
  std::vector<Id> setups;
  // From setup to setup, past all their parts.
  while (const auto next = db.value<Id>(
             "SELECT setup FROM tags WHERE key = ? AND value = ? AND setup > ? ORDER BY setup",
             name, value, setups.empty() ? 0 : setups.back())) {
    setups.push_back(*next);
  }
  return setups;
}

void add_tags(Db& db, Id part, const Context& context) {
  for_each_tag(db, "INSERT INTO tags SELECT ?, ?, setup, date, id FROM parts WHERE id = ?", part,
               context);
}

void remove_tags(Db& db, Id part, const Context& context) {
  for_each_tag(db,
               "DELETE FROM tags WHERE key = ? AND value = ?"
               " AND (setup, date, part) = (SELECT setup, date, id FROM parts WHERE id = ?)",
               part, context);
}

Context completed(Context context) {
  if (value_of(context, key::kTrack).empty()) {
    context[key::kTrack] = kDefaultTrack;
  }
  return context;
}

}  // namespace blaswatch
