#include "server/net/server.hpp"

#include <csignal>

#include <boost/asio/signal_set.hpp>

#include "server/log/log.hpp"
#include "server/net/connections.hpp"
#include "server/net/listener.hpp"

namespace kono::net {
namespace {

/// How long clients get to answer the closing handshake.
constexpr std::chrono::milliseconds kFarewellPatience{500};
/// Listing the interfaces is too slow to do for each connection of a crowd.
constexpr std::chrono::seconds kOwnUrlLifetime{5};

/// Has the analyst think for the bots, and brings its answers back to the event loop as ordinary requests.
class AnalystBots final : public rooms::Bots {
 public:
  AnalystBots(const Executor& executor, solver::Analyst& analyst, Switchboard& switchboard)
      : executor_{executor}, analyst_{analyst}, switchboard_{switchboard} {}

  std::optional<proto::Error> obstacle(BotLevel level, Variant variant) override {
    return level == BotLevel::perfect ? analyst_.readiness(variant) : std::nullopt;
  }

  void ask(rooms::BotQuestion question) override {
    const proto::Rev rev = question.rev;
    const auto answer = [executor = executor_, to = &switchboard_,
                         room = question.room](const proto::Request& request) {
      asio::post(executor, [=] { to->receive_from_bot(room, request); });
    };
    if (question.draw_offered) {
      analyst_.consider_draw({}, question.level, std::move(question.game), question.side, [=](bool agreed, BotLevel) {
        agreed ? answer(proto::Propose{proto::OfferKind::draw, rev, true}) : answer(proto::Decline{rev});
      });
    } else {
      analyst_.choose_move({}, question.level, std::move(question.game),
                           [=](Move move, BotLevel) { answer(proto::Play{move, rev}); });
    }
  }

 private:
  Executor executor_;
  solver::Analyst& analyst_;
  Switchboard& switchboard_;
};

}  // namespace

class Server::Parts {
 public:
  Parts(const Settings& settings, rooms::Storage& storage, const std::string& secret, secrets::Entropy& entropy)
      : limiter_{settings.limits},
        listener_{loop_.get_executor(), settings.bind, settings.port},
        analyst_{settings.solver},
        bots_{loop_.get_executor(), analyst_, switchboard_},
        switchboard_{loop_.get_executor(), storage, bots_, entropy, limiter_, metrics_},
        site_{{.links = {settings.public_url, [this] { return own_url(); }},
               .allowed_origins = settings.allowed_origins,
               .password = {settings.password, secret},
               .solver = settings.solver.enabled},
              limiter_,
              analyst_,
              metrics_} {}

  [[nodiscard]] const Listener& listener() const { return listener_; }

  void run() {
    listener_.start([this](Socket socket, const guard::Address& peer) { welcome(std::move(socket), peer); });
    signals_.async_wait([this](ErrorCode, int) { shut_down(); });
    loop_.run();
  }

 private:
  void welcome(Socket socket, const guard::Address& peer) {
    if (auto slot = limiter_.admit_socket(peer, Clock::now())) {
      serve_http(std::move(socket), peer, std::move(slot), site_, switchboard_);
      return;
    }
    constexpr std::string_view kRefusal =
        "HTTP/1.1 429 Too Many Connections\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    ErrorCode ignored;
    socket.send(asio::buffer(kRefusal), 0, ignored);
  }

  void shut_down() {
    log::info("Stopping.");
    listener_.stop();
    farewell_.expires_after(kFarewellPatience);
    farewell_.async_wait([this](ErrorCode) { loop_.stop(); });
    switchboard_.shut_down([this] { loop_.stop(); });
  }

  guard::Url own_url() {
    if (Clock::now() >= own_url_expires_) {
      const std::vector<guard::Url> urls = listener_.urls();
      own_url_ = urls[urls.size() > 1 ? 1 : 0];
      own_url_expires_ = Clock::now() + kOwnUrlLifetime;
    }
    return own_url_;
  }

  // Connections that are still open die with the loop, and give their slots back to the limiter as they do.
  guard::Limiter limiter_;
  http::Metrics metrics_;
  asio::io_context loop_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};  // Other threads post, but touch no socket.
  asio::basic_signal_set<Executor> signals_{loop_.get_executor(), SIGINT, SIGTERM};
  Timer farewell_{loop_.get_executor()};
  Listener listener_;
  solver::Analyst analyst_;
  AnalystBots bots_;
  Switchboard switchboard_;
  http::Site site_;
  guard::Url own_url_;
  Clock::time_point own_url_expires_;
};

Server::Server(const Settings& settings, rooms::Storage& storage, const std::string& secret, secrets::Entropy& entropy)
    : parts_{std::make_unique<Parts>(settings, storage, secret, entropy)} {}

Server::~Server() = default;

std::vector<guard::Url> Server::urls() const { return parts_->listener().urls(); }

void Server::run() { parts_->run(); }

}  // namespace kono::net
