// Notices in virtual time: the rules one by one, and then all at once through failed writes and crashes.
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/server/host.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;
using Kind = notify::Outcome::Kind;
using Texts = std::vector<std::string>;
using proto::NotifyAction;

constexpr Millis kPerMove = 40min;

/// A player with one device, whose endpoint is their name.
struct Subscriber {
  std::string name;
  ClientId client{};
  bool in_room = false;
  bool is_watching = false;  ///< Otherwise the tab is hidden, or the device has gone without a word.
};

/// Two people and their latest slow game, in which the first began with Black.
struct Pair {
  std::array<Subscriber, 2> people;
  std::string room;
};

class Notices : public ::testing::Test {
 protected:
  explicit Notices(guard::Limits limits = {.messages_per_second = 0}) : limits_{std::move(limits)} { start(1); }

  void start(std::uint64_t seed) {
    host_.emplace(
        seed, [this](ClientId to, const proto::Message& message, const proto::RequestId&) { hear(to, message); },
        Flaw::none, limits_);
    pairs_.clear();
  }

  void connect(Subscriber& person, std::string_view address = "192.0.2.1") {
    person.client = host_->connect(address);
    person.in_room = false;
    host_->request(person.client, proto::Hello{fmt::format("{:_<32}", person.name), person.name});
  }

  void ask(Subscriber& person, const proto::Request& request) {
    host_->request(person.client, request);
    host_->end_tick();
  }

  void subscribe(Subscriber& person) { ask(person, proto::Notify{NotifyAction::add_push, {{person.name}}}); }

  Pair& add_pair(const std::string& first, const std::string& second, std::string_view address = "192.0.2.1") {
    Pair& pair = pairs_.emplace_back(Pair{{{{first}, {second}}}});
    for (Subscriber& person : pair.people) connect(person, address);
    return pair;
  }

  static proto::Create slow_game() {
    proto::Create create;
    create.side = proto::SideChoice::black;
    create.terms.per_move = kPerMove;
    return create;
  }

  /// Ana has Black and is there. Ben has subscribed and left.
  Pair& start_game() {
    Pair& pair = add_pair("Ana", "Ben");
    auto& [ana, ben] = pair.people;
    subscribe(ben);
    ask(ana, slow_game());
    ask(ben, proto::Join{.room = pair.room});
    EXPECT_EQ(sent_within(1ms), Texts{});
    ask(ben, proto::Leave{});
    return pair;
  }

  rooms::RoomRecord stored(const Pair& pair) {
    return host_->rooms().peek(rooms::RoomCode::parse(pair.room).value())->record();
  }

  proto::Play a_move(const Pair& pair) {
    const rooms::RoomRecord room = stored(pair);
    const MoveList moves = steps(room.current.game.position());
    return {moves.empty() ? Move{} : moves[room.rev % moves.size()], room.rev};
  }

  notify::Delivery answer_one(Kind kind, Millis retry_after = {}) {
    notify::Delivery delivery = std::move(unanswered().front());
    unanswered().pop_front();
    host_->features().notifier.dispatcher()->hear({notify::Outcome{delivery.notice, kind, retry_after}});
    return delivery;
  }

  Texts answer_all(Kind kind = Kind::delivered, Millis retry_after = {}) {
    Texts texts;
    while (!unanswered().empty()) texts.push_back(answer_one(kind, retry_after).text);
    return texts;
  }

  Texts sent_within(Millis span, Kind kind = Kind::delivered, Millis retry_after = {}) {
    host_->wait(span);
    return answer_all(kind, retry_after);
  }

  std::deque<notify::Delivery>& unanswered() { return host_->sender().unanswered; }

  std::deque<Pair> pairs_;
  std::optional<Host> host_;
  bool refused_ = false;

 private:
  void hear(ClientId to, const proto::Message& message) {
    refused_ |= std::holds_alternative<proto::Error>(message);
    for (Pair& pair : pairs_) {
      for (Subscriber& person : pair.people) {
        if (person.client != to) continue;
        if (std::holds_alternative<proto::Left>(message)) person.in_room = false;
        if (const auto* joined = std::get_if<proto::Joined>(&message)) {
          person.in_room = true;
          pair.room = joined->room;
        }
      }
    }
  }

  guard::Limits limits_;
};

