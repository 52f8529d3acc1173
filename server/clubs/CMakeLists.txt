kono_library(server_clubs csv.cpp round_robin.cpp standings.cpp cache.cpp club.cpp feed.cpp views.cpp access.cpp chat.cpp membership.cpp places.cpp player_observer.cpp)
target_link_libraries(kono_server_clubs PUBLIC kono::server_rooms)
