kono_library(server_net health.cpp http_connection.cpp interfaces.cpp listener.cpp server.cpp switchboard.cpp websocket_connection.cpp)
target_link_libraries(kono_server_net PUBLIC kono::server_http PRIVATE kono::server_log Boost::headers Threads::Threads)
target_compile_definitions(kono_server_net PRIVATE BOOST_ASIO_NO_DEPRECATED)
