// Random members at the events of a real club, on a bad network and a worse host. The seed decides everything.

#include <algorithm>
#include <array>
#include <iostream>
#include <set>
#include <stdexcept>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "server/clubs/views.hpp"
#include "tests/server/host.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;
using proto::ClubAction;

void require(bool kept, const char* broken) {
  if (!kept) throw std::logic_error{broken};
}

/// What one connection has been told.
struct View {
  std::optional<ClientId> client;
  bool greeted = false;
  std::optional<proto::Club> club;
  std::optional<std::string> paired;
  std::optional<Side> side;
  std::optional<proto::State> state;
};

struct Person {
  std::string key;
  std::string player;
  std::string former_player;  ///< Who they were before they lost their key.
  View view;
};

class Simulation {
 public:
  /// With `leagues`, every event is one, and weeks go by.
  Simulation(std::uint64_t seed, bool leagues)
      : leagues_{leagues},
        random_{seed},
        host_{seed,
              [this](ClientId to, const proto::Message& sent, const proto::RequestId& id) { hear(to, sent, id); }} {
    for (Person& person : people_) lose_key(person);
    organiser_.view.client = host_.connect();
    send(organiser_, proto::Hello{organiser_.key, "Ana"});
    send(organiser_, proto::ClubCreate{"Fridays"});
    host_.end_tick();
  }

