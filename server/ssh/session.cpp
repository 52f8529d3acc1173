#include "server/ssh/session.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <libssh/callbacks.h>

#include "server/ssh/console.hpp"
#include "server/ssh/host_key.hpp"

namespace kono::ssh {
namespace {

using guard::Clock;

/// For the console to say its last words, and the visitor to read them and hang up.
constexpr unsigned kSecondsToEnd = 5;
constexpr std::size_t kMaxUnreadInput = std::size_t{1} << 20;

/// libssh refuses every request that has no callback here: commands, subsystems, variables and all forwarding.
class Session {
 public:
  Session(const Settings& settings, const guard::Address& visitor, const Descriptor& link)
      : settings_{settings}, link_{link}, guest_{.address = visitor} {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (!console_) return;
    ::kill(console_->process, SIGKILL);
    ::waitpid(console_->process, nullptr, 0);
  }

  void run(ssh_bind host, int connection) {
    ::alarm(static_cast<unsigned>(settings_.handshake_time.count()));
    if (!begin(host, connection)) return;
    const std::unique_ptr<ssh_event_struct, decltype(&ssh_event_free)> event{ssh_event_new(), &ssh_event_free};
    if (ssh_event_add_session(event.get(), session()) != SSH_OK) return;

    while (!done_ && (ssh_get_status(session()) & (SSH_CLOSED | SSH_CLOSED_ERROR)) == 0) {
      if (wait() && ssh_event_dopoll(event.get(), 0) == SSH_ERROR) return;
      received_.spend(settings_.bytes, Clock::now(), static_cast<long>(std::exchange(counter_.in_bytes, 0)));
      if (console_) relay();
    }
  }

 private:
  static Session& self(void* pointer) { return *static_cast<Session*>(pointer); }
  [[nodiscard]] ssh_session session() const { return session_.get(); }

