find_package(spdlog CONFIG REQUIRED)

kono_library(server_log log.cpp)
target_link_libraries(kono_server_log PUBLIC kono::common PRIVATE spdlog::spdlog)
