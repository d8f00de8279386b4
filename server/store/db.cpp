#include "server/store/db.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fcntl.h>

#include "server/descriptor.h"

namespace blaswatch {
namespace {

// Another process, such as `blaswatch token`, may hold the write lock for a moment.
constexpr int kBusyTimeoutMs = 30'000;

std::unique_ptr<SQLite::Database> open_database(const std::filesystem::path& path,
                                                Db::Access access) {
  if (access == Db::Access::create) {
    // SQLite would make it readable by all, and it holds private results and webhooks' secrets.
    const Descriptor made(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  }
  // An absolute path is never a URI or ":memory:".
  return std::make_unique<SQLite::Database>(std::filesystem::absolute(path).string(),
                                            SQLite::OPEN_NOMUTEX | SQLite::OPEN_READWRITE,
                                            kBusyTimeoutMs);
}

}  // namespace

// A query that runs inside itself finds its slot empty, and prepares a statement of its own.
Cursor::Cursor(SQLite::Database& database, Slot& slot, std::string_view sql)
    : slot_(&slot),
      statement_(slot ? std::move(slot)
                      : std::make_unique<SQLite::Statement>(database, std::string(sql))) {}

Cursor::Cursor(Cursor&&) noexcept = default;

Cursor::~Cursor() {
  if (statement_) {
    statement_->tryReset();
    *slot_ = std::move(statement_);
  }
}

bool Cursor::step() { return statement_->executeStep(); }

void Cursor::bind_null(int index) { statement_->bind(index); }
void Cursor::bind_integer(int index, std::int64_t value) { statement_->bind(index, value); }
void Cursor::bind_real(int index, double value) { statement_->bind(index, value); }
void Cursor::bind_text(int index, const std::string& value) { statement_->bind(index, value); }
void Cursor::bind_blob(int index, std::string_view value) {
  statement_->bind(index, value.empty() ? "" : value.data(), static_cast<int>(value.size()));
}

bool Cursor::is_null(int index) const { return statement_->isColumnNull(index); }
std::int64_t Cursor::integer(int index) const { return statement_->getColumn(index).getInt64(); }
double Cursor::real(int index) const { return statement_->getColumn(index).getDouble(); }
std::string_view Cursor::bytes(int index) const {
  const SQLite::Column column = statement_->getColumn(index);
  const auto* data = static_cast<const char*>(column.getBlob());
  return {data, static_cast<size_t>(column.getBytes())};
}

Db::Db(const std::filesystem::path& path, Access access) : database_(open_database(path, access)) {
  database_->exec(access == Access::read ? "PRAGMA query_only = ON"
                                         : "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
  // A container may have no folder for temporary files that it can write to.
  database_->exec("PRAGMA temp_store = MEMORY");
}

Db::~Db() = default;

Cursor::Slot& Db::slot_of(std::string_view sql) {
  const auto found = statements_.find(sql);
  return found != statements_.end() ? found->second : statements_[std::string(sql)];
}

void Db::empty_log() {
  constexpr int kWaitForReadersMs = 250;
  database_->setBusyTimeout(kWaitForReadersMs);
  database_->tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
  database_->setBusyTimeout(kBusyTimeoutMs);
}

int Db::changes() const { return database_->getChanges(); }
Id Db::last_id() const { return database_->getLastInsertRowid(); }

}  // namespace blaswatch
