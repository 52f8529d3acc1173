#include "client/console/screen/key_filter.hpp"

#include <utility>

#include "client/console/text/words.hpp"

namespace kono::console {
namespace {

constexpr Millis kDoubleClick{500};
/// An Enter that comes later than this after the single key is meant for something else.
constexpr Millis kEnterAfterAnswer{1'000};

}  // namespace

void KeyFilter::answered(std::string_view rest, Instant when) {
  rest_ = rest;
  answered_at_ = when;
}

void KeyFilter::clicked(const Key& press, Instant when) {
  click_ = press;
  clicked_at_ = when;
}

std::vector<Key> KeyFilter::filter(const Key& key, Instant when) {
  const bool on_last_click = key.kind == click_.kind && key.x == click_.x && key.y == click_.y;
  if (key.kind == Key::Kind::press && on_last_click && when - clicked_at_ < kDoubleClick) return {};
  if (rest_.empty()) return {key};

  if (key.kind == Key::Kind::byte && rest_.substr(held_.size()).starts_with(lower_case({&key.byte, 1}))) {
    held_.push_back(key);
    return {};
  }
  std::vector<Key> keys = std::exchange(held_, {});
  const bool is_whole_word = keys.size() == std::exchange(rest_, {}).size();
  if (key.kind == Key::Kind::enter && (!keys.empty() || when - answered_at_ < kEnterAfterAnswer)) return {};
  if (is_whole_word) keys.clear();
  keys.push_back(key);
  return keys;
}

}  // namespace kono::console
