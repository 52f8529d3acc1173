kono_test(push SOURCES push_test.cpp LIBRARIES kono::server_notify)
