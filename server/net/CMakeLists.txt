kono_library(server_net eager_socket.cpp health.cpp http_connection.cpp interfaces.cpp listener.cpp scheduler.cpp server.cpp
             websocket_connection.cpp websocket_stream.cpp)
target_link_libraries(kono_server_net PUBLIC kono::server_http PRIVATE kono::server_system kono::asio)
kono_beast_source(websocket_stream.cpp)
