find_package(OpenSSL 3 REQUIRED)
# Only its headers: see curl.hpp.
find_package(CURL 7.87 REQUIRED)

kono_library(server_push curl.cpp https.cpp sender.cpp services.cpp web_push.cpp)
target_include_directories(kono_server_push SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
target_link_libraries(
  kono_server_push
  PUBLIC kono::server_notify OpenSSL::Crypto
  PRIVATE kono::server_log nlohmann_json::nlohmann_json PkgConfig::sodium Threads::Threads ${CMAKE_DL_LIBS})
