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
#include "proto/codec.hpp"

namespace kono::console {

[[nodiscard]] std::string unreachable(const Server& server, const std::string& reason);
[[nodiscard]] std::string unreadable(const Server& server, const std::string& cause);

class Api {
 public:
  using Body = Expected<std::string, proto::Error>;
  using Answered = std::function<void(const Body&)>;

  Api(Loop& loop, Transport& transport, Profile& profile, View& view);

  /// `path` on `server`, with the ticket that is saved for it.
  [[nodiscard]] Target target(const Server& server, std::string path) const;

  void get(const Server& server, std::string path, Answered answered);
  /// As `get`, for a JSON body of type `T`. One that cannot be read is an error.
  template <class T>
  void get_as(const Server& server, std::string path, std::function<void(const Expected<T, proto::Error>&)> answered) {
    get(server, std::move(path), [server, answered = std::move(answered)](const Body& body) {
      answered(body.and_then([&](const std::string& text) {
        return proto::decode_body<T>(text).map_error(
            [&](const Fault& cause) { return proto::Error{proto::Code::unknown, unreadable(server, cause.message)}; });
      }));
    });
  }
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

}  // namespace kono::console