  bool begin(ssh_bind host, int connection) {
    if (!session_ || ssh_bind_accept_fd(host, session(), connection) != SSH_OK) return false;
    // A few compressed bytes could stand for any number, and so escape the limit on their rate.
    ssh_options_set(session(), SSH_OPTIONS_COMPRESSION, "no");
    ssh_set_counters(session(), &counter_, nullptr);
    // Not `none`, which clients try first: those who have a key would never get to use it.
    ssh_set_auth_methods(session(), SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    ssh_set_server_callbacks(session(), &server_callbacks_);
    ssh_set_message_callback(session(), on_other_request, this);
    ssh_set_blocking(session(), 0);
    return ssh_handle_key_exchange(session()) != SSH_ERROR;
  }

  static int on_public_key(ssh_session /*session*/, const char* user, ssh_key key, char signature, void* pointer) {
    // Without a signature, the client only asks whether this key would do.
    if (signature == SSH_PUBLICKEY_STATE_NONE) return SSH_AUTH_SUCCESS;
    const bool let_in = signature == SSH_PUBLICKEY_STATE_VALID && self(pointer).let_in(user, fingerprint_of(key));
    return let_in ? SSH_AUTH_SUCCESS : SSH_AUTH_DENIED;
  }

  /// Keyboard-interactive succeeds without a question. 1 asks for libssh's usual answer.
  static int on_other_request(ssh_session /*session*/, ssh_message message, void* pointer) {
    const bool has_no_key =
        ssh_message_type(message) == SSH_REQUEST_AUTH && ssh_message_subtype(message) == SSH_AUTH_METHOD_INTERACTIVE;
    if (!has_no_key || !self(pointer).let_in(ssh_message_auth_user(message), "")) return 1;
    ssh_message_auth_reply_success(message, 0);
    return 0;
  }

  bool let_in(const char* user, std::string fingerprint) {
    if (user == nullptr || std::exchange(is_in_, true)) return false;
    guest_.user = user;
    guest_.fingerprint = std::move(fingerprint);
    return true;
  }

  static ssh_channel on_channel(ssh_session session, void* pointer) {
    Session& own = self(pointer);
    if (!own.is_in_ || own.channel_ != nullptr) return nullptr;
    own.channel_ = ssh_channel_new(session);
    ssh_set_channel_callbacks(own.channel_, &own.channel_callbacks_);
    return own.channel_;
  }

  static int on_terminal(ssh_session /*session*/, ssh_channel /*channel*/, const char* type, int columns, int rows,
                         int /*width*/, int /*height*/, void* pointer) {
    if (self(pointer).started_) return SSH_ERROR;
    self(pointer).guest_.terminal = {type, columns, rows};
    return SSH_OK;
  }

  static int on_resize(ssh_session /*session*/, ssh_channel /*channel*/, int columns, int rows, int /*width*/,
                       int /*height*/, void* pointer) {
    const auto& console = self(pointer).console_;
    if (console && console->input) resize(*console->input, columns, rows);
    return SSH_OK;
  }

  static int on_shell(ssh_session /*session*/, ssh_channel /*channel*/, void* pointer) {
    Session& own = self(pointer);
    if (std::exchange(own.started_, true)) return SSH_ERROR;
    auto console = start_console(own.settings_, own.guest_);
    if (!console) return SSH_ERROR;
    own.console_.emplace(std::move(*console));
    own.last_input_ = Clock::now();
    ::alarm(0);
    return SSH_OK;
  }

  static int on_data(ssh_session /*session*/, ssh_channel /*channel*/, void* data, std::uint32_t size,
                     int /*is_stderr*/, void* pointer) {
    Session& own = self(pointer);
    own.input_.append(static_cast<const char*>(data), size);
    own.last_input_ = Clock::now();
    if (own.input_.size() > kMaxUnreadInput) own.done_ = true;
    return static_cast<int>(size);
  }

  static void on_end_of_input(ssh_session /*session*/, ssh_channel /*channel*/, void* pointer) {
    self(pointer).input_ended_ = true;
  }

  static void on_close(ssh_session /*session*/, ssh_channel /*channel*/, void* pointer) {
    Session& own = self(pointer);
    // After our own close, the client is left to hang up.
    if (own.console_) own.done_ = true;
  }

  [[nodiscard]] bool is_write_pending() const { return (ssh_get_status(session()) & SSH_WRITE_PENDING) != 0; }

  /// Sleeps until there is something to do, and says whether that includes the socket. Nothing is read from a visitor
  /// who sends too fast or does not read, nor from their console, so that no buffer grows.
  bool wait() {
    const auto now = Clock::now();
    const bool may_read = received_.has_room(settings_.bytes, now);
    const short wanted = is_write_pending() ? POLLOUT : may_read ? POLLIN : 0;
    std::vector<pollfd> files{{.fd = ssh_get_fd(session()), .events = wanted},
                              {.fd = farewell_ ? -1 : link_.get(), .events = POLLIN}};
    auto until = may_read ? now + settings_.idle_time : received_.has_room_at(settings_.bytes);
    if (console_) {
      if (console_->input && !input_.empty()) files.push_back({.fd = console_->input->get(), .events = POLLOUT});
      for (const Console::Output& output : console_->outputs) {
        if (output.unsent.empty() && !is_write_pending()) files.push_back({.fd = output.from.get(), .events = POLLIN});
      }
      if (!farewell_) until = std::min(until, last_input_ + settings_.idle_time);
    }
    const auto pause = std::clamp<Clock::duration>(until - now, {}, std::chrono::hours{1});
    ::poll(files.data(), files.size(), static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(pause).count()));

    if (files[1].revents != 0) wind_up("The server is stopping or restarting. Connect again in a moment.");
    if (console_ && Clock::now() >= last_input_ + settings_.idle_time) {
      wind_up("You have typed nothing for a long time, so the connection is closed.");
    }
    return files[0].revents != 0;
  }

