// Links, by which one device becomes the same player as another. They last minutes, so they are not stored.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "server/players/players.hpp"

namespace kono::players {

inline constexpr std::chrono::minutes kLinkLifetime{10};

class Links {
 public:
  Links(core::Core& core, Players& players);

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::LinkStart& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::LinkOpen& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::LinkAnswer& request);

  /// For the host to give a stored player who has lost their devices. Only whoever opens it has to confirm.
  [[nodiscard]] std::string open_link(PlayerId player, const core::LinkBase& base);

 private:
  struct CodeKind {
    static constexpr std::size_t kLength = 8;
    static constexpr std::string_view kAlphabet = secrets::kCapitals;
  };
  using Code = secrets::Id<CodeKind>;

  struct Party {
    PlayerId player;
    std::optional<DeviceId> device;  ///< Nothing for the host.
    std::string label;
    bool confirmed = false;
  };

  struct Link {
    Code code;
    core::Uptime expires;
    Party starter;
    std::optional<Party> opener;
  };

  [[nodiscard]] static std::string url_of(const Link& link, const core::LinkBase& base);
  [[nodiscard]] Party party_of(const core::Session& session);
  [[nodiscard]] Link* link_of(DeviceId device);
  [[nodiscard]] proto::Link view(const Link& link, const core::Session& session) const;
  Link& start(Party starter);
  Link& insert(const Link& link);
  void erase(Code code);
  /// Has the link put back as it is now if the tick fails.
  void will_change(Code code);
  void tell(const Link& link, core::Call* caller, std::optional<proto::LinkStage> last_stage = {});
  void end(const Link* link, proto::LinkStage stage, core::Call* caller = nullptr);
  void end_all_of(PlayerId player);
  void end_expired();

  core::Core& core_;
  Players& players_;
  std::map<Code, Link> links_;
  std::map<DeviceId, Code> by_device_;
  core::Timer expiry_{core_.timers(), [this] { end_expired(); }};
};

}  // namespace kono::players
