#include "client/console/net/reconnecting_socket.hpp"

#include <openssl/rand.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace kono::console {
namespace {

constexpr Millis kPingEvery{10'000};
constexpr Millis kLongestSilence{25'000};
constexpr Millis kFirstBackOff{250};
constexpr Millis kLongestBackOff{5'000};

std::uint64_t random_bits() {
  std::uint64_t bits = 0;
  if (RAND_bytes(reinterpret_cast<unsigned char*>(&bits), sizeof bits) != 1) {
    throw std::runtime_error("The system gives no random numbers.");
  }
  return bits;
}

}  // namespace

ReconnectingSocket::ReconnectingSocket(Loop& loop, Transport& transport, Events events)
    : transport_(transport), events_(std::move(events)), reconnect_(loop), ping_(loop), silence_(loop) {}

void ReconnectingSocket::connect() {
  close();
  const auto opened = [this] {
    restart_silence_timer();
    ping_later();
    events_.opened();
  };
  socket_ = transport_.open(events_.target(), {opened, [this](const std::string& text) { received(text); },
                                               [this](const std::string& reason) { fail(reason); }});
}

void ReconnectingSocket::reconnect_later() {
  close();
  back_off_ = std::clamp(2 * back_off_, kFirstBackOff, kLongestBackOff);
  // At random, so that a restarted server is not met by all of its players at once.
  const Millis early(random_bits() % static_cast<std::uint64_t>(back_off_.count() / 2));
  reconnect_.start(back_off_ - early, [this] { connect(); });
}

void ReconnectingSocket::reset_back_off() { back_off_ = {}; }

void ReconnectingSocket::close() {
  socket_.reset();
  reconnect_.cancel();
  ping_.cancel();
  silence_.cancel();
}

proto::RequestId ReconnectingSocket::send(const proto::Request& request) {
  proto::RequestId id = std::to_string(++last_id_);
  socket_->send(proto::encode(request, id));
  return id;
}

void ReconnectingSocket::received(const std::string& text) {
  restart_silence_timer();
  const auto decoded = proto::decode_message(text);
  if (!decoded) return events_.unreadable(decoded.error().message);
  if (decoded->message) events_.received(*decoded->message, decoded->id);
}

void ReconnectingSocket::fail(const std::string& reason) {
  close();
  events_.lost(reason);
}

void ReconnectingSocket::restart_silence_timer() {
  silence_.start(kLongestSilence, [this] { fail("it has stopped answering"); });
}

void ReconnectingSocket::ping_later() {
  ping_.start(kPingEvery, [this] {
    send(proto::Ping{});
    ping_later();
  });
}

std::string random_key() { return fmt::format("{:016x}{:016x}", random_bits(), random_bits()); }

}  // namespace kono::console
