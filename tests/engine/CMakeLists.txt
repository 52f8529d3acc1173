kono_library(engine_fixtures fixtures.cpp)
target_link_libraries(kono_engine_fixtures PUBLIC kono::engine_play kono::engine_solve kono::test_boards)
target_compile_definitions(kono_engine_fixtures PRIVATE KONO_DEFAULT_TABLES="${PROJECT_BINARY_DIR}/tables")

kono_test(engine SOURCES play_test.cpp study_test.cpp table_test.cpp LIBRARIES kono::engine_fixtures)
target_compile_definitions(engine_test PRIVATE KONO_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
