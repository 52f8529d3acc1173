kono_library(proto codec.cpp codec_for_moves.cpp requests.cpp)
target_link_libraries(kono_proto PUBLIC kono::common PRIVATE nlohmann_json::nlohmann_json)
kono_precompile(kono::proto boost/unordered/unordered_flat_map.hpp common/game.hpp proto/codec.hpp)
# Apart and less optimised, it takes far less time and memory to compile.
set_source_files_properties(codec.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)
