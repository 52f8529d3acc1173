kono_library(console_line input.cpp line_mode.cpp printing.cpp)
target_link_libraries(kono_console_line PUBLIC kono::console_commands)
