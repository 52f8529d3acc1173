kono_library(server_players links.cpp players.cpp)
target_link_libraries(kono_server_players PUBLIC kono::server_core)
