kono_test(console SOURCES pending_actions_test.cpp reading_test.cpp showing_test.cpp
          LIBRARIES kono::console_line kono::console_screen nlohmann_json::nlohmann_json)
target_compile_definitions(
  console_test PRIVATE KONO_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
                       KONO_PENDING_ACTIONS="${PROJECT_SOURCE_DIR}/tests/support/pending-actions.json")
