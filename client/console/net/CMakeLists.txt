kono_library(console_net address.cpp loop.cpp reconnecting_socket.cpp stream.cpp transport.cpp)
target_link_libraries(
  kono_console_net
  PUBLIC kono::console_text kono::proto
  PRIVATE kono::asio Boost::url OpenSSL::SSL)
kono_beast_source(transport.cpp)
