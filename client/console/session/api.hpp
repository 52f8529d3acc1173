// The present server's HTTP side. A call waits by itself for the password, the solver or a rate limit.
#pragma once

#include <cstdint>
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
  /// A call for something that is only nice to have does not wait for the solver or a rate limit.
  enum class Need : std::uint8_t { essential, nice_to_have };
  using Body = Expected<std::string, proto::Error>;
  using Answered = std::function<void(const Body&)>;
  /// Gives a server's password if it is known, so that the player need not be asked. Otherwise it gives none.
  using Passwords = std::function<std::string(const Server&)>;

  Api(Loop& loop, Transport& transport, Profile& profile, View& view, Passwords passwords);

  /// Makes `server` the present one.
  void use(const Server& server);
  [[nodiscard]] const Server& server() const { return server_; }
  /// `path` with the ticket that is saved for the server.
  [[nodiscard]] Target target(std::string path) const;

  void get(std::string path, Answered answered, Need need = Need::essential);
  /// As `get`, for a JSON body of type `T`. One that cannot be read is an error.
  template <class T>
  void get_as(std::string path, std::function<void(const Expected<T, proto::Error>&)> answered,
              Need need = Need::essential) {
    const auto decode = [this, answered = std::move(answered)](const Body& body) {
      answered(body.and_then([&](const std::string& text) {
        return proto::decode_body<T>(text).map_error(
            [&](const Fault& cause) { return proto::Error{proto::Code::unknown, unreadable(server_, cause.message)}; });
      }));
    };
    get(std::move(path), decode, need);
  }
  /// As `get_as`, but a refusal comes as a note.
  template <class T>
  void fetch(std::string path, std::function<void(const T&)> fetched) {
    get_as<T>(std::move(path), [this, fetched = std::move(fetched)](const auto& body) {
      body ? fetched(*body) : view_.refuse(body.error().message);
    });
  }
  [[nodiscard]] bool busy() const { return !calls_.empty(); }

  /// Asks the server what it offers. Until it answers, it is taken to have a solver and nothing else.
  void describe_server(const std::function<void()>& done = [] {});
  [[nodiscard]] bool has_solver() const { return !info_ || info_->solver; }
  [[nodiscard]] bool sends_notices() const { return info_ && info_->push_key; }
  [[nodiscard]] std::optional<proto::SshInfo> ssh() const { return info_ ? info_->ssh : std::nullopt; }

  /// Has the view ask for the password, unless it is known, and then calls `unlocked`.
  void unlock(std::function<void()> unlocked);
  void log_in(const std::string& password);
  /// Drops the calls that are under way, and whatever waits for the password.
  void cancel();

 private:
  struct Call {
    std::string path;
    std::string json;
    Answered answered;
    Need need = Need::essential;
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
  Server server_;
  std::optional<proto::ServerInfo> info_;
  Calls calls_;
  Passwords passwords_;
  std::vector<std::function<void()>> waiting_;
};

}  // namespace kono::console
