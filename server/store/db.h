#pragma once

#include <cstdint>
#include <filesystem>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/report.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
class Statement;
}  // namespace SQLite

namespace blaswatch {

using Id = std::int64_t;

// Binds as a BLOB. A string column reads one back.
struct Blob {
  std::string_view bytes;
};

// A statement in use. Values are numbers, bools, enums, Times, strings, or optionals of them.
class Cursor {
 public:
  using Slot = std::unique_ptr<SQLite::Statement>;
  Cursor(SQLite::Database& database, Slot& slot, std::string_view sql);
  Cursor(Cursor&&) noexcept;
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  Cursor& operator=(Cursor&&) = delete;
  ~Cursor();

  bool step();

  template <typename T>
  void bind(int index, const T& value) {
    if constexpr (std::is_same_v<T, std::nullopt_t>) {
      bind_null(index);
    } else if constexpr (requires { value.has_value(); }) {
      value.has_value() ? bind(index, *value) : bind_null(index);
    } else if constexpr (std::is_same_v<T, Time>) {
      bind_integer(index, value.time_since_epoch().count());
    } else if constexpr (std::is_same_v<T, Blob>) {
      bind_blob(index, value.bytes);
    } else if constexpr (std::is_floating_point_v<T>) {
      bind_real(index, value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      bind_integer(index, static_cast<std::int64_t>(value));
    } else {
      bind_text(index, std::string(value));
    }
  }

  // A string_view lasts until the next step.
  template <typename T>
  [[nodiscard]] T get(int index) const {
    if constexpr (requires(T value) { value.has_value(); }) {
      return is_null(index) ? T() : T(get<typename T::value_type>(index));
    } else if constexpr (std::is_same_v<T, Time>) {
      return Time(std::chrono::seconds(integer(index)));
    } else if constexpr (std::is_floating_point_v<T>) {
      return real(index);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      return static_cast<T>(integer(index));
    } else {
      return T(bytes(index));
    }
  }

 private:
  void bind_null(int index);
  void bind_integer(int index, std::int64_t value);
  void bind_real(int index, double value);
  void bind_text(int index, const std::string& value);
  void bind_blob(int index, std::string_view value);
  [[nodiscard]] bool is_null(int index) const;
  [[nodiscard]] std::int64_t integer(int index) const;
  [[nodiscard]] double real(int index) const;
  [[nodiscard]] std::string_view bytes(int index) const;

  Slot* slot_;  // where the statement waits for its next use
  Slot statement_;
};

// The rows of a query as tuples, for one range-for.
template <typename... Columns>
class Rows {
 public:
  explicit Rows(Cursor cursor) : cursor_(std::move(cursor)) {}

  struct Iterator {
    Cursor* cursor;
    bool has_row;

    std::tuple<Columns...> operator*() const {
      return [this]<int... kIndex>(std::integer_sequence<int, kIndex...> /*columns*/) {
        return std::tuple<Columns...>(cursor->get<Columns>(kIndex)...);
      }(std::make_integer_sequence<int, sizeof...(Columns)>());
    }
    void operator++() { has_row = cursor->step(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return !has_row; }
  };
  Iterator begin() { return {&cursor_, cursor_.step()}; }
  std::default_sentinel_t end() { return {}; }

 private:
  Cursor cursor_;
};

// One connection, for one thread at a time. It keeps each statement prepared, so values go in as
// arguments, never into the SQL. Failures are SQLite::Exception.
//
//   for (const auto [id, name] : db.rows<Id, std::string_view>("SELECT ... WHERE x = ?", x)) {
class Db {
 public:
  enum class Access : std::uint8_t { read, write, create };
  Db(const std::filesystem::path& path, Access access);
  Db(const Db&) = delete;
  Db(Db&&) = delete;
  Db& operator=(const Db&) = delete;
  Db& operator=(Db&&) = delete;
  ~Db();

  template <typename... Columns, typename... Values>
  Rows<Columns...> rows(std::string_view sql, const Values&... values) {
    return Rows<Columns...>(open(sql, values...));
  }

  // The first column of the first row, if there is a row.
  template <typename T, typename... Values>
  std::optional<T> value(std::string_view sql, const Values&... values) {
    Cursor cursor = open(sql, values...);
    return cursor.step() ? std::optional<T>(cursor.get<T>(0)) : std::nullopt;
  }

  // Gives the number of rows changed.
  template <typename... Values>
  int execute(std::string_view sql, const Values&... values) {
    open(sql, values...).step();
    return changes();
  }

  // Gives the new row's id.
  template <typename... Values>
  Id insert(std::string_view sql, const Values&... values) {
    open(sql, values...).step();
    return last_id();
  }

  // Moves the write-ahead log into the database, unless a reader holds on to it for long.
  void empty_log();

  SQLite::Database& sqlite() { return *database_; }

 private:
  template <typename... Values>
  Cursor open(std::string_view sql, const Values&... values) {
    Cursor cursor(*database_, slot_of(sql), sql);
    [[maybe_unused]] int index = 0;
    (cursor.bind(++index, values), ...);
    return cursor;
  }
  Cursor::Slot& slot_of(std::string_view sql);
  [[nodiscard]] int changes() const;
  [[nodiscard]] Id last_id() const;

  std::unique_ptr<SQLite::Database> database_;
  std::map<std::string, Cursor::Slot, std::less<>> statements_;
};

}  // namespace blaswatch
