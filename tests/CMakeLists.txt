find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)
kono_precompile(GTest::gmock gmock/gmock.h)

foreach(part common proto server push engine solver console fuzz)
  add_subdirectory(${part})
endforeach()

# clang-tidy looks for it above the unity sources, which are in the build folder.
configure_file(.clang-tidy .clang-tidy COPYONLY)
