add_subdirectory(perft)
add_subdirectory(server)
add_subdirectory(solver)
