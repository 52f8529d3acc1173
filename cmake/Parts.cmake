# How a folder becomes a target.

# kono_unity(TARGET) compiles a target's files as one: they are small, and most of the time goes on the headers that they
# share. Clang's analyzer looks into the files that another includes only if it is named "UnifiedSource".
function(kono_unity target)
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(KONO_UNITY AND count GREATER 1)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource)
  endif()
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
  kono_unity(kono_${name})
endfunction()

# kono_test(NAME SOURCES files... LIBRARIES targets...) makes the GoogleTest program NAME_test.
function(kono_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  kono_unity(${name}_test)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  # Optimising a test's own code takes far longer than running it.
  target_compile_options(${name}_test PRIVATE -O0)
  gtest_discover_tests(${name}_test TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
