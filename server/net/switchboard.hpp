// Connects the open WebSockets and the event loop to the hall: it gives it requests, the time and the end of each turn.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/http/site.hpp"
#include "server/net/asio.hpp"
#include "server/net/line.hpp"

namespace kono::net {

/// A silent line is dropped after three of these, and so at most four after it was last heard.
inline constexpr std::chrono::seconds kPulseInterval{7};

class Switchboard final : private rooms::Delivery {
 public:
  /// What each line keeps from `connect`, and shows with all that it passes on.
  struct Caller {
    rooms::ClientId id{};
    guard::Limiter::Slot slot;
    guard::Address address;
    guard::TokenBucket messages;
    guard::TokenBucket chat;
  };

  Switchboard(const Executor& executor, rooms::Storage& storage, rooms::Bots& bots, secrets::Entropy& entropy,
              guard::Limiter& limiter, http::Metrics& metrics);

  [[nodiscard]] Caller connect(Line& line, http::Admission admission);
  void receive(Caller& caller, std::string_view text);
  void receive_binary(const Caller& caller);
  void disconnect(Caller caller);
  void receive_from_bot(rooms::RoomCode room, const proto::Request& request);

  /// Ends the present turn, so that whatever is then read from the hall is committed.
  [[nodiscard]] rooms::Hall& settled_hall();

  /// Commits, takes no more requests, and closes every line. `then` is called once all have gone.
  void shut_down(std::function<void()> then);

 private:
  void send(rooms::ClientId client, std::string_view text) override;
  void hang_up(rooms::ClientId client) override;

  [[nodiscard]] rooms::Answer<> pass_on(Caller& caller, const proto::RequestId& id, const proto::Request& request,
                                        Clock::time_point now);
  void begin_turn(Clock::time_point now);
  void end_turn();
  void check_pulses(Clock::time_point now);
  void set_timer();

  Executor executor_;
  guard::Limiter& limiter_;
  http::Metrics& metrics_;
  rooms::Hall hall_;
  boost::unordered_flat_map<rooms::ClientId, Line*> lines_;
  std::uint64_t last_client_ = 0;
  /// Each line is checked on a beat of its own, so that a crowd of them is never pinged all at once.
  std::deque<std::pair<Clock::time_point, rooms::ClientId>> pulses_;
  std::vector<Clock::time_point> moves_read_at_;
  Timer timer_;
  bool timer_is_set_ = false;
  bool in_turn_ = false;
  std::function<void()> after_last_line_;  ///< Set once shutting down.
};

}  // namespace kono::net
