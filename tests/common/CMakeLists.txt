kono_library(test_boards boards.cpp)
target_link_libraries(kono_test_boards PUBLIC kono::common rapidcheck)

kono_test(common SOURCES progress_test.cpp record_test.cpp rules_test.cpp writing_test.cpp LIBRARIES kono::test_boards)
target_compile_definitions(common_test PRIVATE KONO_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
