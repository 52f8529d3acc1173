add_executable(kono-bench-plain-perft plain_perft.cpp)
