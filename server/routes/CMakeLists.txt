kono_library(server_routes api.cpp clubs.cpp host.cpp me.cpp pages.cpp routes.cpp status.cpp)
target_link_libraries(kono_server_routes PUBLIC kono::server_http kono::server_metrics kono::server_history
                                                kono::server_host kono::server_solver PRIVATE kono::server_system kono::web)
