find_package(OpenSSL REQUIRED)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Each of these includes a library that the others should not see.
set(library_users documents.cpp net/loop.cpp net/transport.cpp options.cpp screen/terminal.cpp)

kono_library(
  console
  ${library_users}
  address.cpp
  api.cpp
  client.cpp
  client_commands.cpp
  command.cpp
  files.cpp
  narration.cpp
  profile.cpp
  review.cpp
  session.cpp
  setup.cpp
  table.cpp
  words.cpp
  line/input.cpp
  line/line_mode.cpp
  line/printing.cpp
  net/link.cpp
  screen/board_view.cpp
  screen/canvas.cpp
  screen/dialogs.cpp
  screen/menus.cpp
  screen/page.cpp
  screen/panel.cpp
  screen/review_page.cpp
  screen/screen_mode.cpp
  screen/table_page.cpp)
# The other files are small and share their headers, so they compile several times faster as one.
set_target_properties(kono_console PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${library_users} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(
  kono_console
  PUBLIC kono::proto
  PRIVATE Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json OpenSSL::SSL PkgConfig::ncursesw PkgConfig::utf8proc
          Threads::Threads)
target_compile_definitions(kono_console PRIVATE NCURSES_NOMACROS NCURSES_WIDECHAR=1)
# The console waits for people, so its speed matters far less than the time that it takes to build.
target_compile_options(kono_console PRIVATE -Og)

add_executable(kono main.cpp)
target_link_libraries(kono PRIVATE kono::console)
