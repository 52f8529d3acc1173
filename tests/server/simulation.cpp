#include "tests/server/simulation.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <stdexcept>

#include <fmt/format.h>

#include "tests/server/witness.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;

/// The usual start, one in which Black must pass, and one a move from a win.
constexpr std::array kStarts{"wwwww/w...w/...../b...b/bbbbb b", "wwwww/w...w/...../b...b/bbbbb b",
                             "ww.../...../.w.w./bwwwb/bbbbb b", "bbbbb/....b/.bwww/..ww./.w.w. b"};

constexpr std::size_t kPlayers = 4;
constexpr Millis kLongestMove = 30s;

struct Person {
  std::string key;  ///< Empty for someone who never says `hello`.
  std::optional<ClientId> client;
  std::string device;
  std::deque<proto::Request> outgoing;  ///< Both are on the wire, and are lost with the connection.
  std::deque<proto::Message> incoming;
  std::optional<proto::Joined> joined;
  std::optional<proto::State> state;
};

class Simulation {
 public:
  Simulation(std::uint64_t seed, Flaw flaw)
      : random_{seed},
        host_{seed,
              [this](ClientId to, const proto::Message& sent, const proto::RequestId& id) { carry(to, sent, id); },
              flaw} {
    for (Person& person : std::span{people_}.first(kPlayers)) person.key = new_key();
  }

  /// One tick of the server's event loop, and whatever happens round it.
  void step() {
    const bool unreadable = one_in(150);
    host_.disk().fail_reads(unreadable);
    if (unreadable) ++events_["ticks with failing reads"];
    for (int events = 1 + below(5); events > 0; --events) {
      act(people_[below(people_.size())]);
      // The server reads its clock before every request, so timers fire in the middle of a tick.
      if (one_in(6)) linger();
    }
    if (one_in(4)) host_.answer_for_bot();
    if (!unreadable && one_in(150)) act_as_host();
    if (one_in(250)) {
      one_in(4) ? host_.restart(any_span(1h)) : host_.crash(any_span(1h), below(8));
      for (Person& person : people_) lose_connection(person);
      unanswered_.clear();
      link_code_.clear();
      if (may_lose_chat_) witness_.excuse_chat();
      witness_.audit(host_, 20);
      ++events_["crashes and restarts"];
    }
    host_.end_tick();
    witness_.note_end_of_tick();
    host_.disk().fail_reads(false);
    for (const auto& [id, client] : std::exchange(unanswered_, {})) {
      if (host_.is_connected(client)) throw std::logic_error{"A request with an id got no answer."};
    }
    for (const std::string& key : std::exchange(refused_seats_, {})) {
      if (key.empty() || host_.features().players.authenticate(key))
        throw std::logic_error{"A seat was lost: its token is refused."};
    }
    if (std::exchange(may_lose_chat_, false)) witness_.excuse_chat();
    witness_.audit(host_);
    disturb_host();
    if (std::exchange(has_deleted_player_, false)) Witness::audit_waiting(host_);
  }

  void audit_everything() {
    host_.crash({});
    witness_.audit(host_, std::numeric_limits<std::size_t>::max());
    host_.wait(2 * kLongestMove);
    witness_.audit_deadlines(host_);
  }

  [[nodiscard]] std::map<std::string, long> tally() const {
    auto all = witness_.tally();
    all.insert(events_.begin(), events_.end());
    return all;
  }

 private:
  // The standard distributions differ between libraries, and a seed must mean the same everywhere.
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(int odds) { return below(odds) == 0; }
  Millis any_span(Millis longest) { return Millis{below(longest.count())}; }

  std::string new_key() { return fmt::format("{:032x}", random_()); }

  /// All the moments of one tick stay well under what the server would take for a sleep.
  void linger() {
    const Millis span = any_span(150ms);
    host_.linger(span);
    witness_.note_time_inside_tick(span);
  }

  void carry(ClientId to, const proto::Message& message, const proto::RequestId& id) {
    if (!id.empty() && unanswered_.erase(id) == 0) throw std::logic_error{"A request with an id got two answers."};
    witness_.hear(host_, to, message);
    const auto person = std::ranges::find(people_, to, &Person::client);
    if (person == people_.end()) return;
    person->incoming.push_back(message);
    const bool has_created = creations_.erase(id) > 0 && std::holds_alternative<proto::Joined>(message);
    if (has_created && !person->device.empty()) witness_.note_creator(to, person->key);
    if (const auto* me = std::get_if<proto::Me>(&message)) person->device = me->device;
    const auto* const error = std::get_if<proto::Error>(&message);
    if (error != nullptr && error->code == proto::Code::bad_token) refused_seats_.push_back(person->key);
  }

