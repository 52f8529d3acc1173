kono_library(server_secrets secrets.cpp)
target_link_libraries(kono_server_secrets PRIVATE fmt::fmt PkgConfig::sodium)
