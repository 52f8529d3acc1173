#include "server/clubs/feed.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace kono::clubs {
namespace {

using core::Millis;

/// What one feed sends one follower in the long run.
constexpr std::size_t kBytesPerMillisecond = 32;
/// A large club is served a part at a time, so that games go on in between. That also spreads the requests for the
/// cross-table with which clients answer.
constexpr std::size_t kBytesInPublication = std::size_t{96} * 1024;
constexpr Millis kPublicationGap{20};
constexpr Millis kRetryInterval{1000};
/// Roughly what it costs to build and serialise a message.
constexpr std::chrono::nanoseconds kBuildTimePerByte{20};

}  // namespace

Feed::Feed(core::Core& core, guard::Limiter& limiter, Millis interval, Builder build)
    : core_{core}, limiter_{limiter}, interval_{interval}, build_{std::move(build)} {}

void Feed::add(const core::Session& session) { followers_.push_back({&session, core_.now() + interval_}); }

void Feed::remove(const core::Session& session) {
  std::erase_if(followers_, [&](const Follower& follower) { return follower.session == &session; });
}

std::vector<const core::Session*> Feed::sessions() const {
  std::vector<const core::Session*> sessions(followers_.size());
  std::ranges::transform(followers_, sessions.begin(), &Follower::session);
  return sessions;
}

void Feed::note_change(Update update) {
  for (Follower& follower : followers_) follower.lacks = std::max(follower.lacks, update);
  schedule();
}

void Feed::publish() {
  const core::Uptime now = core_.now();
  const core::SteadyTime steady = core_.instant().steady;
  next_publication_ = now + kPublicationGap;

  std::map<std::pair<std::string_view, Update>, core::Outbox::Payload> copies;
  std::size_t sent = 0;
  for (auto& [session, quiet_until, lacks] : followers_) {
    if (sent >= kBytesInPublication) break;
    if (lacks == Update::none || quiet_until > now) continue;
    const bool paced = limiter_.paces(session->address);
    if (paced && limiter_.ready_at(session->address, steady) > steady) continue;

    const auto [copy, is_new] = copies.try_emplace({session->links.url, lacks});
    if (is_new) {
      const auto payload = encode(session->links, lacks);
      if (!payload) return timer_.set(now + kRetryInterval);
      copy->second = *payload;
    }
    core_.outbox().post(session->id, copy->second);

    const std::size_t bytes = copy->second.size;
    sent += bytes;
    lacks = Update::none;
    quiet_until = now + std::max(interval_, Millis{bytes / kBytesPerMillisecond});
    const auto build_time = kBuildTimePerByte * static_cast<long>(is_new ? bytes : 0);
    if (paced) limiter_.charge(session->address, steady, {.messages = 1, .bytes = bytes, .cpu_time = build_time});
  }
  std::ranges::stable_partition(followers_, [](const Follower& follower) { return follower.lacks != Update::none; });
  schedule();
}

/// Nothing if the database cannot be read, which is no reason to fail other people's tick.
std::optional<core::Outbox::Payload> Feed::encode(const core::LinkBase& links, Update update) {
  std::optional<core::Outbox::Payload> payload;
  (void)core_.attempt([&]() -> core::Answer<> {
    payload = core_.outbox().encode(build_(links, update), {});
    return {};
  });
  return payload;
}

void Feed::schedule() {
  std::optional<core::Uptime> next;
  for (const Follower& follower : followers_) {
    if (follower.lacks != Update::none) next = core::earlier(next, std::max(follower.quiet_until, next_publication_));
  }
  timer_.set(next);
}

}  // namespace kono::clubs
