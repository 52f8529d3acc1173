kono_library(server_metrics metrics.cpp)
target_link_libraries(kono_server_metrics PUBLIC kono::server_core)
