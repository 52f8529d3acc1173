// How features meet: one raises a typed event that says what happened, and those that use it listen.
#pragma once

#include <functional>
#include <tuple>
#include <utility>
#include <vector>

namespace kono::core {

/// An event is raised before the commit, so whatever a listener writes about it is stored together with it.
template <class... Kinds>
class Events {
 public:
  /// What the listener refers to must last until the final tick has ended.
  template <class Event>
  void on(std::function<void(const Event&)> listener) {
    std::get<Listeners<Event>>(listeners_).push_back(std::move(listener));
  }

  template <class Event>
  void raise(const Event& event) const {
    for (const auto& listener : std::get<Listeners<Event>>(listeners_)) listener(event);
  }

 private:
  template <class Event>
  using Listeners = std::vector<std::function<void(const Event&)>>;

  std::tuple<Listeners<Kinds>...> listeners_;
};

}  // namespace kono::core
