kono_library(server_history history.cpp queries.cpp routes.cpp)
target_link_libraries(kono_server_history PUBLIC kono::server_rooms)
