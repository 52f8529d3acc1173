kono_library(server_guard address.cpp gate.cpp origin.cpp password.cpp)
target_link_libraries(kono_server_guard PUBLIC kono::server_rooms PRIVATE PkgConfig::sodium)
