#include "tests/server/host.hpp"

#include <stdexcept>

#include "server/log/log.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;

class FlawedStorage final : public rooms::Storage {
 public:
  FlawedStorage(Storage& real, Flaw flaw) : real_{real}, flaw_{flaw} {}

  Expected<void> commit(const rooms::Batch& batch) override {
    if (flaw_ == Flaw::sends_whether_or_not_committed) {
      (void)real_.commit(batch);
      return {};
    }
    rooms::Batch altered = batch;
    for (rooms::Ply& ply : altered.plies) ply.clock.white = std::max(ply.clock.white - 1s, Millis{});
    return real_.commit(altered);
  }

  Expected<void> tidy(rooms::Uptime uptime, rooms::WallTime since) override { return real_.tidy(uptime, since); }
  [[nodiscard]] rooms::Uptime uptime() const override { return real_.uptime(); }
  Expected<std::optional<rooms::RoomRecord>> load_room(rooms::RoomCode code) override { return real_.load_room(code); }
  Expected<std::optional<rooms::GameRecord>> load_game(rooms::GameId id) override { return real_.load_game(id); }
  Expected<std::optional<rooms::RoomCode>> find_creator(const secrets::Digest& creator) override {
    return real_.find_creator(creator);
  }
  Expected<std::vector<rooms::RoomCode>> public_rooms(rooms::WallTime since, std::size_t limit) override {
    return real_.public_rooms(since, limit);
  }

 private:
  Storage& real_;
  Flaw flaw_;
};

}  // namespace

Host::Host(std::uint64_t seed, Listener listener, Flaw flaw)
    : random_{seed}, listener_{std::move(listener)}, flaw_{flaw} {
  log::set_level(log::Level::off);
  start({});
}

Host::~Host() = default;

ClientId Host::connect() {
  const ClientId client{++clients_};
  hall_->connect(client, {"http://kono.test"});
  return client;
}

void Host::disconnect(ClientId client) { hall_->disconnect(client); }

void Host::request(ClientId client, const proto::Request& request) {
  if (const auto answer = hall_->handle(client, {}, request); !answer) hall_->send_error(client, {}, answer.error());
}

void Host::answer_for_bot() {
  if (questions_.empty()) return;
  const rooms::BotQuestion question = std::move(questions_.front());
  questions_.pop_front();
  if (!question.draw_offered) {
    const MoveList moves = steps(question.game.position());
    hall_->handle_bot(question.room, proto::Play{moves[random_() % moves.size()], question.rev});
  } else if (random_() % 2 == 0) {
    hall_->handle_bot(question.room, proto::Propose{proto::OfferKind::draw, question.rev, true});
  } else {
    hall_->handle_bot(question.room, proto::Decline{question.rev});
  }
}

void Host::end_turn() { hall_->flush(); }

void Host::wait(Millis span) {
  end_turn();
  for (const Millis end = elapsed_ + span; elapsed_ < end;) {
    const Millis next = std::clamp(hall_->deadline(), elapsed_, end);
    if (hall_->can_write()) chargeable_ += next - elapsed_;
    elapsed_ = next;
    hall_->advance(instant());
    end_turn();
  }
}

void Host::sleep(Millis span) {
  end_turn();
  elapsed_ += span;
  hall_->advance(instant());
  end_turn();
}

void Host::crash(Millis downtime, int writes) {
  // With the disk refusing, closing the database tidies nothing, and so leaves the files as a killed process would.
  dead_ = true;
  if (!disk_.is_filling()) disk_.fill_after(writes);
  end_turn();
  disk_.fill_after(0);
  start(downtime);
}

void Host::restart(Millis downtime) {
  hall_->close();
  (void)store_->close(std::chrono::floor<std::chrono::seconds>(instant().wall));
  start(downtime);
}

void Host::send(ClientId client, std::string_view text) {
  if (!dead_) listener_(client, proto::decode_message(text).value().message.value());
}

void Host::hang_up(ClientId /*client*/) {
  if (!dead_) throw std::logic_error{"The hall hung up, although its database can be read."};
}

rooms::Instant Host::instant() const {
  constexpr std::chrono::sys_days kFirstDay{std::chrono::year{2026} / 1 / 1};
  return {elapsed_, kFirstDay + std::chrono::floor<std::chrono::seconds>(elapsed_)};
}

void Host::start(Millis downtime) {
  hall_.reset();
  store_.reset();
  questions_.clear();
  disk_.make_room();
  dead_ = false;
  elapsed_ += downtime;
  ++starts_;

  secrets::Entropy& entropy = *this;
  store_.emplace(folder_.path(), store::Sync::normal, entropy);
  if (flaw_ != Flaw::none) flawed_ = std::make_unique<FlawedStorage>(*store_, flaw_);
  hall_.emplace(flawed_ ? *flawed_ : *store_, static_cast<Delivery&>(*this), static_cast<Bots&>(*this), entropy,
                instant());
  hall_->advance(instant());
  end_turn();
}

}  // namespace kono::testing
