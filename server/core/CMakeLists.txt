kono_library(server_core core.cpp)
target_link_libraries(kono_server_core PUBLIC kono::proto kono::server_guard kono::server_system Boost::headers)
