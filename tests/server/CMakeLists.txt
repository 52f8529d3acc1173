kono_library(test_host disk.cpp host.cpp simulation.cpp witness.cpp)
target_link_libraries(kono_test_host PUBLIC kono::server_features kono::test_boards PRIVATE PkgConfig::sqlite)

kono_test(clubs SOURCES club_simulation_test.cpp clubs_test.cpp round_robin_test.cpp LIBRARIES kono::test_host)
kono_test(server SOURCES guard_test.cpp notice_test.cpp rooms_test.cpp simulation_test.cpp store_test.cpp LIBRARIES kono::test_host)
