// Posts over verified HTTPS, many at once, on one thread. It follows no redirect, uses no
// proxy, and gives up on a reply that is slow or long.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "common/expected.hpp"

namespace kono::push {

struct Post {
  std::string url;
  std::vector<std::string> headers;
  std::string body;
};

struct Reply {
  long status = 0;
  std::chrono::seconds retry_after{};
  std::string text;  ///< The start of its body.
};

class HttpsClient {
 public:
  /// Both functions are called on the client's thread.
  struct Job {
    std::function<Post()> prepare;  ///< May throw std::runtime_error.
    std::function<void(const Expected<Reply>&)> finish;
  };

  /// With an empty path, it trusts the system's certificates.
  explicit HttpsClient(std::filesystem::path ca_file);
  /// Drops the jobs that are under way.
  ~HttpsClient();

  /// The caller must bound the number of jobs.
  void post(Job job);

 private:
  class Transfers;

  void run();

  const std::filesystem::path ca_file_;
  std::thread thread_;

  std::mutex mutex_;
  std::vector<Job> waiting_;
  std::unique_ptr<Transfers> transfers_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace kono::push
