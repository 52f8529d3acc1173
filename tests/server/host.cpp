#include "tests/server/host.hpp"

#include "server/system/log.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;
using rooms::RoomCode;

class ShortensClocks final : public rooms::Repository {
 public:
  explicit ShortensClocks(Repository& real) : real_{real} {}

  void write(const rooms::Changes& changes, core::WallTime now) override { real_.write(shortened(changes), now); }
  void committed(const rooms::Changes& changes, core::WallTime now) override {
    real_.committed(shortened(changes), now);
  }

  bool delete_unused(core::WallTime since) override { return real_.delete_unused(since); }
  Expected<std::optional<rooms::RoomRecord>> load_room(RoomCode code) override { return real_.load_room(code); }
  Expected<std::optional<rooms::GameRecord>> load_game(rooms::GameId id) override { return real_.load_game(id); }
  Expected<std::vector<proto::ChatLine>> load_chat(RoomCode code) override { return real_.load_chat(code); }
  Expected<rooms::ChatStatus> chat_status(RoomCode code, const std::optional<secrets::Digest>& key) override {
    return real_.chat_status(code, key);
  }
  Expected<std::optional<RoomCode>> find_creator(const secrets::Digest& creator) override {
    return real_.find_creator(creator);
  }
  Expected<std::vector<RoomCode>> public_games(core::WallTime since, std::size_t limit) override {
    return real_.public_games(since, limit);
  }
  Expected<std::vector<std::pair<RoomCode, core::Uptime>>> next_flags(std::size_t limit) override {
    return real_.next_flags(limit);
  }
  bool delete_line(RoomCode room, std::int64_t line) override { return real_.delete_line(room, line); }
  void write_game(RoomCode room, const rooms::GameRecord& game) override { real_.write_game(room, game); }
  void write_token(RoomCode room, const secrets::Digest& token, players::DeviceId device) override {
    real_.write_token(room, token, device);
  }
  std::optional<players::DeviceId> holder_of_token(RoomCode room, const secrets::Digest& token) override {
    return real_.holder_of_token(room, token);
  }
  void adopt_earlier_games(const rooms::RoomRecord& room, Side side, players::PlayerId player) override {
    real_.adopt_earlier_games(room, side, player);
  }
  void reassign(players::PlayerId from, std::optional<players::PlayerId> to) override { real_.reassign(from, to); }
  std::size_t count_games(players::PlayerId player, std::size_t most) override {
    return real_.count_games(player, most);
  }
  bool share_unfinished_game(players::PlayerId one, players::PlayerId other) override {
    return real_.share_unfinished_game(one, other);
  }

 private:
  static rooms::Changes shortened(rooms::Changes changes) {
    for (rooms::Ply& ply : changes.plies) ply.clock.white = std::max(ply.clock.white - 1s, Millis{});
    return changes;
  }

  Repository& real_;
};

}  // namespace

Host::Host(std::uint64_t seed, Listener listener, Flaw flaw, guard::Limits limits)
    : random_{seed}, listener_{std::move(listener)}, flaw_{flaw}, limiter_{std::move(limits)} {
  log::set_level(log::Level::off);
  start({});
}

Host::~Host() = default;

ClientId Host::connect(std::string_view address) {
  const ClientId id{++connections_};
  Client& client = clients_.try_emplace(id, *this, id).first->second;
  client.session = &core_->open_session(client, guard::Address::parse(address).value(), {"http://kono.test"});
  return id;
}

void Host::disconnect(ClientId client) {
  core_->close_session(*clients_.at(client).session);
  clients_.erase(client);
}

bool Host::is_connected(ClientId client) const { return clients_.contains(client) && !clients_.at(client).closed; }

void Host::request(ClientId client, const proto::Request& request, const proto::RequestId& id) {
  core_->receive(*clients_.at(client).session, id, request);
}

void Host::answer_for_bot(std::optional<bool> accepts_draw) {
  if (questions_.empty()) return;
  const rooms::BotQuestion question = std::move(questions_.front());
  questions_.pop_front();
  const auto answer = [&](const rooms::SeatRequest& request) {
    rooms().hear_bot({question.room, question.level, request});
  };
  if (!question.draw_offered) {
    const MoveList moves = steps(question.game.position());
    answer(proto::Play{moves[random_() % moves.size()], question.rev});
  } else if (accepts_draw.value_or(random_() % 2 == 0)) {
    answer(proto::Propose{proto::OfferKind::draw, question.rev, true});
  } else {
    answer(proto::Decline{question.rev});
  }
}

void Host::end_tick() { core_->end_tick(); }

void Host::linger(Millis span) {
  if (can_write()) chargeable_ += span;
  elapsed_ += span;
  core_->advance(instant());
}

void Host::wait(Millis span) {
  end_tick();
  for (const Millis end = elapsed_ + span; elapsed_ < end; end_tick()) {
    linger(std::clamp(std::chrono::ceil<Millis>(core_->deadline().time_since_epoch()), elapsed_, end) - elapsed_);
  }
}

void Host::sleep(Millis span) {
  end_tick();
  elapsed_ += span;
  core_->advance(instant());
  end_tick();
}

void Host::crash(Millis downtime, int writes) {
  // With the disk refusing, closing the database tidies nothing, and so leaves the files as a killed process would.
  dead_ = true;
  if (!disk_.is_filling()) disk_.fill_after(writes);
  end_tick();
  disk_.fill_after(0);
  start(downtime);
}

void Host::restart(Millis downtime) {
  core_->stop();
  (void)store_->close(core_->date());
  start(downtime);
}

void Host::Client::send(std::string_view text) {
  if (host.dead_ || closed) return;
  const proto::DecodedMessage decoded = proto::decode_message(text).value();
  host.listener_(id, decoded.message.value(), decoded.id);
}

Expected<void> Host::transaction(const std::function<void()>& write) {
  const auto outcome = store_->transaction(write);
  return flaw_ == Flaw::sends_whether_or_not_committed ? Expected<void>{} : outcome;
}

core::Instant Host::instant() const {
  constexpr std::chrono::sys_days kFirstDay{std::chrono::year{2026} / 1 / 1};
  return {core::SteadyTime{elapsed_}, kFirstDay + elapsed_};
}

void Host::start(Millis downtime) {
  features_.reset();
  core_.reset();
  store_.reset();
  clients_.clear();
  questions_.clear();
  sender_.unanswered.clear();
  disk_.make_room();
  disk_.fail_reads(false);
  dead_ = false;
  elapsed_ += downtime;
  ++starts_;

  secrets::Entropy& entropy = *this;
  store_.emplace(folder_.path(), db::Sync::normal, entropy);
  if (flaw_ == Flaw::stores_clocks_a_second_short) flawed_ = std::make_unique<ShortensClocks>(store_->rooms());
  core_.emplace(static_cast<Storage&>(*this), entropy, instant());
  app::Repositories repositories = app::Repositories::in(*store_);
  if (flawed_) repositories.rooms = flawed_.get();
  features_.emplace(*core_, repositories, static_cast<Bots&>(*this), &sender_, limiter_);
  core_->advance(instant());
  end_tick();
}

}  // namespace kono::testing
