kono_test(solver SOURCES analyst_test.cpp worker_test.cpp LIBRARIES kono::server_solver kono::engine_fixtures)
