pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

kono_library(engine_table layout.cpp table.cpp table_format.cpp verify.cpp)
target_link_libraries(kono_engine_table PUBLIC kono::engine_support PRIVATE PkgConfig::zstd PkgConfig::xxhash)
