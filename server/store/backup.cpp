#include "server/store/backup.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <fcntl.h>
#include <sqlite3.h>

#include "core/error.h"
#include "server/descriptor.h"
#include "server/store/migrate.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;

// A database that a server has ever opened is in WAL mode, and a copy is not.
bool is_earlier_copy(const fs::path& file) {
  try {
    Db db(file, Db::Access::read);
    // SQLite takes an empty file, such as a live write-ahead log, for an empty database.
    return format_of(db, file) > 0 && db.value<std::string>("PRAGMA journal_mode") != "wal";
  } catch (const std::runtime_error&) {
    return false;
  }
}

void write_copy(Db& source, const fs::path& file) {
  fs::remove(file);
  Db target(file, Db::Access::create);
  // In one step it reads one snapshot, and does not start again when a push comes.
  const int outcome = SQLite::Backup(target.sqlite(), source.sqlite()).executeStep();
  if (outcome != SQLITE_DONE) {  // a locked source does not throw
    throw SQLite::Exception(sqlite3_errstr(outcome), outcome);
  }
  target.sqlite().exec("PRAGMA journal_mode = DELETE");
}

}  // namespace

void back_up(const fs::path& database, const fs::path& copy) {
  if (!fs::is_regular_file(database)) {
    throw Error("there is no database {}: check --db", database.string());
  }
  const fs::path partial = copy.string() + ".partial";
  try {
    Db source(database, Db::Access::read);
    format_of(source, database);
    if (fs::exists(copy) && !is_earlier_copy(copy)) {
      throw Error("{} is there already, and is no earlier backup: name a new file", copy.string());
    }
    write_copy(source, partial);
  } catch (const SQLite::Exception& problem) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw Error("cannot copy {} to {}: {}: check both paths, and that the disk has room",
                database.string(), copy.string(), problem.what());
  }
  fs::rename(partial, copy);
  ::fsync(Descriptor(::open(fs::absolute(copy).parent_path().c_str(), O_RDONLY | O_CLOEXEC)).get());
}

}  // namespace blaswatch
