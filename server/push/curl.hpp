// libcurl, loaded on first need. Linked in the usual way, it and the two dozen libraries that it brings would cost
// every server 4 MiB, although most never send a notice.
#pragma once

#include <curl/curl.h>

namespace kono::push {

class Curl {
  /// Declared first, because the functions below are looked up in it.
  void* const library_;

 public:
  /// Throws std::runtime_error, with advice for the host. The library then stays until the process ends.
  [[nodiscard]] static const Curl& load();

#define KONO_CURL_FUNCTION(name) \
  decltype(&curl_##name) const name = reinterpret_cast<decltype(&curl_##name)>(find("curl_" #name))

  KONO_CURL_FUNCTION(global_init);
  KONO_CURL_FUNCTION(easy_init);
  KONO_CURL_FUNCTION(easy_setopt);
  KONO_CURL_FUNCTION(easy_getinfo);
  KONO_CURL_FUNCTION(easy_strerror);
  KONO_CURL_FUNCTION(easy_cleanup);
  KONO_CURL_FUNCTION(slist_append);
  KONO_CURL_FUNCTION(slist_free_all);
  KONO_CURL_FUNCTION(multi_init);
  KONO_CURL_FUNCTION(multi_add_handle);
  KONO_CURL_FUNCTION(multi_poll);
  KONO_CURL_FUNCTION(multi_wakeup);
  KONO_CURL_FUNCTION(multi_perform);
  KONO_CURL_FUNCTION(multi_info_read);
  KONO_CURL_FUNCTION(multi_remove_handle);
  KONO_CURL_FUNCTION(multi_cleanup);

#undef KONO_CURL_FUNCTION

 private:
  Curl();
  [[nodiscard]] void* find(const char* name) const;
};

}  // namespace kono::push