TEST(NoticeWording, TheTimeLeftIsRounded) {
  using notify::Language;
  const auto reminder = [](Millis left, Language language) {
    return word(notify::Occasion::deadline, language, "Ana", left);
  };
  EXPECT_EQ(reminder(6h - 1s, Language::en), "You have about 6 hours left to move against Ana.");
  EXPECT_EQ(reminder(5s, Language::en), "You have about a minute left to move against Ana.");
  EXPECT_EQ(reminder(42h, Language::ko), "Ana 님과의 대국에서 둘 시간이 약 42시간 남았습니다.");
}

TEST_F(Notices, ATurnItsDeadlineAndItsResultAreEachToldOnce) {
  Pair& pair = start_game();
  ask(pair.people[0], a_move(pair));
  ask(pair.people[0], proto::Rename{"Anna"});
  EXPECT_EQ(sent_within(29min), Texts{"It is your turn against Anna."});
  EXPECT_EQ(sent_within(2min), Texts{"You have about 10 minutes left to move against Anna."});
  EXPECT_TRUE(sent_within(10min).at(0).starts_with("Your game with Anna was aborted, as you did not"));
}

TEST_F(Notices, OnlySeeingAChangeWithholdsItsNoticeAndNothingWithholdsAReminder) {
  Pair& pair = start_game();
  auto& [ana, ben] = pair.people;
  ask(ben, proto::Join{.room = pair.room});
  ask(ana, a_move(pair));
  EXPECT_EQ(sent_within(notify::kTimeToSee - 1ms), Texts{});
  EXPECT_EQ(sent_within(1ms), Texts{"It is your turn against Ana."});

  ask(ben, a_move(pair));
  ask(ana, a_move(pair));
  ask(ben, proto::Seen{stored(pair).rev});
  EXPECT_EQ(sent_within(31min), Texts{"You have about 10 minutes left to move against Ana."});
}

TEST_F(Notices, OnePersonsOffersCauseAnotherOnlyAFewAnHour) {
  Pair& pair = start_game();
  auto& [ana, ben] = pair.people;
  const auto pester_for = [&](int minutes) {
    Texts texts;
    for (int minute = 0; minute < minutes; ++minute) {
      ask(ana, proto::Propose{proto::OfferKind::rematch});
      std::ranges::copy(sent_within(1min), std::back_inserter(texts));
      for (const proto::Request& request :
           std::array<proto::Request, 3>{proto::Join{.room = pair.room}, proto::Decline{}, proto::Leave{}}) {
        ask(ben, request);
      }
    }
    return texts;
  };
  ask(ana, proto::Resign{});
  EXPECT_EQ(sent_within(1s), Texts{"You won against Ana."});
  EXPECT_EQ(pester_for(29), Texts(3, "Ana offers a rematch."));
  EXPECT_EQ(pester_for(60).size(), 2);
}

TEST_F(Notices, ARetryIsNotPutOffByTheUptimeThatACrashLoses) {
  Subscriber& ana = add_pair("Ana", "Ben").people[0];
  subscribe(ana);
  host_->wait(50min);
  ask(ana, proto::Notify{NotifyAction::test});
  EXPECT_EQ(sent_within(1ms, Kind::failed).size(), 1);
  host_->end_tick();
  host_->crash({});
  EXPECT_EQ(sent_within(2s).size(), 1);
}

TEST_F(Notices, SubscribingDuringOnesTurnStillBringsItsReminder) {
  Pair& pair = start_game();
  subscribe(pair.people[0]);
  ask(pair.people[0], proto::Leave{});
  EXPECT_EQ(sent_within(31min), Texts{"You have about 10 minutes left to move against Ben."});
}

TEST_F(Notices, ADeviceThatIsLinkedDuringOnesTurnGetsItsReminder) {
  Pair& pair = start_game();
  Subscriber& phone = add_pair("Phone", "").people[0];
  subscribe(phone);
  players::Players& players = host_->features().players;
  players.merge(players.authenticate(fmt::format("{:_<32}", "Phone"))->player,
                *stored(pair).current.occupants.black.player);
  EXPECT_EQ(sent_within(31min), Texts{"You have about 10 minutes left to move against Ben."});
}

