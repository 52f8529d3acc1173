kono_library(server_rooms hall.cpp lobby.cpp match.cpp room.cpp)
target_link_libraries(kono_server_rooms PUBLIC kono::proto Boost::headers kono::server_secrets)