  void step() {
    host_.disk().fail_reads(one_in(150));
    for (int actions = 1 + below(5); actions > 0; --actions) {
      act(people_[below(people_.size())]);
      if (one_in(6)) host_.linger(Millis{below(150)});
    }
    const bool crashes = one_in(200);
    if (crashes) {
      host_.crash(Millis{below(100'000)}, below(8));
      for (Person& person : people_) person.view = {};
      ++tally["crashes"];
    }
    host_.end_tick();
    host_.disk().fail_reads(false);
    for (const auto& [id, client] : std::exchange(unanswered_, {})) {
      require(!host_.is_connected(client), "A request with an id got no answer.");
    }
    if (crashes) audit();

    if (host_.disk().is_filling() && one_in(8)) host_.disk().make_room();
    if (one_in(200)) host_.disk().fill_after(below(8));
    if (one_in(300)) settle();
    if (leagues_ && one_in(70)) go_to_bed();
    host_.wait(Millis{below(one_in(200) ? 90'000 : 300)});
  }

  void finish() {
    settle();
    for (const Person& person : people_) {
      if (person.view.client) host_.disconnect(*person.view.client);
    }
    host_.end_tick();
    require(host_.features().clubs.cache().size() == 0, "A club that nobody follows is in memory.");
  }

  std::map<std::string, long> tally;

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(int odds) { return below(odds) == 0; }

  void lose_key(Person& person) {
    if (person.view.client) host_.disconnect(*person.view.client);
    person = {.key = fmt::format("{:032x}", random_()), .former_player = person.player};
  }

  void go_to_bed() {
    host_.disk().make_room();
    for (Person& person : people_) {
      if (person.view.client) host_.disconnect(*person.view.client);
      person.view = {};
    }
    const std::chrono::hours night{below(36)};
    host_.wait(night);
    tally["hours"] += night.count();
  }

  void send(const Person& person, const proto::Request& request) {
    const proto::RequestId id = std::to_string(++requests_);
    unanswered_.emplace(id, *person.view.client);
    host_.request(*person.view.client, request, id);
  }

  void hear(ClientId to, const proto::Message& message, const proto::RequestId& id) {
    require(id.empty() || unanswered_.erase(id) == 1, "A request with an id got two answers.");
    Person& person = *std::ranges::find(people_, to, [](const Person& each) { return each.view.client; });
    View& view = person.view;
    if (const auto* me = std::get_if<proto::Me>(&message)) {
      person.player = me->player;
      view.greeted = true;
    } else if (const auto* club = std::get_if<proto::Club>(&message)) {
      view.club = *club;
      view.club->chat.reset();
      if (club->event) view.club->event->ends_in.reset();
      code_ = club->club;
      tally["paused"] += std::ranges::count(club->members, true, &proto::ClubMember::paused);
      if (club->event) events_.insert(club->event->id);
    } else if (const auto* paired = std::get_if<proto::Paired>(&message)) {
      view.paired = paired->room;
      results_.try_emplace(paired->room);
    } else if (const auto* joined = std::get_if<proto::Joined>(&message)) {
      view.side = proto::side_of(joined->side);
      view.state.reset();
    } else if (const auto* state = std::get_if<proto::State>(&message)) {
      view.state = *state;
      if (state->result && !std::exchange(results_[state->room], state->result)) {
        ++tally[std::string{name_of(state->result->reason)}];
      }
    } else if (const auto* gone = std::get_if<proto::ClubGone>(&message)) {
      view.club.reset();
      ++tally[std::string{name_of(gone->why)}];
    } else if (const auto* line = std::get_if<proto::ClubLine>(&message); line != nullptr && line->news) {
      ++tally[std::string{name_of(*line->news)}];
    } else if (const auto* error = std::get_if<proto::Error>(&message)) {
      ++tally[std::string{name_of(error->code)}];
    }
  }

  void act(Person& person) {
    View& view = person.view;
    if (!view.client) {
      if (one_in(4)) view.client = host_.connect();
    } else if (one_in(150) || !host_.is_connected(*view.client)) {
      host_.disconnect(*view.client);
      view = {};
    } else if (&person != &organiser_ && one_in(view.club ? 500 : 20)) {
      lose_key(person);
    } else if (const auto request = decide(person)) {
      send(person, *request);
      if (one_in(20)) send(person, *request);
    }
  }

  std::optional<proto::Request> decide(Person& person) {
    View& view = person.view;
    if (!view.greeted) return proto::Hello{person.key, "Someone"};
    if (!view.club) return proto::ClubJoin{code_};
    if (!person.former_player.empty()) return proto::ClubClaim{code_, std::exchange(person.former_player, {})};
    if (&person == &organiser_ && one_in(4)) return organise(*view.club);
    if (&person != &organiser_ && one_in(200)) return proto::ClubLeave{code_};
    if (one_in(60)) return proto::ClubSay{code_, "Good luck"};
    if (view.paired) return proto::Join{.room = *std::exchange(view.paired, {})};
    const bool has_turn = view.state && !view.state->result && view.state->position.turn() == view.side;
    if (leagues_ && !has_turn && !one_in(8)) return open_waiting_game(person);
    if (!view.state || view.state->result || one_in(40)) return proto::Ready{code_, !one_in(5)};
    if (!has_turn) return {};
    if (one_in(5)) return proto::Resign{};
    return proto::Play{view.state->legal[below(view.state->legal.size())], view.state->rev};
  }

  std::optional<proto::Request> open_waiting_game(const Person& person) try {
    const auto player = players::PlayerId::parse(person.player).value();
    const auto games = host_.features().history.page(player, history::Filter::waiting).value().games;
    if (games.empty()) return {};
    return proto::Join{.room = games[below(games.size())].room};
  } catch (const db::Error&) {
    return {};
  }

  std::optional<proto::Request> organise(const proto::Club& club) {
    if (!club.event || club.event->status == proto::EventStatus::over) {
      if (leagues_) return proto::EventStart{code_, {.per_move = 24h}};
      return proto::EventStart{.club = code_,
                               .terms = {.clock = one_in(2) ? std::optional{proto::TimeControl{9s}} : std::nullopt},
                               .duration = one_in(3) ? std::optional{1min} : std::nullopt};
    }
    if ((club.event->all_met && one_in(leagues_ ? 4 : 1)) || one_in(leagues_ ? 200 : 40)) return proto::EventEnd{code_};
    const auto claimant = std::ranges::find_if(club.members, [](const auto& each) { return each.claims.has_value(); });
    if (claimant != club.members.end() && one_in(2)) {
      return proto::ClubManage{code_, one_in(5) ? ClubAction::refuse_claim : ClubAction::confirm_claim,
                               claimant->player};
    }
    if (const std::string& last = club.members.back().player; last != organiser_.player && one_in(25)) {
      return proto::ClubManage{code_, ClubAction::remove_member, last};
    }
    if (one_in(25)) return proto::ClubManage{code_, ClubAction::replace_link};
    const auto& game = people_[below(people_.size())].view.state;
    if (!game || !one_in(4)) return {};
    ruled_.insert(game->room);
    return proto::EventDecide{code_, game->room, static_cast<proto::Ruling>(below(4))};
  }

  Game stored_game(const std::string& room) {
    const auto stored = host_.stored_room(room);
    require(stored.has_value(), "The room of a pairing was lost.");
    return stored->current.game;
  }

  proto::CrossTable table_of(const std::string& event) {
    clubs::Clubs& clubs = host_.features().clubs;
    const auto found = clubs.find_event({{}, players::PlayerId::parse(organiser_.player)}, event);
    require(found.has_value(), "An event was lost.");
    return cross_table_of(clubs.cache().open(*found->club), *found);
  }

  /// Holds the tables to the stored games, and both to what anyone was told.
  void audit() {
    std::set<std::string> in_tables;
    std::map<std::string, std::size_t> playing;
    for (const std::string& event : events_) {
      if (leagues_) playing.clear();
      const proto::CrossTable table = table_of(event);
      std::set<std::pair<std::string, std::string>> pairs;
      std::map<std::string, double> points;
      for (const auto& [game, room, players, result, turn, move_left] : table.meetings) {
        in_tables.insert(room.value());
        require(pairs.insert(std::minmax(players.black, players.white)).second, "A pairing was repeated.");
        require(ruled_.contains(*room) || stored_game(*room).result() == result,
                "A game and its line in the table differ.");
        for (const Side side : kSides) {
          require(result || ++playing[players[side]] <= games_at_once(), "Someone is in too many games at once.");
          if (playing[players[side]] == games_at_once()) ++tally["as many games as may be"];
          if (result && result->winner != opponent(side)) points[players[side]] += result->winner ? 1 : 0.5;
        }
      }
      for (const proto::Standing& row : table.event.standings) {
        require(row.points == points[row.player], "The standings do not add up.");
      }
    }
    for (const auto& [room, heard] : results_) {
      const std::optional<Result> result = stored_game(room).result();
      require(!heard || heard == result, "A result was lost.");
      const bool is_void = result && result->reason == Reason::aborted;
      require(ruled_.contains(room) || in_tables.contains(room) != is_void, "A table has a wrong game.");
    }
    host_.end_tick();
  }

  /// After a quiet while, nothing is left that the server should have done or told.
  void settle() {
    host_.disk().make_room();
    for (std::size_t pairings = 0; pairings < people_.size(); ++pairings) host_.wait(2 * clubs::kTimeForFirstMove);
    audit();
    for (const auto& [room, heard] : results_) {
      const Game game = stored_game(room);
      require(leagues_ || game.result() || game.ply() >= 2, "A game still waits for a first move.");
    }
    for (Person& person : people_) {
      if (!person.view.club || !host_.is_connected(*person.view.client)) continue;
      const std::string known = proto::encode(*person.view.club);
      send(person, proto::ClubJoin{code_});
      host_.end_tick();
      require(known == proto::encode(*person.view.club), "A follower missed a change.");
      check_nobody_waits_in_vain(*person.view.club);
    }
  }

  void check_nobody_waits_in_vain(const proto::Club& club) {
    std::set<std::string> waiting;
    for (const proto::ClubMember& member : club.members) {
      if (member.ready) waiting.insert(member.player);
    }
    std::map<std::string, std::size_t> playing;
    for (const std::string& event : events_) {
      if (leagues_ && event != club.event->id) continue;
      for (const proto::Meeting& meeting : table_of(event).meetings) {
        for (const Side side : kSides) {
          if (!meeting.result && ++playing[meeting.players[side]] == games_at_once())
            waiting.erase(meeting.players[side]);
        }
      }
    }
    if (waiting.empty()) return;
    const auto met = std::ranges::count_if(table_of(club.event->id).meetings, [&](const proto::Meeting& meeting) {
      return waiting.contains(meeting.players.black) && waiting.contains(meeting.players.white);
    });
    require(met == std::ssize(waiting) * (std::ssize(waiting) - 1) / 2, "Two ready players were not paired.");
  }

  [[nodiscard]] std::size_t games_at_once() const { return leagues_ ? proto::kLeagueGamesAtOnce : 1; }

  bool leagues_;
  std::mt19937_64 random_;
  std::array<Person, 7> people_;
  Person& organiser_ = people_.front();  ///< Never goes, so that the club lasts.
  std::string code_;
  std::set<std::string> events_;
  std::map<std::string, std::optional<Result>> results_;  ///< As anyone heard them, for each room of a pairing.
  std::set<std::string> ruled_;                           ///< The rooms that the organiser has tried to rule on.
  long requests_ = 0;
  std::map<proto::RequestId, ClientId> unanswered_;
  Host host_;
};

void simulate_clubs(bool leagues, std::initializer_list<const char*> must_meet) {
  constexpr std::uint64_t kSeeds = 4;
  constexpr int kSteps = 1500;
  std::map<std::string, long> tally;
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    Simulation simulation{seed, leagues};
    for (int step = 0; step < kSteps; ++step) {
      ASSERT_NO_THROW(simulation.step()) << "Seed " << seed << ", step " << step;
    }
    ASSERT_NO_THROW(simulation.finish()) << "Seed " << seed;
    for (const auto& [what, count] : simulation.tally) tally[what] += count;
  }
  for (const auto& [what, count] : tally) std::cout << count << '\t' << what << '\n';
  for (const char* what : must_meet) EXPECT_GT(tally[what], 0) << "The run never met this: " << what;
}

TEST(ClubSimulation, NoResultIsLostAndNoPairingRepeatedThroughDropsFailedReadsAndWritesAndCrashes) {
  simulate_clubs(false, {"crashes", "unavailable", "resignation", "timeout", "aborted", "ruling", "left", "removed",
                         "place_moved"});
}

TEST(ClubSimulation, OverWeeksOfLeaguesNobodyHasTooManyGamesOrWaitsInVain) {
  simulate_clubs(
      true, {"crashes", "resignation", "paused", "voided", "ruled_black", "place_moved", "as many games as may be"});
}

}  // namespace
}  // namespace kono::testing