TEST_F(Notices, ARetryIsDroppedOnceItsTurnHasPassed) {
  Pair& pair = start_game();
  auto& [ana, ben] = pair.people;
  ask(ana, a_move(pair));
  EXPECT_EQ(sent_within(1s, Kind::failed).size(), 1);
  ask(ben, proto::Join{.room = pair.room});
  ask(ben, a_move(pair));
  ask(ben, proto::Leave{});
  EXPECT_EQ(sent_within(39min), Texts{});
}

TEST_F(Notices, AFailingServiceIsTriedEverLessOftenAndForAboutADay) {
  Subscriber& ana = add_pair("Ana", "Ben").people[0];
  subscribe(ana);
  ask(ana, proto::Notify{NotifyAction::test});
  std::vector<Millis> tries;
  while (host_->elapsed() < 48h) {
    if (!sent_within(tries.size() < 8 ? Millis{100} : 1min, Kind::failed).empty()) tries.push_back(host_->elapsed());
  }
  ASSERT_GT(tries.size(), 20);
  EXPECT_LT(tries[1] - tries[0], 2s);
  EXPECT_GT(tries[7] - tries[6], 30s);
  EXPECT_GT(tries.back(), 18h);
  EXPECT_LT(tries.back(), 32h);
}

TEST_F(Notices, A429PausesOnePushSubscriptionButAllOfNtfy) {
  auto& [ana, ben] = add_pair("Ana", "Ben").people;
  for (const NotifyAction add : {NotifyAction::add_push, NotifyAction::add_ntfy}) {
    for (Subscriber* person : {&ana, &ben}) {
      ask(*person, proto::Notify{NotifyAction::remove_push});
      ask(*person, proto::Notify{add, {{person->name}}});
    }
    ask(ana, proto::Notify{NotifyAction::test});
    EXPECT_EQ(sent_within(1s, Kind::throttled, 10min).size(), 1);
    for (Subscriber* person : {&ana, &ben}) ask(*person, proto::Notify{NotifyAction::test});
    const std::size_t unpaused = add == NotifyAction::add_push ? 1 : 0;
    EXPECT_EQ(sent_within(10min - 1s).size(), unpaused);
    EXPECT_EQ(sent_within(2s).size(), 2 - unpaused);
  }
}

TEST_F(Notices, AServiceThatNeverAnswersDoesNotHoldUpAnother) {
  for (int count = 0; count < 50; ++count) {
    Subscriber& person = add_pair(fmt::format("Ana {}", count), "Ben").people[0];
    subscribe(person);
    ask(person, proto::Notify{NotifyAction::test});
  }
  host_->wait(1s);
  EXPECT_EQ(unanswered().size(), 32);
  ask(pairs_[0].people[1], proto::Notify{NotifyAction::add_ntfy});
  ask(pairs_[0].people[1], proto::Notify{NotifyAction::test});
  host_->wait(10ms);
  EXPECT_EQ(unanswered().back().to.channel, notify::Channel::ntfy);
}

TEST_F(Notices, ADeletedPlayerHearsNothingMore) {
  Pair& pair = start_game();
  ask(pair.people[0], a_move(pair));
  host_->linger(1ms);  // The notice is now ready to go at the end of this tick.
  ASSERT_TRUE(host_->features().players.remove(stored(pair).current.occupants.white.player.value()));
  EXPECT_EQ(sent_within(41min), Texts{});
}

class LimitedNotices : public Notices {
 protected:
  LimitedNotices() : Notices{{}} {}
};

TEST_F(LimitedNotices, AnAddressPastItsRateWaitsAndAnotherDoesNot) {
  host_->sender().push.rate = {15min, 3};
  Subscriber& ana = add_pair("Ana", "Ben").people[0];
  Subscriber& cho = add_pair("Cho", "Dan", "192.0.2.2").people[0];
  const auto test = [&](Subscriber& person) {
    subscribe(person);
    ask(person, proto::Notify{NotifyAction::test});
    return sent_within(1s).size();
  };
  for (const std::size_t sent : {1, 1, 1, 0}) EXPECT_EQ(test(ana), sent);
  EXPECT_EQ(test(cho), 1);
  EXPECT_EQ(sent_within(1h).size(), 1);
}

