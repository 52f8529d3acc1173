#include "client/console/session/identity.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "client/console/text/words.hpp"

namespace kono::console {
namespace {

constexpr std::string_view kLinkTopic = "link";

std::string suggested_name(const SavedData& saved) {
  const char* user = std::getenv("USER");
  return parse_name(saved.name).value_or(parse_name(capitalised(user != nullptr ? user : "")).value_or("Guest"));
}

}  // namespace

Identity::Identity(Session& session, GameList& games, Profile& profile, const Options& options, View& view)
    : session_(session),
      games_(games),
      profile_(profile),
      options_(options),
      view_(view),
      name_(options.name.value_or(suggested_name(profile.saved()))),
      given_name_(options.name) {
  if (given_name_) profile_.update([&](SavedData& saved) { saved.name = name_; });
}

Expected<void> Identity::rename(std::string_view name) {
  return parse_name(name).map([&](const std::string& parsed) {
    profile_.update([&](SavedData& saved) { saved.name = parsed; });
    if (session_.me()) return send_name(parsed, true);
    name_ = parsed;
    view_.tell("New games will call you " + name_ +
               (session_.room() != nullptr ? ". This room keeps your old name." : "."));
  });
}

bool Identity::is_second_person(const Server& server) {
  const auto is_first_persons = [&](const SavedSeat& seat) {
    return seat.owner == Owner::player && seat.name != given_name_ && seat.is_at({server, seat.room}) &&
           profile_.in_use_elsewhere(seat.token);
  };
  if (given_name_ && std::ranges::any_of(profile_.saved().seats, is_first_persons)) second_person_ = true;
  return second_person_;
}

Expected<void> Identity::check_known() const {
  if (session_.me()) return {};
  if (session_.is_anonymous())
    return fault("This console is a second person's on this machine, so it can only play single games.");
  return fault("That needs a connection to the server.");
}

void Identity::sign_out() {
  const auto erase = [this] {
    const Server server = session_.server();
    session_.close();
    profile_.forget_player(server);
    profile_.update([&](SavedData& saved) {
      saved.tickets.erase(server.url());
      if (saved.last_server == server) saved.last_server.reset();
    });
    view_.finished("Signed out. This machine keeps nothing of you on " + server.name() + ".");
  };
  const auto& me = session_.me();
  if (!me) return erase();
  session_.request_as_player(proto::SignOut{me->device}, [this, erase](const Answer& answer) {
    answer ? erase() : view_.refuse(answer.error().message);
  });
}

void Identity::greeted() {
  if (!std::exchange(was_greeted_, true) && options_.guest && options_.guest->key.empty()) {
    view_.tell("You came without an ssh key, so you are a player for this visit only. ssh-keygen makes one.");
  }
  const std::string& known = session_.me()->name;
  if (const std::string wanted = std::exchange(given_name_, std::nullopt).value_or(known.empty() ? name_ : known);
      wanted != known) {
    send_name(wanted, false);
  }

  std::vector<SavedSeat> seats;
  for (const SavedSeat& seat : profile_.saved().seats) {
    // A room that has gone would count as a wrong guess at a code.
    const bool may_exist = seat.missing_since == 0 && !(seat.finished && seat.opponent.empty());
    if (seat.owner == Owner::unknown && may_exist && seat.is_at({session_.server(), seat.room})) seats.push_back(seat);
  }
  // They are taken from the back, and of two seats in one room only the first can be had.
  std::ranges::reverse(seats);
  std::ranges::stable_partition(seats, [&](const SavedSeat& seat) { return seat.name != name_; });
  if (!seats.empty()) adopt(std::move(seats));
}

void Identity::heard(const proto::Message& message) {
  if (const auto* me = std::get_if<proto::Me>(&message)) receive(*me);
  if (const auto* link = std::get_if<proto::Link>(&message)) receive(*link);
  if (const auto* test = std::get_if<proto::NoticeTested>(&message)) receive(*test);
}

void Identity::receive(const proto::Me& me) {
  if (me.name.empty() || (renaming_ && me.name != name_)) return;
  name_ = me.name;
  profile_.update([&](SavedData& saved) {
    for (SavedSeat& seat : saved.seats) {
      if (seat.owner == Owner::player && seat.is_at({session_.server(), seat.room})) seat.name = name_;
    }
  });
}

void Identity::receive(const proto::Link& link) {
  if (view_.question() && view_.question()->topic == kLinkTopic) view_.take_question();
  switch (link.stage) {
    case proto::LinkStage::open:
      return view_.noted(
          {Note::Kind::link,
           link.link,
           "Link for another device of yours",
           {fmt::format("Or give it the code {}. It works once, within {}.", link.code, span_text(link.expires_in)),
            "Whoever uses it becomes you, so send it to nobody else."}});
    case proto::LinkStage::asking: return confirm(link);
    case proto::LinkStage::confirmed: return view_.tell("Now confirm on the other device.");
    case proto::LinkStage::ended: return view_.tell("The link has ended, and nothing was changed.");
    case proto::LinkStage::done:
      return view_.tell("Linked: both devices are " + (link.started_here ? name_ : link.other_name) + " now.");
  }
}

void Identity::receive(const proto::NoticeTested& test) {
  if (test.accepted) return view_.tell("The service has taken the test, so it should reach you now.");
  view_.refuse(test.status == 0 ? "The test was not sent: the server could not reach the service."
                                : fmt::format("The service refused the test, with HTTP {}.", test.status));
}

void Identity::signed_out() {
  // A guest's first keys may have been signed out on earlier visits.
  if (options_.guest && !was_greeted_) return;
  name_ = given_name_.value_or(suggested_name(profile_.saved()));
  view_.tell("This machine was signed out, so its name and seats here are forgotten. You are a new player now.");
}

void Identity::send_name(const std::string& name, bool say_so) {
  renaming_ = true;
  name_ = name;
  session_.request_as_player(proto::Rename{name}, [this, say_so](const Answer& answer) {
    renaming_ = false;
    receive(*session_.me());
    if (!answer) return view_.refuse(answer.error().message);
    if (say_so) view_.tell("You are now called " + name_ + ", in all your games.");
  });
}

void Identity::adopt(std::vector<SavedSeat> seats) {
  if (seats.empty()) return games_.refresh();
  const Address link{session_.server(), seats.back().room, seats.back().token};
  seats.pop_back();
  session_.request_as_player(proto::Adopt{link.room, link.token}, [this, link, seats](const Answer& answer) {
    const auto refusal = answer ? std::nullopt : std::optional(answer.error().code);
    // The rest is left for the next connection.
    if (refusal == proto::Code::rate_limited || refusal == proto::Code::unavailable) return adopt({});
    profile_.update([&](SavedData& saved) {
      SavedSeat* seat = saved.find(link);
      if (seat == nullptr) return;
      if (!refusal) {
        seat->owner = Owner::player;
      } else if (refusal == proto::Code::not_allowed) {
        seat->owner = Owner::other;
      } else {
        seat->mark_missing(std::chrono::system_clock::now());
      }
    });
    adopt(seats);
  });
}

void Identity::confirm(const proto::Link& link) {
  const std::string other = fmt::format("{} ({})", link.other_name.empty() ? "A new player" : link.other_name,
                                        link.other_device.empty() ? "unknown device" : link.other_device);
  const auto answer = [this](bool accept) {
    return [this, accept] { session_.request_as_player(proto::LinkAnswer{accept}); };
  };
  std::string text = fmt::format("Become {}, and bring along your games as {}? Only if that is you.", other, name_);
  if (link.from_host)
    text = fmt::format("The host offers you the games of {}. Take them, if that is you?", link.other_name);
  if (link.started_here)
    text = fmt::format("{} asks to become you, {}, with all your games. Is that device yours?", other, name_);
  view_.ask({.text = text, .on_yes = answer(true), .on_no = answer(false), .topic = kLinkTopic});
}

}  // namespace kono::console
