kono_test(proto SOURCES codec_test.cpp schema_test.cpp
          LIBRARIES kono::proto kono::test_boards nlohmann_json::nlohmann_json)
target_compile_definitions(proto_test PRIVATE KONO_SCHEMA="${PROJECT_SOURCE_DIR}/proto/schema.json")
