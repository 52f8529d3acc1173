#include "server/host/backups.hpp"

#include "server/host/queries.hpp"
#include "server/system/log.hpp"

namespace kono::host {
namespace {

using namespace std::chrono_literals;

constexpr auto kFirstCheck = 5s;  ///< Players who are connecting again come first.
constexpr auto kCheckInterval = 30s;
constexpr auto kRetryInterval = 10min;

proto::Millis date_now() { return core::Instant::now().wall.time_since_epoch(); }

}  // namespace

Backups::Backups(core::Core& core) : core_{core} {
  if (settings_.backup_days > 0) timer_.set(core.now() + kFirstCheck);
}

Backups::~Backups() {
  if (thread_.joinable()) thread_.join();
}

proto::HostBackups Backups::status() {
  const std::vector<db::AutomaticBackup> backups = db::automatic_backups(settings_);
  const std::scoped_lock lock{mutex_};
  return {settings_.backup_days, static_cast<int>(backups.size()),
          backups.empty() ? std::nullopt : std::optional<proto::Millis>{backups.front().taken.time_since_epoch()},
          failure_};
}

core::Answer<> Backups::download(const std::function<void(Expected<db::Download>)>& done) {
  return start([=, this] {
    const auto copy = std::make_shared<Expected<db::Download>>(db::copy_for_download(settings_));
    return [=] { done(std::move(*copy)); };
  });
}

/// The new one is taken first, unless only the old ones' space makes room for it.
core::Answer<> Backups::replace_all(const std::function<void(const Expected<void>&)>& done) {
  return start([=, this] {
    const std::vector<db::AutomaticBackup> old = db::automatic_backups(settings_);
    const bool is_done = settings_.backup_days == 0 || take();
    std::error_code error;
    for (auto backup = old.begin(); backup != old.end() && !error; ++backup)
      std::filesystem::remove(backup->file, error);
    const Expected<void> outcome = error ? fault(error.message()) : is_done ? Expected<void>{} : take();
    return [=] { done(outcome); };
  });
}

/// A server whose last game was deleted still takes them, so that the last to hold that game is dropped in time.
void Backups::check() {
  timer_.set(core_.now() + kCheckInterval);
  const proto::HostBackups now = status();
  if (now.failure && date_now() < now.failure->at + kRetryInterval) return;
  const bool is_due = now.last_at ? date_now() >= *now.last_at + 24h : has_games(core_.database());
  if (!is_due && now.count <= 1) return;
  (void)start([this, is_due] {
    if (!is_due || take()) db::drop_old_backups(settings_);
    return [] {};
  });
}

Expected<void> Backups::take() {
  Expected<void> taken = db::take_automatic_backup(settings_);
  if (!taken) log::warn("The automatic backup was skipped, because {}.", taken.error().message);
  const std::scoped_lock lock{mutex_};
  failure_ = taken ? std::nullopt : std::optional{proto::HostFailure{date_now(), taken.error().message}};
  return taken;
}

core::Answer<> Backups::start(const std::function<std::function<void()>()>& work) {
  if (busy_.exchange(true)) return refuse(proto::Code::rate_limited, "A backup is being made. Wait for that one.");
  if (thread_.joinable()) thread_.join();
  try {
    thread_ = std::thread{[this, work] {
      const std::function<void()> finish = work();
      busy_ = false;
      finish();
    }};
  } catch (const std::system_error& error) {
    busy_ = false;
    return refuse(proto::Code::unavailable, fmt::format("Cannot make a backup: {}.", error.what()));
  }
  return {};
}

}  // namespace kono::host
