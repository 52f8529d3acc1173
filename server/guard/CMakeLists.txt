kono_library(server_guard address.cpp limiter.cpp origin.cpp password.cpp signed_address.cpp)
target_link_libraries(kono_server_guard PUBLIC kono::proto PRIVATE kono::server_system Boost::url PkgConfig::sodium)
