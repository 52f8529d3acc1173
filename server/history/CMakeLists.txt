kono_library(server_history history.cpp)
target_link_libraries(kono_server_history PUBLIC kono::server_rooms)
