kono_library(console_net address.cpp loop.cpp reconnecting_socket.cpp transport.cpp)
target_link_libraries(
  kono_console_net
  PUBLIC kono::console_text kono::proto
  PRIVATE Boost::headers Boost::url OpenSSL::SSL Threads::Threads)
# Beast takes long, so it is compiled beside the rest and not after it.
set_source_files_properties(transport.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
