#include "client/console/profile/profile.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <utility>

#include "client/console/net/reconnecting_socket.hpp"
#include "client/console/profile/files.hpp"
#include "common/replace_file.hpp"
#include "common/text.hpp"
#include "proto/limits.hpp"

namespace kono::console {
namespace {

// Locks on single bytes of one empty file, which the system drops however a console ends. Byte 0 guards the saved
// files, and each other byte stands for a seat.
constexpr off_t kFileByte = 0;

off_t byte_for(const std::string& token) {
  constexpr std::size_t kSeatBytes = std::size_t{1} << 30U;
  return static_cast<off_t>(1 + (std::hash<std::string>{}(token) % kSeatBytes));
}

/// A `length` of 0 reaches to the end. Returns the type of lock that F_GETLK found.
int lock(const Descriptor& file, int command, short type, off_t start, off_t length = 1) {
  struct flock range{};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = start;
  range.l_len = length;
  return ::fcntl(file.get(), command, &range) == 0 ? range.l_type : F_UNLCK;
}

/// Makes the folder if need be. On failure, `errno` has the cause.
Descriptor open_lock_file(const std::string& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) ::chmod(folder.c_str(), S_IRWXU);
  if (error) {
    errno = error.value();
    return Descriptor(-1);
  }
  return Descriptor(::open((folder + "/console.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

/// Empty if the file holds none.
std::string read_key(const std::string& file) {
  const std::string key(trim(read_file(file, proto::kMaxKeyLength).value_or("")));
  const bool is_printable = std::ranges::all_of(key, [](char c) { return c > ' ' && c <= '~'; });
  return is_printable && key.size() >= proto::kMinKeyLength ? key : "";
}

}  // namespace

Profile::Profile(const std::string& folder)
    : folder_(folder), file_(folder + "/console.json"), lock_(open_lock_file(folder)) {
  if (!lock_) stop_saving(std::strerror(errno));
  update([](SavedData&) {});
}

Profile::Profile(InMemory guest) : lock_(-1), saving_(false), guest_(std::move(guest)) {
  if (guest_->key.empty()) guest_->key = random_key();
}

void Profile::update(const std::function<void(SavedData&)>& change) {
  if (guest_) return change(saved_);
  lock(lock_, F_SETLKW, F_WRLCK, kFileByte);
  if (saving_ || saved_ == SavedData{}) load();
  const SavedData before = saved_;
  change(saved_);
  if (saving_ && saved_ != before) save();
  lock(lock_, F_SETLK, F_UNLCK, kFileByte);
}

std::optional<std::string> Profile::take_warning() { return std::exchange(warning_, std::nullopt); }

std::optional<SavedSeat> Profile::seat_for(const Address& invite, const std::optional<std::string>& name) {
  update([](SavedData&) {});
  std::optional<SavedSeat> shared;
  for (const SavedSeat& seat : saved_.seats) {
    if (!seat.is_at(invite) || (name && *name != seat.name)) continue;
    if (!in_use_elsewhere(seat.token)) return seat;
    if (!shared && !seat.opponent.empty()) shared = seat;
  }
  return shared;
}

void Profile::mark_in_use(const std::string& token) {
  lock(lock_, F_SETLK, F_UNLCK, kFileByte + 1, 0);
  if (!token.empty()) lock(lock_, F_SETLK, F_RDLCK, byte_for(token));
}

bool Profile::in_use_elsewhere(const std::string& token) const {
  return lock(lock_, F_GETLK, F_WRLCK, byte_for(token)) != F_UNLCK;
}

std::string Profile::key(const Server& server) {
  // Each visit starts from the same key, and counts up past those that have been signed out.
  if (guest_) return guest_->sign_outs == 0 ? guest_->key : guest_->key + "-" + std::to_string(guest_->sign_outs);
  const std::string file = key_file(server);
  std::string& known = keys_[file];
  if (known.empty()) known = read_key(file);
  return known;
}

std::string Profile::ensure_key(const Server& server) {
  lock(lock_, F_SETLKW, F_WRLCK, kFileByte);
  if (key(server).empty()) {
    const std::string file = key_file(server);
    keys_[file] = random_key();
    // Whatever is there holds no key that can be read, and is set aside.
    std::error_code absent;
    std::filesystem::rename(file, unused_path(file, ".damaged"), absent);
    if (const auto written = write_new_file(file, keys_[file] + "\n", S_IRUSR | S_IWUSR); !written && saving_) {
      warning_ = "Your key cannot be saved in " + file + ": " + written.error().message +
                 ". The server will not know you next time.";
    }
  }
  lock(lock_, F_SETLK, F_UNLCK, kFileByte);
  return key(server);
}

void Profile::forget_player(const Server& server) {
  if (guest_) {
    ++guest_->sign_outs;
    saved_ = {.tickets = saved_.tickets};
    return;
  }
  const std::string file = key_file(server);
  update([&](SavedData& saved) {
    const std::string forgotten = std::exchange(keys_[file], {});
    if (const std::string stored = read_key(file); !stored.empty() && stored != forgotten) return;
    ::unlink(file.c_str());
    saved.name.clear();
    std::erase_if(saved.seats, [&](const SavedSeat& seat) { return seat.is_at({server, seat.room}); });
  });
}

std::string Profile::key_file(Server server) const {
  if (server.is_this_machine()) server.host = "localhost";
  return folder_ + "/" + percent_encoded(server.url()) + ".key";
}

void Profile::load() {
  std::error_code error;
  if (std::filesystem::status(file_, error).type() == std::filesystem::file_type::not_found) return;
  std::ifstream in(file_, std::ios::binary);
  if (!in || !std::filesystem::is_regular_file(file_, error)) return stop_saving("it cannot be read");

  auto saved = read_saved_data(std::string(std::istreambuf_iterator<char>(in), {}));
  if (saved) {
    saved_ = std::move(*saved);
  } else if (saved.error() == Unreadable::newer) {
    stop_saving("a newer version of kono wrote it");
  } else {
    const std::string aside = unused_path(file_, ".damaged");
    std::filesystem::rename(file_, aside, error);
    if (error) return stop_saving("it is damaged");
    warning_ = "The file of saved seats is damaged. It is kept as " + aside + ", and a new one is begun.";
  }
}

void Profile::save() {
  if (const auto saved = replace_file(file_, write_saved_data(saved_)); !saved) stop_saving(saved.error().message);
}

void Profile::stop_saving(const std::string& reason) {
  if (!std::exchange(saving_, false)) return;
  warning_ =
      "Seats cannot be saved in " + file_ + ": " + reason + ". In a game, type link to get a way back to your seat.";
}

}  // namespace kono::console