  /// The console restores the visitor's terminal as it ends, and says how to come back.
  void wind_up(const char* reason) {
    if (farewell_) return;
    farewell_ = reason;
    console_ ? void(::kill(console_->process, SIGTERM)) : void(done_ = true);
    ::alarm(kSecondsToEnd);
  }

  void relay() {
    std::erase_if(console_->outputs, [this](Console::Output& output) { return !send(output); });
    if (console_->outputs.empty()) return finish();
    if (!console_->input) return input_.clear();
    const ssize_t written = input_.empty() ? 0 : ::write(console_->input->get(), input_.data(), input_.size());
    if (written > 0) input_.erase(0, written);
    if (written < 0 && errno != EAGAIN) console_->input.reset();
    if (!input_ended_ || !input_.empty()) return;
    // A terminal is told by its end-of-file key.
    if (guest_.terminal) std::ignore = ::write(console_->input->get(), "\x04", 1);
    console_->input.reset();
  }

  /// False once the output has ended.
  bool send(Console::Output& output) {
    if (is_write_pending()) return true;
    if (output.unsent.empty()) {
      std::array<char, 16 * 1024> buffer;
      const ssize_t size = ::read(output.from.get(), buffer.data(), buffer.size());
      if (size <= 0) return size < 0 && errno == EAGAIN;
      output.unsent.assign(buffer.data(), size);
    }
    output.unsent.erase(0, write(output.unsent, output.is_stderr));
    return true;
  }

  /// Gives how much the visitor had room for.
  std::size_t write(std::string_view bytes, bool is_stderr) {
    const auto size = static_cast<std::uint32_t>(bytes.size());
    const int taken = (is_stderr ? ssh_channel_write_stderr : ssh_channel_write)(channel_, bytes.data(), size);
    if (taken == SSH_ERROR) done_ = true;
    return std::max(taken, 0);
  }

  void finish() {
    ::alarm(kSecondsToEnd);
    int status = 0;
    ::waitpid(console_->process, &status, 0);
    console_.reset();
    if (farewell_) write(*farewell_ + (guest_.terminal ? "\r\n" : "\n"), true);
    ssh_channel_request_send_exit_status(channel_, WIFEXITED(status) && !farewell_ ? WEXITSTATUS(status) : 1);
    ssh_channel_close(channel_);
  }

  const Settings& settings_;
  const Descriptor& link_;
  Guest guest_;
  bool is_in_ = false;
  bool started_ = false;
  bool done_ = false;
  std::optional<Console> console_;
  std::optional<std::string> farewell_;  ///< Why the server is ending the session.

  std::string input_;  ///< What the console has yet to take.
  bool input_ended_ = false;
  Clock::time_point last_input_;
  ssh_counter_struct counter_{};
  guard::TokenBucket received_;

  ssh_server_callbacks_struct server_callbacks_{.size = sizeof(ssh_server_callbacks_struct),
                                                .userdata = this,
                                                .auth_pubkey_function = on_public_key,
                                                .channel_open_request_session_function = on_channel};
  ssh_channel_callbacks_struct channel_callbacks_{.size = sizeof(ssh_channel_callbacks_struct),
                                                  .userdata = this,
                                                  .channel_data_function = on_data,
                                                  .channel_eof_function = on_end_of_input,
                                                  .channel_close_function = on_close,
                                                  .channel_pty_request_function = on_terminal,
                                                  .channel_shell_request_function = on_shell,
                                                  .channel_pty_window_change_function = on_resize};
  std::unique_ptr<ssh_session_struct, decltype(&ssh_free)> session_{ssh_new(), &ssh_free};
  ssh_channel channel_ = nullptr;  ///< The session owns it.
};

}  // namespace

void serve_session(const Settings& settings, ssh_bind host, int connection, const guard::Address& visitor,
                   const Descriptor& link) {
  Session{settings, visitor, link}.run(host, connection);
}

}  // namespace kono::ssh
