kono_test(console SOURCES reading_test.cpp showing_test.cpp LIBRARIES kono::console_line kono::console_screen)
target_compile_definitions(console_test PRIVATE KONO_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
