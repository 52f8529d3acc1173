add_executable(kono-engine commands.cpp input.cpp main.cpp)
kono_part(kono-engine)
target_link_libraries(kono-engine PRIVATE kono::engine_play kono::engine_solve)
