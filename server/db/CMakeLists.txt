pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.37)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

kono_library(server_db club_repository.cpp club_repository_events.cpp
             data_folder.cpp database_file.cpp downloads.cpp history_repository.cpp host_repository.cpp
             invite_sweep.cpp journal.cpp notice_repository.cpp player_repository.cpp
             room_repository.cpp rows.cpp schema.cpp sqlite.cpp store.cpp)
target_link_libraries(kono_server_db PUBLIC kono::server_history kono::server_host kono::server_notify
                      PRIVATE kono::server_system PkgConfig::sqlite PkgConfig::utf8proc Threads::Threads)
