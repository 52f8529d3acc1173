#include "client/console/session/client.hpp"

#include <utility>

#include "client/console/model/ladder.hpp"
#include "common/folders.hpp"

namespace kono::console {

Client::Client(Loop& loop, Transport& transport, Profile& saved, const Options& given, View& shown)
    : options(given),
      profile(saved),
      view(shown),
      api(loop, transport, profile, view, [this](const Server& server) { return password_for(server); }),
      session(loop, transport, api, profile, view, *this),
      private_server_(default_data_dir() / "local") {
  // A guest's transport is confined to one server, and must never start the host's private one.
  if (options.guest) return;
  transport.reroute([this](const Server& server) -> Expected<Server> {
    if (!server.is_private()) return server;
    return private_server_.ensure().map(
        [](const PrivateServer::Access& access) { return Server{.host = "127.0.0.1", .port = access.port}; });
  });
}

std::string Client::password_for(const Server& server) {
  if (options.guest || !server.is_private()) return std::exchange(password_, {});
  return private_server_.ensure().value_or(PrivateServer::Access{}).password;
}

void Client::refresh(const std::function<void()>& done) {
  games.refresh([this, done](const auto& /*error*/) { clubs.refresh(done); });
}

void Client::greeted() {
  identity.greeted();
  clubs.greeted();
}

void Client::signed_out() {
  left_server();
  games.clear();
  identity.signed_out();
}

void Client::entered() {
  view.entered();
  // A script that only watches has no use for the server's description, and should not wait for it.
  if (room()->side()) {
    api.describe_server([this] {
      if (!room()->is_inviting()) return;
      for (const std::string& remark : ssh_remarks(api.ssh(), room()->joined.room)) view.tell(remark);
    });
  }
  if (!session.me()) return;
  refresh([this] {
    if (games.has_both_seats(room()->joined.room)) session.play_both_seats();
  });
}

void Client::board_changed() {
  const auto& question = view.question();
  if (question && question->topic.empty() && (question->move || room()->is_over())) view.take_question();
  study.close();
  view.board_changed();
  if (!room()->state.result) return;
  if (const auto step = next_step(*room(), api.has_solver()))
    view.tell("Type harder for step " + step_text(*step) + ".");
  study.find_lesson(*room(), [this, game = room()->state.game](const std::string& lesson) {
    if (room()->state.game == game) view.tell(lesson + " Type review to see it.");
  });
}

void Client::heard(const proto::Message& message) {
  identity.heard(message);
  games.heard(message);
  clubs.heard(message);
  const auto* link = std::get_if<proto::Link>(&message);
  if (link != nullptr && link->stage == proto::LinkStage::done) refresh();
}

void Client::left_room() {
  if (view.question() && view.question()->topic.empty()) view.take_question();
  study.close();
}

void Client::left_server() {
  view.take_question();
  clubs.forget();
}

}  // namespace kono::console