  std::string new_name() { return fmt::format("{}{:06}", kNamePrefix, ++events_["names"]); }

  void act_as_host() {
    app::Features& features = host_.features();
    Person& person = people_[below(kPlayers)];
    if (one_in(4) && person.state) {
      witness_.excuse_room(person.state->room);
      return features.host.remove(rooms::RoomCode::parse(person.state->room).value(),
                                  [this](const core::Answer<>& answer) {
                                    if (answer) ++events_["rooms deleted"];
                                  });
    }
    const auto device = features.players.authenticate(person.key);
    const std::string name = device ? features.players.name_of(device->player) : "";
    if (!name.starts_with(kNamePrefix)) return;
    // A request that is delivered again could ask for the name anew.
    for (Person& each : people_) {
      std::erase_if(each.outgoing, [](const auto& request) { return std::holds_alternative<proto::Rename>(request); });
    }
    const bool deletes = one_in(3);
    const auto done = [=, this, upsets = host_.upsets()](const core::Answer<>& answer) {
      if (!answer) return;
      witness_.retire(name);
      if (upsets == host_.upsets()) Witness::audit_files(host_, name);
      has_deleted_player_ |= deletes;
      ++events_[deletes ? "players deleted" : "players renamed"];
    };
    if (!deletes) return features.host.rename(device->player, new_name(), done);
    features.host.remove(device->player, done);
    may_lose_chat_ = true;
  }

  static void lose_connection(Person& person) { person = {.key = person.key, .joined = std::move(person.joined)}; }

  void disturb_host() {
    Disk& disk = host_.disk();
    if (disk.is_filling()) {
      if (one_in(8)) disk.make_room();
    } else if (one_in(200)) {
      disk.fill_after(below(8));
    } else if (one_in(700)) {
      host_.wait(any_span(std::chrono::days{5}));
    }
    if (one_in(400)) host_.sleep(2s + any_span(10min));
    if (one_in(2)) host_.wait(any_span(one_in(150) ? 90s : 200ms));
  }

  void act(Person& person) {
    if (!person.client) {
      if (!one_in(4)) return;
      person.client = host_.connect();
      const auto& seat = person.joined;
      const bool is_player = !person.key.empty();
      if (is_player) person.outgoing.emplace_back(proto::Hello{person.key});
      if (is_player && seat && seat->token && one_in(4))
        person.outgoing.emplace_back(proto::Adopt{seat->room, *seat->token});
      if (seat && !one_in(6)) {
        person.outgoing.emplace_back(
            proto::Join{.room = seat->room, .token = is_player && one_in(2) ? std::nullopt : seat->token});
      }
    } else if (one_in(120) || !host_.is_connected(*person.client)) {
      host_.disconnect(*person.client);
      lose_connection(person);
      witness_.note_drop();
      ++events_["drops"];
    } else if (person.outgoing.empty()) {
      if (!one_in(5)) read(person);
      if (!person.client) return;
      if (auto request = decide(person)) person.outgoing.push_back(std::move(*request));
    }
    // Otherwise it is delayed; and now and then it is delivered again.
    if (person.outgoing.empty() || one_in(4)) return;
    const proto::RequestId id = std::to_string(++requests_);
    unanswered_.emplace(id, *person.client);
    if (std::holds_alternative<proto::Create>(person.outgoing.front())) creations_.insert(id);
    host_.request(*person.client, person.outgoing.front(), id);
    if (!one_in(12)) person.outgoing.pop_front();
  }

  void read(Person& person) {
    for (proto::Message& message : std::exchange(person.incoming, {})) {
      if (auto* joined = std::get_if<proto::Joined>(&message)) person.joined = std::move(*joined);
      if (std::holds_alternative<proto::RoomClosed>(message)) person.state.reset();
      if (const auto* link = std::get_if<proto::Link>(&message)) follow_link(person, *link);
      if (const auto* error = std::get_if<proto::Error>(&message);
          error != nullptr && error->code == proto::Code::signed_out) {
        host_.disconnect(*person.client);
        witness_.note_drop();
        ++events_["devices signed out"];
        person = {.key = new_key()};
        return;
      }
      if (auto* state = std::get_if<proto::State>(&message)) {
        if (state->status == proto::Status::waiting) invite_ = state->room;
        person.state = std::move(*state);
      }
    }
  }

