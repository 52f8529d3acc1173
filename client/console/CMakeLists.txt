find_package(OpenSSL REQUIRED)
# macOS has an old ncurses of its own, so Homebrew keeps the current one off every search path.
if(APPLE)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/ncurses /usr/local/opt/ncurses)
endif()
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Each part may use only those before it.
foreach(part text model net profile session commands line terminal screen)
  add_subdirectory(${part})
endforeach()

add_executable(kono main.cpp)
kono_part(kono)
target_link_libraries(kono PRIVATE kono::console_line kono::console_screen)
