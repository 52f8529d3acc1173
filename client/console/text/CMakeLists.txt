kono_library(console_text words.cpp)
target_link_libraries(kono_console_text PUBLIC kono::common)
