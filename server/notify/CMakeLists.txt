kono_library(server_notify dispatcher.cpp notifier.cpp wording.cpp)
target_link_libraries(kono_server_notify PUBLIC kono::server_rooms)
