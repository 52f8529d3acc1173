kono_library(proto codec.cpp requests.cpp)
target_link_libraries(kono_proto PUBLIC kono::common PRIVATE nlohmann_json::nlohmann_json)
