kono_library(engine_solve graph.cpp solver.cpp sweep.cpp)
target_link_libraries(kono_engine_solve PUBLIC kono::engine_table)
