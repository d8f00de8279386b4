#include "server/store/store.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>

#include "core/error.h"
#include "schema/files.h"
#include "server/store/migrate.h"

namespace blaswatch {
namespace {

// Also bounds how many answers are being built at once, and so their memory.
constexpr int kReaders = 3;
// SQLite's own checkpoints start the log afresh only at a moment without readers, which a busy
// server may never have.
constexpr std::uintmax_t kLongestLog = 64U << 20U;

}  // namespace

Store::Store(std::filesystem::path path, Db::Access access) : path_(std::move(path)) {
  try {
    writer_ = std::make_unique<Db>(path_, access);
    migrate(*writer_, path_, migration_files(), access == Db::Access::create);
    if (access == Db::Access::create) {
      // The limit gives back the log's space after a backup or an export has let it grow.
      writer_->sqlite().exec("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 8388608");
    }
    for (int i = 0; i < kReaders; ++i) {
      idle_readers_.push_back(std::make_unique<Db>(path_, Db::Access::read));
    }
  } catch (const SQLite::Exception& problem) {
    throw Error("cannot open the database {}: {}: check --db", path_.string(), problem.what());
  }
}

void Store::announce(Db& db, const RunChange& change) const {
  db.execute("UPDATE streams SET revision = revision + 1 WHERE id = ?", change.stream);
  for (const Hook& hook : hooks_) {
    hook(db, change);
  }
}

void Store::in_snapshot(const Job& job) {
  const auto give_back = [this](Db* db) {
    const std::scoped_lock lock(readers_mutex_);
    idle_readers_.emplace_back(db);
    reader_returned_.notify_one();
  };
  std::unique_lock lock(readers_mutex_);
  reader_returned_.wait(lock, [this] { return !idle_readers_.empty(); });
  const std::unique_ptr<Db, decltype(give_back)> db(idle_readers_.back().release(), give_back);
  idle_readers_.pop_back();
  lock.unlock();

  const SQLite::Transaction snapshot(db->sqlite());
  job(*db);
}

void Store::in_transaction(const Job& job) {
  {
    const std::scoped_lock lock(writing_);
    SQLite::Transaction transaction(writer_->sqlite(), SQLite::TransactionBehavior::IMMEDIATE);
    job(*writer_);
    transaction.commit();
    std::error_code absent;
    if (std::filesystem::file_size(path_.string() + "-wal", absent) > kLongestLog && !absent) {
      writer_->empty_log();
    }
  }
  for (const auto& hook : after_write_) {
    hook();
  }
}

}  // namespace blaswatch
