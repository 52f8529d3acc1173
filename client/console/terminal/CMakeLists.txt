kono_library(console_terminal canvas.cpp terminal.cpp text_field.cpp)
target_link_libraries(kono_console_terminal PUBLIC kono::common PRIVATE PkgConfig::ncursesw PkgConfig::utf8proc)
target_compile_definitions(kono_console_terminal PRIVATE NCURSES_NOMACROS NCURSES_WIDECHAR=1)
# Its flags change what the system's headers declare.
set_target_properties(kono_console_terminal PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
# Its headers define macros with everyday names, which no other file should see.
set_source_files_properties(terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
