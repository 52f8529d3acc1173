pkg_check_modules(libssh IMPORTED_TARGET libssh>=0.10)
if(NOT libssh_FOUND)
  message(STATUS "Without libssh, the server's --ssh-port will not work")
  return()
endif()

kono_library(server_ssh admission.cpp console.cpp host_key.cpp session.cpp settings.cpp)
target_link_libraries(kono_server_ssh PUBLIC kono::server_guard kono::server_process PkgConfig::libssh
                      PRIVATE PkgConfig::sodium)
add_executable(kono-ssh main.cpp)
kono_part(kono-ssh)
target_link_libraries(kono-ssh PRIVATE kono::server_ssh)
add_dependencies(kono-server kono-ssh)
