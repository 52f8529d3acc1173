#include "server/db/downloads.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>

#include "server/db/data_folder.hpp"
#include "server/db/sqlite.hpp"

namespace kono::db {
namespace fs = std::filesystem;

Downloads::Downloads(const fs::path& folder)
    : database_{database_in(folder)}, copy_{fs::absolute(folder / "download.partial")} {
  remove_copy();  // A crash may have left one.
}

bool Downloads::start(const Done& done) {
  if (busy_) return false;
  join();
  busy_ = true;
  try {
    thread_ = std::thread{[this, done] {
      auto file = write();
      remove_copy();
      busy_ = false;
      done(std::move(file));
    }};
  } catch (const std::system_error& error) {
    busy_ = false;
    done(fault(error.what()));
  }
  return true;
}

/// Not by `back_up`, which reads the database's header itself: closing that file would release this process's locks.
Expected<Descriptor> Downloads::write() const try {
  Descriptor file{::open(copy_.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)};
  if (!file) throw std::system_error{errno, std::generic_category()};
  Database database{database_, Database::Access::read};
  // Games pause when the disk is full, so a copy that cannot fit must fail before it begins.
  if (std::cmp_less(fs::space(copy_).available, database.size())) return fault("the disk has no room for a copy");
  database.run("VACUUM INTO ?", copy_.string());
  return file;
} catch (const std::runtime_error& error) {
  return fault(error.what());
}

void Downloads::remove_copy() const {
  ::unlink(copy_.c_str());
  ::unlink((copy_.string() + "-journal").c_str());
}

void Downloads::join() {
  if (thread_.joinable()) thread_.join();
}

}  // namespace kono::db
