// Keeps the saved data in one file in the state folder, and the key for each server in a file of its own.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client/console/profile/saved_data.hpp"
#include "common/descriptor.hpp"

namespace kono::console {

/// Several consoles may share a folder. Trouble with the file never stops a game: it is reported, and play goes on.
class Profile {
 public:
  explicit Profile(const std::string& folder);
  /// A guest's, which touches no file. With an empty `key` it makes one for this run.
  [[nodiscard]] static Profile in_memory(const std::string& key) { return Profile(InMemory{key}); }

  [[nodiscard]] const SavedData& saved() const { return saved_; }
  /// Applies `change` to the file's latest content, and replaces the file atomically.
  void update(const std::function<void(SavedData&)>& change);
  [[nodiscard]] bool is_saving() const { return saving_; }
  /// A sentence on what has gone wrong with the file, given once.
  [[nodiscard]] std::optional<std::string> take_warning();

  /// The saved seat that an invite should lead back to, if any. Two people may share a machine, so it is not a seat
  /// saved under another `name` than one that was given, nor the one whose invite another console is showing.
  [[nodiscard]] std::optional<SavedSeat> seat_for(const Address& invite, const std::optional<std::string>& name);
  /// Whether the seat that `link` names by its token is saved.
  [[nodiscard]] bool holds(const Address& link) { return saved_.find(link) != nullptr; }
  /// Tells other consoles which seat this one uses; an empty token for none.
  void mark_in_use(const std::string& token);
  [[nodiscard]] bool in_use_elsewhere(const std::string& token) const;

  /// The secret that makes this machine a player on `server`, or empty. Keys are not in the shared file, since a
  /// console that knows none would leave them out when it saves.
  [[nodiscard]] std::string key(const Server& server);
  /// As `key`, but makes one if there is none.
  [[nodiscard]] std::string ensure_key(const Server& server);
  /// Erases the key, the seats on that server and the name, unless another console has already replaced the key.
  void forget_player(const Server& server);

 private:
  struct InMemory {
    std::string key;
    int sign_outs = 0;
  };

  explicit Profile(InMemory guest);

  [[nodiscard]] std::string key_file(Server server) const;
  void load();
  void save();
  void stop_saving(const std::string& reason);

  std::string folder_;
  std::string file_;
  Descriptor lock_;
  bool saving_ = true;
  SavedData saved_;
  /// By the file that holds each, or should.
  std::map<std::string, std::string> keys_;
  std::optional<InMemory> guest_;
  std::optional<std::string> warning_;
};

}  // namespace kono::console
