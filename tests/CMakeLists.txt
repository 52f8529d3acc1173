find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

foreach(part common proto server push engine solver console fuzz)
  add_subdirectory(${part})
endforeach()
