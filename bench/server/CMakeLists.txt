# Both use epoll and /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(kono-bench-floor floor.cpp)
  add_executable(kono-bench-load load.cpp connection.cpp games.cpp)
  target_link_libraries(kono-bench-load PRIVATE fmt::fmt)
endif()
