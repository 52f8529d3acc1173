#include "tests/server/host.hpp"

#include "server/system/log.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;

const char* sql_for(Flaw flaw) {
  switch (flaw) {
    case Flaw::drops_journalled_moves:
      return "CREATE TEMP TRIGGER flaw BEFORE INSERT ON journal BEGIN SELECT RAISE(IGNORE); END";
    case Flaw::stores_clocks_a_second_short:
      return "CREATE TEMP TRIGGER flaw AFTER UPDATE ON rooms BEGIN "
             "UPDATE rooms SET white_ms = max(white_ms - 1000, 0) WHERE code = new.code; END";
    case Flaw::keeps_old_names:
      return "CREATE TEMP TRIGGER flaw AFTER UPDATE OF name ON players BEGIN "
             "UPDATE devices SET label = coalesce(old.name, '') WHERE player = new.id; END";
    case Flaw::none: break;
  }
  return "";
}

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

std::optional<rooms::RoomRecord> Host::stored_room(std::string_view code) {
  return rooms().journal().read(rooms::RoomCode::parse(code).value());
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
  (void)store_->close();
  start(downtime);
}

void Host::Client::send(std::string_view text) {
  if (host.dead_ || closed) return;
  const proto::DecodedMessage decoded = proto::decode_message(text).value();
  host.listener_(id, decoded.message.value(), decoded.id);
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
  store_.emplace(db::Settings{.folder = folder_.path(), .full_sync = false}, entropy);
  database().script(sql_for(flaw_));
  core_.emplace(*store_, limiter_, entropy, instant());
  features_.emplace(*core_, static_cast<Bots&>(*this), &sender_, links_);
  core_->advance(instant());
  end_tick();
}

}  // namespace kono::testing
