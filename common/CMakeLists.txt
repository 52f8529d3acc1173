pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_package(Iconv REQUIRED)

kono_library(
  common
  encodings.cpp
  folders.cpp
  game.cpp
  notation.cpp
  progress.cpp
  record_reader.cpp
  record_tokens.cpp
  record_writer.cpp
  rules.cpp
  text.cpp)
target_link_libraries(kono_common PUBLIC fmt::fmt tl::expected PRIVATE Iconv::Iconv PkgConfig::utf8proc)
target_compile_definitions(kono_common PUBLIC KONO_VERSION="${PROJECT_VERSION}")
