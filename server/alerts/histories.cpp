#include "server/alerts/histories.h"

#include <utility>

#include "core/text.h"

// Each history stands after its length in digits and a colon.
namespace blaswatch {

std::string Histories::save() const {
  std::string saved;
  for (const change::History& history : all) {
    const std::string bytes = history.save();
    saved.append(std::to_string(bytes.size())).append(":").append(bytes);
  }
  return saved;
}

std::optional<Histories> Histories::load(std::string_view saved) {
  Histories histories;
  for (change::History& history : histories.all) {
    const size_t colon = saved.find(':');
    const auto length = to_number<size_t>(saved.substr(0, colon));
    if (colon == std::string_view::npos || !length) {
      return std::nullopt;
    }
    const std::string_view bytes = saved.substr(colon + 1, *length);
    auto loaded = change::History::load(bytes);
    if (!loaded) {
      return std::nullopt;
    }
    history = std::move(*loaded);
    saved.remove_prefix(colon + 1 + bytes.size());
  }
  return histories;
}

}  // namespace blaswatch
