#include <utility>

#include <nlohmann/json.hpp>

#include "client/console/model/review.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

using Json = nlohmann::json;

// These read a missing or mistyped value as empty, and never copy a tree, which would recurse as deep as it goes.

const Json& member(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

const Json::array_t& items(const Json& object, const char* key) {
  static const Json::array_t kNone;
  const Json& list = member(object, key);
  return list.is_array() ? list.get_ref<const Json::array_t&>() : kNone;
}

std::string text_of(const Json& json) { return json.is_string() ? json.get_ref<const std::string&>() : ""; }

std::string text_at(const Json& object, const char* key) { return text_of(member(object, key)); }

int count_at(const Json& object, const char* key) {
  const Json& json = member(object, key);
  return json.is_number_unsigned() && json.get<std::uint64_t>() <= kMaxPlies ? json.get<int>() : 0;
}

Json parsed(std::string_view text) { return Json::parse(text, nullptr, /*allow_exceptions=*/false); }

Outlook outlook_of(const Json& json) {
  using enum Outlook::Kind;
  const std::string value = text_at(json, "value");
  if (value != "win" && value != "loss") return {};
  return {value == "win" ? win : loss, count_at(json, "plies")};
}

auto unfit() { return fault("The server's analysis cannot be read. Try upgrading kono."); }

}  // namespace

Expected<std::vector<RatedMove>> read_analysis(std::string_view text) {
  const Json json = parsed(text);
  if (!member(json, "moves").is_array()) return unfit();
  std::vector<RatedMove> moves;
  for (const Json& entry : items(json, "moves")) {
    const auto move = parse_move(text_at(entry, "move"));
    if (!move) return unfit();
    moves.push_back({*move, outlook_of(entry)});
  }
  return moves;
}

Expected<Review> read_review(std::string_view text, const proto::GameInfo& game) {
  Review review{.game = Game(game.variant, game.start)};
  for (const Side side : kSides) review.names[side] = game.players[side] ? game.players[side]->name : "";
  for (const Move move : game.moves) {
    if (!review.game.play(move)) return unfit();
  }
  if (game.result && !review.game.result()) review.game.end(*game.result);

  const Json json = parsed(text);
  for (const Json& entry : items(json, "values")) review.outlooks.push_back(outlook_of(entry));
  if (review.outlooks.size() != game.moves.size() + 1) return unfit();

  int previous = 0;
  for (const Json& entry : items(json, "mistakes")) {
    Mistake mistake{count_at(entry, "ply"), outlook_of(member(entry, "before")), outlook_of(member(entry, "after"))};
    for (const Json& each : items(entry, "best")) {
      if (const auto move = parse_move(text_of(each))) mistake.best.push_back(*move);
    }
    if (mistake.ply <= previous || mistake.ply > review.game.ply() || mistake.best.empty()) return unfit();
    previous = mistake.ply;
    review.mistakes.push_back(std::move(mistake));
  }
  return review;
}

}  // namespace kono::console
