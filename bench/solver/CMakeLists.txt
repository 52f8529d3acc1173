add_executable(kono-bench-plain-solver plain_solver.cpp)
target_link_libraries(kono-bench-plain-solver PRIVATE kono::engine_solve)
# A fair baseline gets the compiler's vectoriser too.
target_compile_options(kono-bench-plain-solver PRIVATE -O3)
