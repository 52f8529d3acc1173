find_package(OpenSSL 3 REQUIRED)
find_package(CURL 7.87 REQUIRED)

kono_library(server_notify dispatcher.cpp https.cpp notifier.cpp push_sender.cpp queries.cpp services.cpp web_push.cpp wording.cpp)
target_link_libraries(kono_server_notify PUBLIC kono::server_clubs OpenSSL::Crypto
                      PRIVATE CURL::libcurl nlohmann_json::nlohmann_json PkgConfig::sodium Threads::Threads)
kono_second_unit(https.cpp push_sender.cpp services.cpp web_push.cpp)
