kono_library(server_http links.cpp message.cpp router.cpp sign_in.cpp)
target_link_libraries(kono_server_http PUBLIC kono::server_core PRIVATE Boost::url)
