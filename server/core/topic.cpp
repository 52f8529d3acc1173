#include "server/core/topic.hpp"

#include <algorithm>
#include <map>

namespace kono::core {
namespace {

/// What one topic sends one follower in the long run.
constexpr std::size_t kBytesPerMillisecond = 32;
/// A crowd is served a part at a time, so that games go on in between.
constexpr std::size_t kBytesInStep = std::size_t{96} * 1024;
constexpr Millis kRebuildInterval{1000};

}  // namespace

void Topic::add(const Session& session) {
  followers_.push_back({&session, core_.now() + interval_, version_});
  quiet_until_ = std::min(quiet_until_, followers_.back().quiet_until);
}

void Topic::remove(const Session& session) {
  std::erase_if(followers_, [&](const Follower& follower) { return follower.session == &session; });
}

std::vector<const Session*> Topic::sessions() const {
  std::vector<const Session*> sessions(followers_.size());
  std::ranges::transform(followers_, sessions.begin(), &Follower::session);
  return sessions;
}

void Topic::note_change(Detail detail) {
  ++version_;
  if (detail == Detail::full) last_full_change_ = version_;
  if (!followers_.empty()) timer_.set_by(quiet_until_);
}

void Topic::send_some() {
  const Uptime now = core_.now();
  const SteadyTime steady = core_.instant().steady;
  guard::Limiter& limiter = core_.limiter();
  core_.on_failure([this] { note_change(Detail::full); });
  std::map<std::pair<std::string_view, Detail>, Outbox::Payload> copies;
  std::size_t sent = 0;
  for (Follower& follower : followers_) {
    const Session& session = *follower.session;
    const bool paced = limiter.paces(session.address);
    if (sent >= kBytesInStep) break;
    if (follower.version == version_ || follower.quiet_until > now) continue;
    if (paced && limiter.ready_at(session.address, steady) > steady) continue;

    const Detail detail = follower.version < last_full_change_ ? Detail::full : Detail::usual;
    const auto [copy, is_new] = copies.try_emplace({session.links.url, detail});
    Outbox::Payload& payload = copy->second;
    // A database that cannot be read is no reason to fail other people's tick.
    if (is_new && !core_.succeeds([&] { payload = core_.outbox().encode(build_(session.links, detail)); })) {
      return timer_.set(now + kRebuildInterval);
    }
    core_.outbox().post(session.id, payload);
    sent += payload.size;
    follower = {&session, now + std::max(interval_, Millis{payload.size / kBytesPerMillisecond}), version_};
    if (paced) limiter.charge(session.address, steady, {.messages = 1, .bytes = payload.size});
  }

  std::ranges::stable_partition(followers_, [&](const Follower& follower) { return follower.version != version_; });
  quiet_until_ = Uptime::max();
  for (const Follower& follower : followers_) {
    const Uptime next = std::max(follower.quiet_until, now + kPauseBetweenSteps);
    quiet_until_ = std::min(quiet_until_, next);
    if (follower.version != version_) timer_.set_by(next);
  }
}

}  // namespace kono::core
