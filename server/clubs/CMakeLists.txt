kono_library(server_clubs csv.cpp round_robin.cpp standings.cpp)
target_link_libraries(kono_server_clubs PUBLIC kono::server_rooms)
