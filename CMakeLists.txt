cmake_minimum_required(VERSION 3.25)
project(
  Kono
  VERSION 2.0.0
  DESCRIPTION "Five-Field Kono: a server, clients and a solver"
  LANGUAGES CXX)

include(cmake/Options.cmake)
include(cmake/Parts.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
# Linked statically where that can be done, so that the programs do not depend on one version of Boost.
find_library(KONO_STATIC_BOOST_URL libboost_url.a)
if(KONO_STATIC_BOOST_URL AND NOT DEFINED Boost_USE_STATIC_LIBS)
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)

include(cmake/Asio.cmake)
add_subdirectory(common)
add_subdirectory(proto)
add_subdirectory(client/console)

if(NOT KONO_CONSOLE_ONLY)
  add_subdirectory(client/web)
  add_subdirectory(engine)
  add_subdirectory(server)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  include(cmake/Packaging.cmake)
  if(KONO_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
