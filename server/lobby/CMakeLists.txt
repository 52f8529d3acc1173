kono_library(server_lobby lobby.cpp)
target_link_libraries(kono_server_lobby PUBLIC kono::server_rooms)
