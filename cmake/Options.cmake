# What can be chosen when configuring, and the compiler settings that every part shares.

option(KONO_TESTS "Build the C++ tests" OFF)
option(KONO_WERROR "Treat warnings as errors" OFF)
option(KONO_CONSOLE_ONLY "Build only the terminal client, which needs no Node" OFF)
option(KONO_UNITY "Compile the files of each part as one, which is several times faster" ON)
set(KONO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
# -O3 takes longer to compile and buys the programs nothing. A part that gains from it asks for it.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_program(KONO_CCACHE ccache)
if(KONO_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without the first setting, it caches no file that uses a precompiled header. Without the second, it gives back the
  # old precompiled header after a change to a comment, and g++ then reads the changed header a second time.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 "${KONO_CCACHE}")
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor)
# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 reports both of these falsely inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # By default g++ lets its heap double before it collects. This has it collect only past 360 MB, but then often.
  add_compile_options(--param=ggc-min-heapsize=300000 --param=ggc-min-expand=20)
endif()
if(KONO_WERROR)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

if(KONO_SANITIZE)
  add_compile_options(-fsanitize=${KONO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # The check of virtual tables opens a pipe, so it reports nonsense in the test that uses up all descriptors.
  add_compile_options(-fno-sanitize=vptr)
  add_link_options(-fsanitize=${KONO_SANITIZE})
endif()
if(KONO_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Asio's fences are beyond TSan, but what crosses threads here also passes a mutex.
  add_compile_options(-Wno-tsan)
endif()
