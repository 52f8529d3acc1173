kono_library(server_site api.cpp http.cpp links.cpp metrics.cpp pages.cpp site.cpp)
target_link_libraries(kono_server_site PUBLIC kono::server_guard kono::server_solver PRIVATE kono::server_log kono::web)
