// The host's changes may be of any size, so each is done in short steps, and what was deleted is then erased in steps.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "server/rooms/journal.hpp"

namespace kono::host {

using core::Answer;

class Jobs {
 public:
  /// Runs inside a tick, and gives true if it was the last.
  using Step = std::function<Answer<bool>()>;
  /// Comes after the last step's commit, or after a refusal. Earlier steps then stand.
  using Done = std::function<void(const Answer<>&)>;

  Jobs(core::Core& core, rooms::Journal& journal) : core_{core}, journal_{journal} {}

  /// The first step joins the present tick.
  void run(const Step& step, const Done& done);
  void run_and_erase(const Step& step, const Done& done);
  /// Between transactions. `done` waits until what was deleted is out of the files, unless a backup is reading them.
  void erase(const Done& done);
  /// For a series of deletions that may be broken off.
  void erase_soon();

 private:
  void begin_erasing();
  void erase_some();

  core::Core& core_;
  rooms::Journal& journal_;
  std::deque<std::pair<Step, Done>> unfinished_;
  core::Timer step_timer_{core_.timers(), [this] {
                            const auto [step, done] = std::move(unfinished_.front());
                            unfinished_.pop_front();
                            if (!unfinished_.empty()) step_timer_.set(core_.now() + core::kPauseBetweenSteps);
                            run(step, done);
                          }};

  std::int64_t journal_mark_ = 0;
  std::int64_t next_page_ = 0;
  std::vector<Done> awaiting_erasure_;
  core::Timer erase_timer_{core_.timers(), [this] {
                             core_.on_commit([this] { erase_some(); });
                             core_.on_failure([this] { erase_soon(); });
                           }};
};

}  // namespace kono::host
