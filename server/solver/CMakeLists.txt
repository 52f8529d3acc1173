kono_library(server_solver analyst.cpp answers.cpp child.cpp process.cpp routes.cpp table_loader.cpp worker.cpp)
target_link_libraries(kono_server_solver PUBLIC kono::server_history PRIVATE kono::engine_play kono::engine_solve
                                         Threads::Threads)
