kono_library(console_commands availability.cpp club_commands.cpp command.cpp execute.cpp flags.cpp player_commands.cpp setup.cpp)
target_link_libraries(kono_console_commands PUBLIC kono::console_session)
