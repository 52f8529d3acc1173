#include "client/console/session/api.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/codec.hpp"

namespace kono::console {
namespace {

using proto::Code;

constexpr Millis kRetryAfter{1'000};

Api::Body body_of(const Server& server, const Expected<HttpReply>& reply) {
  if (!reply) return proto::refuse(Code::unavailable, unreachable(server, reply.error().message));
  if (reply->status == 200) return reply->body;
  if (const auto error = proto::decode_body<proto::Error>(reply->body)) return Unexpected<proto::Error>(*error);
  return proto::refuse(Code::unknown, fmt::format("{} answered HTTP {}.", server.url(), reply->status));
}

bool fits_a_header(const std::string& ticket) {
  return std::ranges::all_of(ticket, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace

Api::Api(Loop& loop, Transport& transport, Profile& profile, View& view, Passwords passwords)
    : loop_(loop), transport_(transport), profile_(profile), view_(view), passwords_(std::move(passwords)) {}

void Api::use(const Server& server) {
  if (std::exchange(server_, server) != server) info_.reset();
}

Target Api::target(std::string path) const {
  const auto& tickets = profile_.saved().tickets;
  const auto found = tickets.find(server_.url());
  return {server_, std::move(path), found != tickets.end() && fits_a_header(found->second) ? found->second : ""};
}

void Api::get(std::string path, Answered answered, Need need) {
  start(calls_.insert(calls_.end(), {std::move(path), {}, std::move(answered), need}));
}

void Api::describe_server(const std::function<void()>& done) {
  get_as<proto::ServerInfo>("/api/server", [this, done](const auto& info) {
    info_ = info ? std::optional(*info) : std::nullopt;
    done();
  });
}

void Api::unlock(std::function<void()> unlocked) {
  waiting_.push_back(std::move(unlocked));
  if (waiting_.size() > 1) return;
  const std::string password = passwords_(server_);
  password.empty() ? view_.password_needed("") : log_in(password);
}

void Api::log_in(const std::string& password) {
  start(calls_.insert(calls_.end(), {"/api/login", proto::encode_body(proto::Login{password}),
                                     [this](const Body& body) { logged_in(body); }}));
}

void Api::cancel() {
  waiting_.clear();
  calls_.clear();
}

void Api::start(Calls::iterator call) {
  Target as_player = target(call->path);
  as_player.key = profile_.key(server_);
  call->connection = transport_.fetch(as_player, call->json, [this, call](const auto& reply) {
    finish(call, body_of(server_, reply));
    view_.updated();
  });
}

void Api::finish(Calls::iterator call, const Body& body) {
  const Code code = body || !call->json.empty() ? Code::unknown : body.error().code;
  if (code == Code::password_required) return unlock([this, call] { start(call); });
  if (call->need == Need::essential && (code == Code::solving || code == Code::rate_limited)) {
    const bool first = !call->pause;
    if (first) call->pause = std::make_unique<Timer>(loop_);
    call->pause->start(kRetryAfter, [this, call] { start(call); });
    if (first) view_.tell(body.error().message);
    return;
  }
  const Answered answered = std::move(call->answered);
  calls_.erase(call);
  answered(body);
}

void Api::logged_in(const Body& body) {
  if (!body) return view_.password_needed(body.error().message);
  const auto granted = proto::decode_body<proto::Ticket>(*body);
  if (!granted) return view_.password_needed(unreadable(server_, granted.error().message));
  profile_.update([&](SavedData& saved) { saved.tickets[server_.url()] = granted->ticket; });
  for (const auto& unlocked : std::exchange(waiting_, {})) unlocked();
}

std::string unreachable(const Server& server, const std::string& reason) {
  return fmt::format("Cannot reach {}{}: {}.", server.is_private() ? "" : "the server at ", server.name(), reason);
}

std::string unreadable(const Server& server, const std::string& cause) {
  return fmt::format("The server at {} sent a message that this kono cannot read. {} It may be newer: upgrade kono.",
                     server.url(), cause);
}

}  // namespace kono::console
