#include "server/push/curl.hpp"

#include <stdexcept>

#include <dlfcn.h>
#include <fmt/format.h>

namespace kono::push {
namespace {

#ifdef __APPLE__
constexpr const char* kLibrary = "libcurl.4.dylib";
#else
constexpr const char* kLibrary = "libcurl.so.4";
#endif

void* loaded(void* address) {
  if (address != nullptr) return address;
  throw std::runtime_error{fmt::format("libcurl cannot be loaded ({}). On Debian, install libcurl4.", dlerror())};
}

}  // namespace

const Curl& Curl::load() {
  static const Curl kCurl;
  return kCurl;
}

Curl::Curl() : library_{loaded(dlopen(kLibrary, RTLD_NOW))} {
  if (global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) throw std::runtime_error{"libcurl cannot be initialised."};
}

void* Curl::find(const char* name) const { return loaded(dlsym(library_, name)); }

}  // namespace kono::push
