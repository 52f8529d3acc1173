find_package(OpenSSL REQUIRED)
# macOS has an old ncurses of its own, so Homebrew keeps the current one off every search path.
if(APPLE)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/ncurses /usr/local/opt/ncurses)
endif()
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# The console waits for people, so its speed matters far less than the time that it takes to build.
add_compile_options(-Og)
# The files of a folder are small and share their headers, so they compile several times faster as one.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# A unity build leaves its files out of compile_commands.json, where clang-tidy and editors look for their flags. This
# puts them back, with a target that is never built.
function(list_unity_sources part)
  set(sources "")
  get_target_property(names kono_console_${part} SOURCES)
  foreach(name IN LISTS names)
    get_source_file_property(is_alone ${part}/${name} DIRECTORY ${part} SKIP_UNITY_BUILD_INCLUSION)
    if(NOT is_alone)
      list(APPEND sources ${part}/${name})
    endif()
  endforeach()
  add_library(kono_console_${part}_files OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(kono_console_${part}_files PROPERTIES UNITY_BUILD OFF)
  get_target_property(libraries kono_console_${part} LINK_LIBRARIES)
  target_link_libraries(kono_console_${part}_files PRIVATE kono_console_${part} ${libraries})
endfunction()

# Each part may use only those before it.
foreach(part text model net profile session commands line terminal screen)
  add_subdirectory(${part})
  list_unity_sources(${part})
endforeach()

add_executable(kono main.cpp)
set_target_properties(kono PROPERTIES UNITY_BUILD OFF)
target_link_libraries(kono PRIVATE kono::console_line kono::console_screen)
