// Deadlines that outlast a restart. They are rows, so any number of them costs no memory and one timer.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "server/core/core.hpp"

namespace kono::core {

/// One kind of deadline, with at most one for each subject. `Time` is Uptime for time that is charged to players, and
/// otherwise WallTime.
template <class Time>
class Deadlines final : private Feature {
 public:
  /// The handler runs inside a tick once a subject's time has come. Unless it sets a later one, the deadline is then
  /// gone. If it fails or its tick does, it is called again.
  using Handler = std::function<void(const std::string& subject)>;

  Deadlines(Core& core, std::string_view kind, Handler handler, std::size_t most_in_step = 16);

  /// Replaces any earlier setting, with the present tick. `std::nullopt` cancels it.
  void set(std::string_view subject, std::optional<Time> due);
  [[nodiscard]] std::optional<Time> get(std::string_view subject) const;

 private:
  [[nodiscard]] std::optional<Uptime> stored_deadline() const override;

  [[nodiscard]] Time now() const;
  void wake_by(Time time);
  void wake();
  void handle_due();

  Core& core_;
  std::string_view kind_;
  Handler handler_;
  std::size_t most_in_step_;
  std::optional<Time> first_;
  std::set<std::string> failed_;  ///< These are passed over for a while, so that a damaged row holds up no other.
  Uptime retry_failed_at_;
  Timer timer_{core_.timers(), [this] { wake(); }};
};

extern template class Deadlines<Uptime>;
extern template class Deadlines<WallTime>;

}  // namespace kono::core
