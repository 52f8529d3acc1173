kono_library(server_rooms audience.cpp bot_player.cpp cache.cpp journal.cpp lobby.cpp match.cpp queries.cpp room.cpp rooms.cpp
             routes.cpp seating.cpp views.cpp)
target_link_libraries(kono_server_rooms PUBLIC kono::server_chat)
kono_second_unit(journal.cpp lobby.cpp queries.cpp routes.cpp)
