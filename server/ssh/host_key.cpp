#include "server/ssh/host_key.hpp"

#include <filesystem>
#include <stdexcept>

#include "common/replace_file.hpp"

namespace kono::ssh {
namespace {

Key new_key() {
  ssh_key key = nullptr;
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 12, 0)
  ssh_pki_generate_key(SSH_KEYTYPE_ED25519, nullptr, &key);
#else
  ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key);
#endif
  return {key, &ssh_key_free};
}

void write_new_key(const std::string& file) {
  const auto written = replace_file(file, [](const std::filesystem::path& draft) {
    const Key key = new_key();
    if (!key || ssh_pki_export_privkey_file(key.get(), nullptr, nullptr, nullptr, draft.c_str()) != SSH_OK) {
      throw std::runtime_error{"libssh failed. Check that the disk has room"};
    }
  });
  if (!written) throw std::runtime_error{"Cannot write the host key " + file + ": " + written.error().message + "."};
}

}  // namespace

Key load_host_key(const std::string& file) {
  if (!std::filesystem::exists(file)) write_new_key(file);
  ssh_key key = nullptr;
  if (ssh_pki_import_privkey_file(file.c_str(), "", nullptr, nullptr, &key) != SSH_OK) {
    throw std::runtime_error{"Cannot read the host key " + file + ". Restore it, or delete it to have a new one made."};
  }
  return {key, &ssh_key_free};
}

std::string fingerprint_of(ssh_key key) {
  unsigned char* hash = nullptr;
  std::size_t size = 0;
  ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size);
  const std::unique_ptr<char, decltype(&ssh_string_free_char)> text{
      ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size), &ssh_string_free_char};
  ssh_clean_pubkey_hash(&hash);
  if (!text) throw std::runtime_error{"Cannot work out a key's fingerprint."};
  return text.get();
}

}  // namespace kono::ssh
