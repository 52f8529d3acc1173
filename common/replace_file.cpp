#include "common/replace_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kono {
namespace {

namespace fs = std::filesystem;

fs::path draft_in(const fs::path& folder) { return folder / "kono.partial"; }

void check_call(bool succeeded) {
  if (!succeeded)
    throw std::runtime_error{errno == ENOSPC ? "the disk is full" : std::generic_category().message(errno)};
}

/// False if the file is another's, or if whoever held it has renamed or removed it meanwhile.
bool lock_draft(const Descriptor& file, const fs::path& draft, int how) {
  struct stat held{};
  struct stat named{};
  // A backup may go to a file system that has no locks.
  return file && (::flock(file.get(), how) == 0 || (errno != EWOULDBLOCK && errno != EINTR)) &&
         ::fstat(file.get(), &held) == 0 && ::lstat(draft.c_str(), &named) == 0 && named.st_ino == held.st_ino;
}

Descriptor open_draft(const fs::path& draft) {
  return Descriptor{::open(draft.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC)};
}

/// SQLite, which fills a backup, keeps a journal beside it.
bool unlink_draft(const fs::path& draft) {
  ::unlink((draft.string() + "-journal").c_str());
  return ::unlink(draft.c_str()) == 0;
}

/// The draft is always a new file, since one that was found could be open to other users.
Descriptor make_draft(const fs::path& draft, mode_t mode) {
  for (;;) {
    Descriptor file{::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)};
    check_call(file || errno == EEXIST);
    if (lock_draft(file, draft, LOCK_EX)) return file;
    const Descriptor found = open_draft(draft);
    check_call(found || errno == ENOENT);
    if (lock_draft(found, draft, LOCK_EX)) check_call(unlink_draft(draft));
  }
}

}  // namespace

Expected<void> replace_file(const fs::path& file, const std::function<void(const fs::path&)>& fill,
                            Readers readers) try {
  const fs::path folder = fs::absolute(file).parent_path();
  const fs::path draft = draft_in(folder);
  const Descriptor held = make_draft(draft, readers == Readers::owner ? 0600 : 0644);
  try {
    give_to_owner_of(folder, held);
    fill(draft);
    check_call(::fsync(held.get()) == 0 && ::rename(draft.c_str(), file.c_str()) == 0);
  } catch (...) {
    unlink_draft(draft);
    throw;
  }
  ::fsync(Descriptor{::open(folder.c_str(), O_RDONLY | O_CLOEXEC)}.get());
  return {};
} catch (const std::runtime_error& error) {
  return fault(error.what());
}

Expected<void> replace_file(const fs::path& file, std::string_view bytes, Readers readers) {
  const auto fill = [&](const fs::path& draft) {
    check_call((std::ofstream{draft, std::ios::binary} << bytes << std::flush).good());
  };
  return replace_file(file, fill, readers);
}

void give_to_owner_of(const fs::path& folder, const Descriptor& file) {
  // This is only a courtesy, and some file systems have no owners.
  if (struct stat owner{}; ::geteuid() == 0 && ::stat(folder.c_str(), &owner) == 0) {
    std::ignore = ::fchown(file.get(), owner.st_uid, owner.st_gid);
  }
}

void remove_abandoned_draft(const fs::path& folder) {
  const fs::path draft = draft_in(folder);
  if (const Descriptor found = open_draft(draft); lock_draft(found, draft, LOCK_EX | LOCK_NB)) unlink_draft(draft);
}

}  // namespace kono
