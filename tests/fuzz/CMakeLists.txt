option(KONO_FUZZ "Link the libFuzzer targets, which needs clang; see tests/fuzz/run" OFF)

# kono_fuzzer(NAME LIBRARIES...) makes NAME_fuzz from NAME.cpp. Without KONO_FUZZ it can only be compiled, which is
# enough for clang-tidy.
function(kono_fuzzer name)
  if(KONO_FUZZ)
    add_executable(${name}_fuzz ${name}.cpp)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzz OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  endif()
  target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
endfunction()

kono_fuzzer(address kono::console_net)
kono_fuzzer(headers kono::server_guard)
kono_fuzzer(message kono::proto)
kono_fuzzer(position kono::common)
kono_fuzzer(record kono::common)
kono_fuzzer(table kono::engine_table)
