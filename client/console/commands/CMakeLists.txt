kono_library(console_commands availability.cpp club_commands.cpp command.cpp execute.cpp flags.cpp
             navigation.cpp player_commands.cpp records.cpp setup.cpp)
target_link_libraries(kono_console_commands PUBLIC kono::console_session)
