add_executable(kono-engine commands.cpp input.cpp main.cpp)
target_link_libraries(kono-engine PRIVATE kono::engine_play kono::engine_solve CLI11::CLI11)
# The command line is read once, and CLI11 is slow to optimise. At -O0 its std::string would be the whole program's.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
