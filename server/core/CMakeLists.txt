kono_library(server_core core.cpp deadlines.cpp topic.cpp)
target_link_libraries(kono_server_core PUBLIC kono::server_db kono::server_guard Boost::headers)
