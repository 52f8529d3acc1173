#include "server/notify/https.hpp"

#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include <curl/curl.h>

namespace kono::push {
namespace {

constexpr long kTimeoutSeconds = 15;
/// For the head and body together.
constexpr std::size_t kMaxReplyBytes = 16 * 1024;
constexpr std::size_t kReplyTextBytes = 200;
/// Only a bound: libcurl also wakes for its own time-outs.
constexpr int kLongestWaitMs = 3'600'000;

void check_curl(bool succeeded) {
  if (!succeeded) throw std::runtime_error{"libcurl is out of memory, or lacks a feature that Kono needs."};
}

}  // namespace

/// One request, as libcurl holds it.
class Transfer {
 public:
  Transfer(Post post, const std::filesystem::path& ca_file) : post_{std::move(post)} {
    check_curl(handle_ != nullptr);
    for (const std::string& header : post_.headers) {
      curl_slist* const first = curl_slist_append(headers_.get(), header.c_str());
      check_curl(first != nullptr);
      if (!headers_) headers_.reset(first);
    }
    set(CURLOPT_URL, post_.url.c_str());
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_POSTFIELDS, post_.body.data());
    set(CURLOPT_POSTFIELDSIZE, static_cast<long>(post_.body.size()));
    set(CURLOPT_USERAGENT, "Kono");

    // libcurl checks certificates and follows no redirect unless told otherwise, but takes a proxy from the
    // environment.
    set(CURLOPT_PROTOCOLS_STR, "https");
    set(CURLOPT_PROXY, "");
    if (ca_file.empty()) {
      // With only its bundle to go by, libcurl reads that once, not for every connection. Not every build has a folder.
      (void)curl_easy_setopt(handle(), CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    } else {
      set(CURLOPT_CAINFO, ca_file.c_str());
    }

    set(CURLOPT_TIMEOUT, kTimeoutSeconds);
    set(CURLOPT_NOSIGNAL, 1L);
    // Or else giving up would wait for a stalled look-up of the host's name, and hold up every other transfer.
    set(CURLOPT_QUICK_EXIT, 1L);
    set(CURLOPT_HEADERFUNCTION, &count_bytes);
    set(CURLOPT_HEADERDATA, &bytes_read_);
    set(CURLOPT_WRITEFUNCTION, &keep_text);
    set(CURLOPT_WRITEDATA, this);
  }

  [[nodiscard]] CURL* handle() const { return handle_.get(); }

  /// A status counts even if the rest of its reply never came, since the service has by then made up its mind.
  [[nodiscard]] Expected<Reply> reply(CURLcode result) const {
    constexpr long kFirstFinalStatus = 200;
    long status = 0;
    curl_off_t retry_after = 0;
    curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(handle(), CURLINFO_RETRY_AFTER, &retry_after);
    if (status < kFirstFinalStatus) return fault(fmt::format("{}.", curl_easy_strerror(result)));
    return Reply{status, std::chrono::seconds{retry_after}, text_};
  }

 private:
  /// Returning less than was given ends the transfer.
  static std::size_t count_bytes(char* /*bytes*/, std::size_t size, std::size_t count, void* total) {
    return (*static_cast<std::size_t*>(total) += size * count) <= kMaxReplyBytes ? size * count : 0;
  }

  static std::size_t keep_text(char* bytes, std::size_t size, std::size_t count, void* transfer) {
    Transfer& self = *static_cast<Transfer*>(transfer);
    self.text_.append(bytes, std::min(size * count, kReplyTextBytes - self.text_.size()));
    return count_bytes(bytes, size, count, &self.bytes_read_);
  }

  void set(CURLoption option, auto value) { check_curl(curl_easy_setopt(handle(), option, value) == CURLE_OK); }

  Post post_;
  std::size_t bytes_read_ = 0;
  std::string text_;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

/// The jobs that are under way, and the connections that they share.
class HttpsClient::Transfers {
 public:
  explicit Transfers(const std::filesystem::path& ca_file) : ca_file_{ca_file} { check_curl(multi_ != nullptr); }
  ~Transfers() {
    for (const auto& [handle, active] : active_) curl_multi_remove_handle(multi_.get(), handle);
  }

  void start(Job& job) try {
    auto transfer = std::make_unique<Transfer>(job.prepare(), ca_file_);
    CURL* const handle = transfer->handle();
    check_curl(curl_multi_add_handle(multi_.get(), handle) == CURLM_OK);
    active_.emplace(handle, Active{std::move(transfer), std::move(job)});
  } catch (const std::runtime_error& error) {
    job.finish(fault(error.what()));
  }

  /// Waits until there is something to do or `wake` is called, and does it.
  void advance() {
    int count = 0;
    curl_multi_poll(multi_.get(), nullptr, 0, kLongestWaitMs, nullptr);
    curl_multi_perform(multi_.get(), &count);
    while (const CURLMsg* done = curl_multi_info_read(multi_.get(), &count)) {
      const auto entry = active_.extract(done->easy_handle);
      entry.mapped().job.finish(entry.mapped().transfer->reply(done->data.result));
      curl_multi_remove_handle(multi_.get(), entry.key());
    }
  }

  /// Any thread may call this.
  void wake() { curl_multi_wakeup(multi_.get()); }

 private:
  struct Active {
    std::unique_ptr<Transfer> transfer;
    Job job;
  };

  const std::filesystem::path& ca_file_;
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(), curl_multi_cleanup};
  std::map<CURL*, Active> active_;
};

HttpsClient::HttpsClient(std::filesystem::path ca_file) : ca_file_{std::move(ca_file)} {
  check_curl(curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK);
  transfers_ = std::make_unique<Transfers>(ca_file_);
  thread_ = std::thread{[this] { run(); }};
}

HttpsClient::~HttpsClient() {
  stopped_ = true;
  transfers_->wake();
  thread_.join();
}

void HttpsClient::post(Job job) {
  const std::scoped_lock lock{mutex_};
  waiting_.push_back(std::move(job));
  transfers_->wake();
}

void HttpsClient::run() {
  for (; !stopped_; transfers_->advance()) {
    std::unique_lock lock{mutex_};
    std::vector<Job> jobs = std::exchange(waiting_, {});
    lock.unlock();
    for (Job& job : jobs) transfers_->start(job);
  }
}

}  // namespace kono::push
