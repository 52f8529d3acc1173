pkg_check_modules(qrcodegen IMPORTED_TARGET qrcodegencpp)

kono_library(server_features features.cpp metrics.cpp)
target_link_libraries(kono_server_features PUBLIC kono::server_history kono::server_host)

add_executable(kono-server banner.cpp command_line.cpp host_link.cpp installed_service.cpp main.cpp pages.cpp serve.cpp
               site.cpp ssh_service.cpp status.cpp tunnel.cpp)
kono_part(kono-server)
target_link_libraries(kono-server PRIVATE kono::server_features kono::server_net kono::server_process kono::server_solver
                                          kono::web PkgConfig::sodium)
# Homebrew has no such library, and the banner can go without its QR code.
if(qrcodegen_FOUND)
  target_link_libraries(kono-server PRIVATE PkgConfig::qrcodegen)
  set_source_files_properties(banner.cpp PROPERTIES COMPILE_DEFINITIONS KONO_HAS_QRCODEGEN)
endif()
