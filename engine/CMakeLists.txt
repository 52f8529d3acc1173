pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

kono_library(
  engine
  analysis.cpp
  bot.cpp
  files.cpp
  graph.cpp
  layout.cpp
  match.cpp
  parallel.cpp
  puzzle.cpp
  search.cpp
  solver.cpp
  sweep.cpp
  table.cpp
  table_format.cpp
  verify.cpp)
target_link_libraries(kono_engine PUBLIC kono::common PRIVATE PkgConfig::zstd PkgConfig::xxhash Threads::Threads)

add_subdirectory(cli)
