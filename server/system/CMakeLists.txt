find_package(spdlog CONFIG REQUIRED)

kono_library(server_system log.cpp secrets.cpp)
target_link_libraries(kono_server_system PUBLIC kono::common PRIVATE spdlog::spdlog PkgConfig::sodium)