/// People come, move, look away and go while the disk, the server and the push service all fail. Every notice is held
/// to what the database has at the moment that it is sent, and from time to time all is mended to see that nothing was
/// lost.
class NoticeSimulation : public Notices {
 protected:
  void run(std::uint64_t seed) {
    start(seed);
    random_.seed(seed);
    delivered_.clear();
    seen_.clear();
    excused_.clear();
    host_->sender().on_send = [this](const notify::Delivery& delivery) { judge(delivery); };
    for (const char* number : {"1", "2", "3"}) {
      Pair& pair = add_pair(fmt::format("Ana {}", number), fmt::format("Ben {}", number));
      for (Subscriber& person : pair.people) subscribe(person);
      ask(pair.people[0], slow_game());
    }
    for (int step = 1; step <= 1500 && !HasFailure(); ++step) {
      SCOPED_TRACE(fmt::format("Seed {}, step {}", seed, step));
      tick();
      if (one_in(30)) mend_and_check();
    }
  }

  std::map<std::string, long> tally_;

 private:
  /// Who is told, of which game and state, and whether it is the reminder.
  using Subject = std::tuple<std::string, rooms::GameId, proto::Rev, bool>;

  /// Whether the server knows of a delivery. A crash just after one may make it forget, and send the notice again.
  enum class Certainty : std::uint8_t { just_heard, stored, may_be_forgotten };

  bool one_in(int odds) { return random_() % odds == 0; }

  static Side side_of(const rooms::RoomRecord& room, const Subscriber& person) {
    return room.current.occupants.black.name() == person.name ? Side::black : Side::white;
  }

  /// What someone away is owed for a room as it stands, if anything.
  static std::string news_for(const rooms::RoomRecord& room, Side side) {
    const Game& game = room.current.game;
    if (!room.current.is_full()) return "";
    if (const auto& result = game.result())
      return !result->winner ? "game with" : result->winner == side ? "won" : "lost";
    if (game.position().turn() == side) return "your turn";
    return game.moves().empty() ? "joined" : "";
  }

  void judge(const notify::Delivery& delivery) {
    for (const Pair& pair : pairs_) {
      for (const Subscriber& person : pair.people) {
        if (person.name != delivery.to.target.endpoint) continue;
        const rooms::RoomRecord room = stored(pair);
        const std::string news = news_for(room, side_of(room, person));
        const bool reminds = delivery.text.starts_with("You have about");
        if (delivery.text.ends_with("offers a rematch.")) {
          EXPECT_EQ(room.current.offer.value().by, opponent(side_of(room, person)));
          in_flight_[delivery.notice] = {};
          continue;
        }
        EXPECT_TRUE(reminds ? news == "your turn" : !news.empty() && delivery.text.find(news) != std::string::npos)
            << person.name << " was told what is not stored: " << delivery.text;
        const Subject subject{person.name, room.current.id, room.rev, reminds};
        EXPECT_FALSE(seen_.contains(subject)) << person.name << " saw it, and was told: " << delivery.text;
        if (person.in_room) ++tally_["told in an unwatched room"];
        const auto earlier = delivered_.find(subject);
        EXPECT_TRUE(earlier == delivered_.end() || earlier->second == Certainty::may_be_forgotten)
            << person.name << " was told twice: " << delivery.text;
        in_flight_[delivery.notice] = subject;
        ++tally_[reminds ? "reminder" : news];
      }
    }
  }

  void answer(Kind kind) {
    const Subject subject = in_flight_.at(answer_one(kind).notice);
    if (kind == Kind::delivered) delivered_[subject] = Certainty::just_heard;
  }

  void let_watchers_look() {
    for (Pair& pair : pairs_) {
      for (Subscriber& person : pair.people) {
        if (!person.in_room || !person.is_watching || !host_->can_write()) continue;
        const Subject subject = present_subject(pair, person);
        refused_ = false;
        ask(person, proto::Seen{stored(pair).rev});
        if (!refused_) seen_.insert(subject);
      }
    }
  }

  Subject present_subject(const Pair& pair, const Subscriber& person) {
    const rooms::RoomRecord room = stored(pair);
    return {person.name, room.current.id, room.rev, false};
  }

  void change_certainty(Certainty to) {
    for (auto& [subject, certainty] : delivered_) {
      if (certainty == Certainty::just_heard) certainty = to;
    }
  }

