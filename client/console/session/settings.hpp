// The player's preferences. A flag changes one for this run, and a command changes it for good.
#pragma once

#include "client/console/profile/profile.hpp"
#include "client/console/session/options.hpp"

namespace kono::console {

class Settings {
 public:
  Settings(Profile& profile, const Options& options)
      : profile_(profile),
        bell_(options.bell.value_or(profile.saved().bell)),
        warnings_(options.warnings.value_or(profile.saved().warnings)) {}

  [[nodiscard]] bool bell() const { return bell_; }
  [[nodiscard]] bool warnings() const { return warnings_; }

  void set_bell(bool on) {
    profile_.update([&](SavedData& saved) { saved.bell = bell_ = on; });
  }
  void set_warnings(bool on) {
    profile_.update([&](SavedData& saved) { saved.warnings = warnings_ = on; });
  }

 private:
  Profile& profile_;
  bool bell_;
  bool warnings_;
};

}  // namespace kono::console
