kono_library(server_rooms audience.cpp bot_player.cpp cache.cpp chat.cpp lobby.cpp match.cpp ownership.cpp room.cpp rooms.cpp seating.cpp views.cpp)
target_link_libraries(kono_server_rooms PUBLIC kono::server_players)
