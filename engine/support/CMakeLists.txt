kono_library(engine_support files.cpp parallel.cpp)
target_link_libraries(kono_engine_support PUBLIC kono::common PRIVATE Threads::Threads)
