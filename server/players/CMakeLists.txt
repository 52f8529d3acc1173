kono_library(server_players links.cpp players.cpp queries.cpp routes.cpp)
target_link_libraries(kono_server_players PUBLIC kono::server_http)
