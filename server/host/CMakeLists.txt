pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

kono_library(server_host backups.cpp host.cpp jobs.cpp key.cpp queries.cpp routes.cpp)
target_link_libraries(kono_server_host PUBLIC kono::server_notify PRIVATE PkgConfig::utf8proc Threads::Threads)
