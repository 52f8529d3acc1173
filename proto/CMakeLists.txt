kono_library(proto codec.cpp state_writer.cpp)
target_link_libraries(kono_proto PUBLIC kono::common PRIVATE nlohmann_json::nlohmann_json)
