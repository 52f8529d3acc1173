find_package(OpenSSL REQUIRED)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# The console waits for people, so its speed matters far less than the time that it takes to build.
add_compile_options(-Og)
# The files of a folder are small and share their headers, so they compile several times faster as one.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Each part may use only those before it.
foreach(part text model net profile session commands line terminal screen)
  add_subdirectory(${part})
endforeach()

add_executable(kono main.cpp)
target_link_libraries(kono PRIVATE kono::console_line kono::console_screen)
