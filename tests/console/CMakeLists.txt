kono_test(console SOURCES reading_test.cpp showing_test.cpp LIBRARIES kono::console)
target_compile_definitions(console_test PRIVATE KONO_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
