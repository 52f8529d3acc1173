kono_library(server_host host.cpp key.cpp)
target_link_libraries(kono_server_host PUBLIC kono::server_clubs)