  void follow_link(Person& person, const proto::Link& link) {
    if (link.stage == proto::LinkStage::open) link_code_ = link.code;
    if (link.stage == proto::LinkStage::asking) person.outgoing.emplace_back(proto::LinkAnswer{!one_in(8)});
    if (link.stage == proto::LinkStage::done) ++events_["devices linked"];
  }

  std::optional<proto::Request> decide(const Person& person) {
    if (!person.device.empty()) {
      if (one_in(60)) return proto::Rename{new_name()};
      if (one_in(500)) return proto::LinkStart{};
      if (!link_code_.empty() && one_in(10)) return proto::LinkOpen{std::exchange(link_code_, {})};
      if (one_in(700)) return proto::SignOut{person.device};
    }
    if (!person.state) return one_in(4) ? std::optional{find_game()} : std::nullopt;
    const proto::State& state = *person.state;
    const auto side = proto::side_of(person.joined->side);
    if (one_in(side && state.status == proto::Status::playing ? 400 : 12)) return find_game();
    if (one_in(40)) return proto::Say{fmt::format("line {}", ++events_["chat lines"]), new_key()};
    if (one_in(300)) return proto::List{one_in(2)};
    if (one_in(500)) return proto::Reseat{};
    if (!side) return {};
    if (state.offer && state.offer->by != side && one_in(2)) {
      if (one_in(3)) return proto::Decline{state.rev};
      return proto::Propose{state.offer->kind, state.rev, true};
    }
    if (state.result) return proto::Propose{proto::OfferKind::rematch, state.rev};
    if (one_in(30))
      return proto::Propose{one_in(5) ? proto::OfferKind::draw : proto::OfferKind::takeback, state.rev, std::nullopt,
                            one_in(2)};
    if (one_in(300)) return proto::Resign{state.rev};
    if (const auto& claims = state.claims[*side];
        !claims.empty() && one_in(claims.front() == proto::ClaimKind::win ? 2 : 25)) {
      return proto::Claim{claims[below(claims.size())], state.rev};
    }
    if (state.legal.empty() || (state.position.turn() != side && !one_in(30))) return {};
    const Move move = one_in(50) ? Move{{0, 0}, {below(5), below(5)}} : state.legal[below(state.legal.size())];
    return proto::Play{move, state.rev, one_in(2) ? std::optional{any_span(1s)} : std::nullopt};
  }

  proto::Request find_game() {
    const std::string key = new_key();
    if (!invite_.empty() && !one_in(3)) return proto::Join{.room = invite_, .watch = one_in(8), .key = key};
    proto::Create request{.name = "Ana",
                          .terms = {one_in(4) ? Variant::classic : Variant::standard},
                          .position = kStarts[below(kStarts.size())],
                          .is_public = one_in(3),
                          .key = key};
    if (one_in(2)) request.terms.clock = {1s + any_span(one_in(3) ? 10min : 20s), any_span(300ms)};
    if (!request.terms.clock && one_in(3)) request.terms.per_move = 1s + any_span(kLongestMove - 1s);
    if (one_in(5)) request.bot = BotLevel::easy;
    return request;
  }

  std::mt19937_64 random_;
  std::array<Person, 6> people_;
  std::string invite_;
  std::string link_code_;
  std::vector<std::string> refused_seats_;  ///< The keys of those whose token was refused in this tick.
  bool may_lose_chat_ = false;
  bool has_deleted_player_ = false;
  long requests_ = 0;
  std::map<proto::RequestId, ClientId> unanswered_;
  std::set<proto::RequestId> creations_;
  std::map<std::string, long> events_;
  Witness witness_;
  Host host_;
};

}  // namespace

Outcome simulate(std::uint64_t seed, long steps, Flaw flaw) {
  Simulation simulation{seed, flaw};
  long step = 0;
  try {
    for (; step < steps; ++step) simulation.step();
    simulation.audit_everything();
  } catch (const std::exception& broken) {
    return {fmt::format("With KONO_SEED={}, at step {}. {}", seed, step, broken.what()), simulation.tally()};
  }
  return {{}, simulation.tally()};
}

}  // namespace kono::testing
