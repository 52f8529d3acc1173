kono_library(console_profile files.cpp private_server.cpp profile.cpp saved_data.cpp)
target_link_libraries(kono_console_profile PUBLIC kono::console_net PRIVATE nlohmann_json::nlohmann_json)
