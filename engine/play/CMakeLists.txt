kono_library(engine_play analysis.cpp bot.cpp match.cpp puzzle.cpp search.cpp)
target_link_libraries(kono_engine_play PUBLIC kono::engine_table)