  void tick() {
    std::vector<std::pair<Pair*, Subscriber*>> were_there;
    for (int count = 0; count < 3; ++count) {
      Pair& pair = pairs_[random_() % pairs_.size()];
      Subscriber& person = pair.people[random_() % 2];
      if (!host_->is_connected(person.client)) connect(person);
      were_there.emplace_back(&pair, &person);
      if (person.in_room) {
        const bool is_over = stored(pair).current.game.result().has_value();
        const auto rev = stored(pair).rev;
        if (is_over || one_in(40)) {
          host_->request(person.client, is_over ? proto::Request{proto::Propose{proto::OfferKind::rematch, rev}}
                                                : proto::Request{proto::Resign{rev}});
        } else {
          host_->request(person.client, a_move(pair));
        }
        if (one_in(2)) host_->request(person.client, proto::Leave{});
        person.is_watching = one_in(2);
      } else if (one_in(2)) {
        host_->request(person.client, proto::Join{.room = pair.room});
      } else {
        were_there.pop_back();
      }
      if (one_in(2)) host_->linger(Millis{random_() % 300});
    }
    if (!unanswered().empty() && one_in(2)) answer(one_in(3) ? Kind::failed : Kind::delivered);

    if (one_in(60)) {
      change_certainty(Certainty::may_be_forgotten);
      for (Pair& pair : pairs_) {
        for (Subscriber& person : pair.people) person.in_room = false;
      }
      host_->crash(1min, static_cast<int>(random_() % 8));
      ++tally_["crash"];
    }
    host_->end_tick();
    for (const auto& [pair, person] : were_there) excused_.insert(present_subject(*pair, *person));
    let_watchers_look();

    if (!host_->can_write()) ++tally_["failed commit"];
    if (one_in(4)) host_->disk().make_room();
    if (one_in(20)) host_->disk().fill_after(static_cast<int>(random_() % 8));
  }

  void deliver_for(std::chrono::minutes span) {
    for (int count = 0; count < span.count(); ++count) {
      host_->wait(1min);
      while (!unanswered().empty()) answer(Kind::delivered);
      let_watchers_look();
    }
    host_->wait(1s);
    while (!unanswered().empty()) answer(Kind::delivered);
    host_->wait(1s);
    let_watchers_look();
    change_certainty(Certainty::stored);
  }

  void mend_and_check() {
    host_->disk().make_room();
    deliver_for(4min);
    const bool lets_deadlines_near = one_in(8);
    std::vector<Subject> reminders;
    for (const Pair& pair : pairs_) {
      const rooms::RoomRecord room = stored(pair);
      for (const Subscriber& person : pair.people) {
        const std::string news = news_for(room, side_of(room, person));
        const Subject subject{person.name, room.current.id, room.rev, false};
        EXPECT_TRUE(news.empty() || seen_.contains(subject) || excused_.contains(subject) ||
                    delivered_.contains(subject))
            << person.name << " never heard: " << news;
        if (room.current.result == Result{opponent(side_of(room, person)), Reason::timeout}) {
          EXPECT_TRUE(delivered_.contains({person.name, room.current.id, room.rev - 1, true}))
              << person.name << " lost on time unwarned.";
          ++tally_["lost on time"];
        }
        const bool reminder_is_ahead = room.due && *room.due - host_->now() > kPerMove / 4;
        if (news == "your turn" && reminder_is_ahead) {
          reminders.emplace_back(person.name, room.current.id, room.rev, true);
        }
      }
    }
    if (!lets_deadlines_near) return;
    deliver_for(one_in(2) ? 31min : 41min);
    for (const Subject& reminder : reminders) {
      EXPECT_TRUE(delivered_.contains(reminder)) << std::get<0>(reminder) << " was never reminded.";
    }
  }

  std::mt19937_64 random_;
  std::map<notify::NoticeId, Subject> in_flight_;
  std::map<Subject, Certainty> delivered_;
  std::set<Subject> seen_;
  std::set<Subject> excused_;  ///< Nobody is owed news of what they may have brought about themselves.
};

TEST_F(NoticeSimulation, NoneIsLostRepeatedOrSentForAStateThatWasNotCommitted) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) run(seed);
  for (const char* what : {"joined", "your turn", "reminder", "won", "lost", "crash", "failed commit",
                           "told in an unwatched room", "lost on time"}) {
    EXPECT_GT(tally_[what], 0) << "The run never met this: " << what;
  }
}

}  // namespace
}  // namespace kono::testing
