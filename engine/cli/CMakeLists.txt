add_executable(kono-engine commands.cpp input.cpp main.cpp)
target_link_libraries(kono-engine PRIVATE kono::engine CLI11::CLI11)
# The command line is read once, and optimising CLI11 would double the time to build the engine.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
