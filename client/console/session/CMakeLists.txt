kono_library(console_session action_queue.cpp api.cpp client.cpp clubs.cpp game_list.cpp guest.cpp identity.cpp session.cpp study.cpp)
target_link_libraries(kono_console_session PUBLIC kono::console_model kono::console_profile)
kono_second_unit(api.cpp clubs.cpp game_list.cpp study.cpp)
