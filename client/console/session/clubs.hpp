// The player's clubs, and the one that is open, which is followed from room to room and across lost connections.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/console/model/club.hpp"
#include "client/console/session/session.hpp"

namespace kono::console {

class Clubs {
 public:
  Clubs(Session& session, Api& api, View& view) : session_(session), api_(api), view_(view) {}

  /// As last fetched.
  [[nodiscard]] const std::vector<proto::ClubSummary>& all() const { return all_; }
  /// Null while none is open.
  [[nodiscard]] const Club* open() const { return open_ ? &*open_ : nullptr; }

  /// Sends a `ClubJoin` or a `ClubCreate`, and opens the club that answers it.
  void enter(proto::Request request, const std::function<void(const Answer&)>& answered);
  /// Stops following the open club. The player stays a member.
  void close();
  /// For another server or another player.
  void forget();
  void set_ready(bool ready);

  /// Fetches the list of clubs, and the games of the open one's event.
  void refresh(const std::function<void()>& done);
  void greeted();
  void heard(const proto::Message& message);

 private:
  void receive(const proto::Club& info);
  void receive(const proto::ClubBoards& boards);
  void receive(const proto::ClubLine& line);
  void receive(const proto::Paired& paired);
  void receive(const proto::ClubGone& gone);
  void receive(const proto::PlaceClaimed& claim);
  void follow(const std::string& code);
  void fetch_meetings();
  void show_line(const proto::ClubLine& line);

  Session& session_;
  Api& api_;
  View& view_;
  std::vector<proto::ClubSummary> all_;
  std::optional<Club> open_;
  /// How many `Ready` requests await their answers.
  int readies_sent_ = 0;
  bool fetching_meetings_ = false;
  bool meetings_changed_ = false;
};

}  // namespace kono::console
