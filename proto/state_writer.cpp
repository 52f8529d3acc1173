// The direct writer for `state`. A property test holds it equal to the codec, byte for byte.
#include <array>
#include <charconv>
#include <cstring>

#include "common/notation.hpp"
#include "proto/codec.hpp"

namespace kono::proto {
namespace {

/// Writes into space that the caller has made sure of.
class Pen {
 public:
  explicit Pen(char* at) : at_{at} {}
  [[nodiscard]] char* at() const { return at_; }

  Pen& raw(std::string_view text) {
    std::memcpy(at_, text.data(), text.size());
    at_ += text.size();
    return *this;
  }

  Pen& put(std::int64_t number) {
    constexpr int kMostDigits = 20;
    at_ = std::to_chars(at_, at_ + kMostDigits, number).ptr;
    return *this;
  }

  Pen& put(const std::string& text) {
    raw("\"");
    for (const char c : text) put_escaped(c);
    return raw("\"");
  }

  Pen& put(Named auto value) { return word(name_of(value)); }
  Pen& put(Move move) { return word(spell(move)); }
  Pen& put(const Position& position) { return word(spell(position)); }

  Pen& put(const Player& player) {
    raw(R"({"name":)").put(player.name).raw(player.online ? R"(,"online":true)" : R"(,"online":false)");
    if (player.bot) raw(R"(,"bot":)").put(*player.bot);
    return raw("}");
  }

  Pen& put(const ClockReading& clock) {
    raw(R"({"black_ms":)").put(clock.left.black.count()).raw(R"(,"white_ms":)").put(clock.left.white.count());
    return raw(R"(,"running":)").put(clock.running).raw("}");
  }

  Pen& put(const Offer& offer) {
    return raw(R"({"kind":)")
        .put(offer.kind)
        .raw(R"(,"by":)")
        .put(offer.by)
        .raw(offer.standing ? R"(,"standing":true})" : "}");
  }

  Pen& put(const Result& result) {
    return raw(R"({"winner":)").put(result.winner).raw(R"(,"reason":)").put(result.reason).raw("}");
  }

  Pen& put(const Claims& claims) {
    raw("{");
    if (!claims.black.empty()) raw(R"("black":)").list(claims.black).raw(claims.white.empty() ? "" : ",");
    if (!claims.white.empty()) raw(R"("white":)").list(claims.white);
    return raw("}");
  }

  template <class T>
  Pen& put(const std::optional<T>& value) {
    return value ? put(*value) : raw("null");
  }

  Pen& list(const auto& items) {
    raw("[");
    for (const auto& item : items) put(item).raw(",");
    if (!items.empty()) --at_;
    return raw("]");
  }

  Pen& points(double score) {
    const auto halves = static_cast<std::int64_t>(score * 2);
    return put(halves / 2).raw(halves % 2 == 0 ? ".0" : ".5");
  }

 private:
  /// Text that needs no escaping.
  Pen& word(const auto& text) { return raw("\"").raw({text.data(), text.size()}).raw("\""); }

  void put_escaped(char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && c != '"' && c != '\\') {
      *at_++ = c;
    } else if (const auto index = std::string_view{"\"\\\b\f\n\r\t"}.find(c); index != std::string_view::npos) {
      raw("\\").raw(std::string_view{"\"\\bfnrt"}.substr(index, 1));
    } else {
      constexpr std::string_view kHex = "0123456789abcdef";
      raw("\\u00").raw(kHex.substr(byte / 16, 1)).raw(kHex.substr(byte % 16, 1));
    }
  }

  char* at_;
};

std::size_t most_bytes(const State& state) {
  constexpr std::size_t kFixed = 720;  // Every key, word and number at its longest.
  constexpr std::size_t kPerItem = 8;
  constexpr std::size_t kPerCharacter = 6;
  std::size_t items = state.legal.size() + state.risky.size();
  std::size_t characters = state.room.size() + state.game.size();
  for (const Side side : kSides) {
    items += state.claims[side].size();
    if (const auto& player = state.players[side]) characters += player->name.size();
  }
  return kFixed + (kPerItem * items) + (kPerCharacter * characters);
}

}  // namespace

void append_state(std::string& out, const State& state) {
  const std::size_t start = out.size();
  out.resize(start + most_bytes(state));
  Pen pen{&out[start]};
  pen.raw(R"({"type":"state","room":)").put(state.room).raw(R"(,"game":)").put(state.game);
  pen.raw(R"(,"rev":)").put(state.rev).raw(R"(,"status":)").put(state.status).raw(R"(,"variant":)").put(state.variant);
  pen.raw(R"(,"position":)").put(state.position).raw(R"(,"ply":)").put(state.ply).raw(R"(,"last":)").put(state.last);
  pen.raw(R"(,"legal":)").list(state.legal);
  pen.raw(R"(,"players":{"black":)").put(state.players.black).raw(R"(,"white":)").put(state.players.white);
  pen.raw(R"(},"spectators":)").put(state.spectators).raw(R"(,"clock":)").put(state.clock);
  pen.raw(R"(,"offer":)").put(state.offer).raw(R"(,"result":)").put(state.result);
  if (!state.risky.empty()) pen.raw(R"(,"risky":)").list(state.risky);
  if (state.claims != Claims{}) pen.raw(R"(,"claims":)").put(state.claims);
  if (const auto& score = state.score) {
    pen.raw(R"(,"score":{"black":)").points(score->black).raw(R"(,"white":)").points(score->white).raw("}");
  }
  pen.raw("}");
  out.resize(pen.at() - out.data());
}

}  // namespace kono::proto
