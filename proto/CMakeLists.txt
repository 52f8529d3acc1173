kono_library(proto codec.cpp requests.cpp)
target_link_libraries(kono_proto PUBLIC kono::common PRIVATE nlohmann_json::nlohmann_json)
kono_precompile(kono::proto boost/unordered/unordered_flat_map.hpp common/game.hpp proto/codec.hpp)
