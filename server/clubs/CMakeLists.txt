kono_library(server_clubs access.cpp cache.cpp chat.cpp club.cpp clubs.cpp csv.cpp events.cpp feed.cpp membership.cpp no_shows.cpp
             places.cpp player_observer.cpp round_robin.cpp standings.cpp views.cpp)
target_link_libraries(kono_server_clubs PUBLIC kono::server_rooms)
