kono_library(server_clubs access.cpp club.cpp clubs.cpp csv.cpp events.cpp membership.cpp places.cpp queries.cpp round_robin.cpp
             routes.cpp standings.cpp views.cpp)
target_link_libraries(kono_server_clubs PUBLIC kono::server_rooms)
kono_second_unit(queries.cpp routes.cpp)
