kono_library(server_chat chat.cpp queries.cpp)
target_link_libraries(kono_server_chat PUBLIC kono::server_players)
