kono_library(console_text hangul.cpp words.cpp)
target_link_libraries(kono_console_text PUBLIC kono::common)
