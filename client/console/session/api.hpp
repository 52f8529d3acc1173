// The server's HTTP side. A call waits by itself for the password, the solver or a rate limit.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "client/console/net/transport.hpp"
#include "client/console/profile/profile.hpp"
#include "client/console/session/view.hpp"

namespace kono::console {

class Api {
 public:
  using Body = Expected<std::string, proto::Error>;
  using Answered = std::function<void(const Body&)>;

  Api(Loop& loop, Transport& transport, Profile& profile, View& view);

  /// `path` on `server`, with the ticket that is saved for it.
  [[nodiscard]] Target target(const Server& server, std::string path) const;

  void get(const Server& server, std::string path, Answered answered);
  [[nodiscard]] bool busy() const { return !calls_.empty(); }

  /// Has the view ask for the password of `server`, unless one was given at the start, and then calls `unlocked`.
  void unlock(const Server& server, std::function<void()> unlocked);
  void log_in(const std::string& password);
  void set_password(std::string password) { password_ = std::move(password); }
  /// Drops the calls that are under way, and whatever waits for the password.
  void cancel();

 private:
  struct Call {
    Server server;
    std::string path;
    std::string json;
    Answered answered;
    std::unique_ptr<Connection> connection;
    std::unique_ptr<Timer> pause;
  };
  using Calls = std::list<Call>;

  void start(Calls::iterator call);
  void finish(Calls::iterator call, const Body& body);
  void logged_in(const Body& body);

  Loop& loop_;
  Transport& transport_;
  Profile& profile_;
  View& view_;
  Calls calls_;
  std::string password_;
  Server locked_;
  std::vector<std::function<void()>> waiting_;
};

[[nodiscard]] std::string unreachable(const Server& server, const std::string& reason);
[[nodiscard]] std::string unreadable(const Server& server, const std::string& cause);

}  // namespace kono::console
