kono_library(server_http api.cpp links.cpp message.cpp metrics.cpp pages.cpp site.cpp)
target_link_libraries(kono_server_http PUBLIC kono::server_guard kono::server_rooms kono::server_solver PRIVATE kono::server_log kono::web)
