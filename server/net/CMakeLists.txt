kono_library(server_net eager_socket.cpp health.cpp http_connection.cpp interfaces.cpp listener.cpp scheduler.cpp server.cpp
             websocket_connection.cpp)
target_link_libraries(kono_server_net PUBLIC kono::server_http PRIVATE kono::server_log Threads::Threads)
target_compile_definitions(kono_server_net PRIVATE BOOST_ASIO_NO_DEPRECATED)
# Together with the rest, it would take more memory to compile than a small host has.
set_source_files_properties(websocket_connection.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
