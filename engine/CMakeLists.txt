pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

kono_library(engine files.cpp graph.cpp layout.cpp parallel.cpp solver.cpp sweep.cpp table.cpp table_format.cpp)
target_link_libraries(kono_engine PUBLIC kono::common PRIVATE PkgConfig::zstd PkgConfig::xxhash Threads::Threads)
