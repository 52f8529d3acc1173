# How a folder becomes a target.

include(cmake/Precompiled.cmake)

# kono_optimise(TARGET) lowers the optimisation of a target that would gain nothing from the time that it takes.
function(kono_optimise target)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  if(folder MATCHES "^tests")
    target_compile_options(${target} PRIVATE -O0)
  elseif(folder MATCHES "^client")
    # The console waits for people.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Og>)
  elseif(folder MATCHES "^server" AND NOT folder MATCHES "^server/(core|db|guard|net|rooms)$")
    # No move passes through these.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  endif()
endfunction()

# kono_part(TARGET) makes a library or a program quick to build. Its files are compiled as one: they are small, and most
# of the time goes on the templates that they share. Clang's analyzer looks into the files that another includes only
# if it is named "UnifiedSource".
function(kono_part target)
  kono_optimise(${target})
  set_property(GLOBAL APPEND PROPERTY KONO_PARTS ${target})
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(KONO_UNITY AND count GREATER 1)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource)
  endif()
endfunction()

# kono_second_unit(SOURCES...) compiles these files of a large part apart from the rest. Together they would pass the
# 550 MiB that a file may take, which `scripts/bench build` measures.
function(kono_second_unit)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP UnifiedSource2)
endfunction()

# kono_library(NAME SOURCES...) makes kono::NAME from the current folder.
#
# Headers are included by their path from the root ("common/game.hpp"), yet the root is on no include path. Each
# library offers a folder that holds one link, to itself, so a part sees the headers of what it links and no others.
function(kono_library name)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  set(root "${PROJECT_BINARY_DIR}/include/${name}")
  get_filename_component(parent "${root}/${folder}" DIRECTORY)
  file(MAKE_DIRECTORY "${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${folder}" SYMBOLIC)

  add_library(kono_${name} STATIC ${ARGN})
  add_library(kono::${name} ALIAS kono_${name})
  target_include_directories(kono_${name} PUBLIC "${root}")
  kono_part(kono_${name})
  # The helpers of tests are compiled as tests are, so they need the same precompiled header.
  if(folder MATCHES "^tests")
    target_link_libraries(kono_${name} PRIVATE GTest::gmock)
  endif()
endfunction()

# kono_test(NAME SOURCES files... LIBRARIES targets...) makes the GoogleTest program NAME_test.
function(kono_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  kono_part(${name}_test)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  gtest_discover_tests(${name}_test TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
