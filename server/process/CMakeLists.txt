kono_library(server_process init.cpp spawn.cpp supervisor.cpp)
target_link_libraries(kono_server_process PUBLIC kono::common PRIVATE Threads::Threads)
