# kono::asio is Boost's Asio and Beast, with all that is not a template compiled once for the server and the console.
file(CONFIGURE OUTPUT asio.cpp CONTENT "#include <boost/asio/impl/src.hpp>\n#include <boost/beast/src.hpp>\n")
add_library(kono_asio STATIC "${CMAKE_CURRENT_BINARY_DIR}/asio.cpp")
add_library(kono::asio ALIAS kono_asio)
target_compile_definitions(kono_asio PUBLIC BOOST_ASIO_NO_DEPRECATED BOOST_ASIO_SEPARATE_COMPILATION
                                            BOOST_BEAST_SEPARATE_COMPILATION)
target_link_libraries(kono_asio PUBLIC Boost::headers Threads::Threads)

# kono_beast_source(FILE) is for a file that makes a WebSocket of Beast's. That alone takes most of the memory that a
# small host has, so the file is compiled by itself, and should include little else.
function(kono_beast_source file)
  set_source_files_properties(${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()
