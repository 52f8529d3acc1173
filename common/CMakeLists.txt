pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

kono_library(
  common
  command_line.cpp
  folders.cpp
  game.cpp
  notation.cpp
  progress.cpp
  record_prose.cpp
  record_reader.cpp
  record_tokens.cpp
  record_writer.cpp
  replace_file.cpp
  rules.cpp
  sharp_starts.cpp
  text.cpp)
target_link_libraries(kono_common PUBLIC Boost::headers fmt::fmt tl::expected PRIVATE CLI11::CLI11 PkgConfig::utf8proc)
# By default Boost.Preprocessor would let KONO_ENUM take only 64 enumerators.
target_compile_definitions(kono_common PUBLIC KONO_VERSION="${PROJECT_VERSION}" BOOST_PP_LIMIT_TUPLE=256)
kono_precompile(kono::common)

# It runs once, and CLI11 is slow to optimise. Apart from the rest, it is linked only into what calls it.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                        COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-Og>)

# sharp_starts.cpp includes the list as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sharp_starts.txt)
file(READ sharp_starts.txt starts)
file(CONFIGURE OUTPUT sharp_starts.inc CONTENT [[R"(@starts@)"]] @ONLY)
set_source_files_properties(sharp_starts.cpp PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
