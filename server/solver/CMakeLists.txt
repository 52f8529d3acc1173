kono_library(server_solver analyst.cpp answers.cpp child.cpp process.cpp table_loader.cpp worker.cpp)
target_link_libraries(kono_server_solver PUBLIC kono::proto PRIVATE kono::engine_play kono::engine_solve
                                         kono::server_system Threads::Threads)
