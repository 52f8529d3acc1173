pkg_check_modules(qrcodegen IMPORTED_TARGET qrcodegencpp)

kono_library(server_features features.cpp)
target_link_libraries(kono_server_features PUBLIC kono::server_clubs kono::server_history
                                                  kono::server_metrics kono::server_notify kono::server_rooms)

add_executable(kono-server banner.cpp command_line.cpp host_link.cpp installed_service.cpp main.cpp serve.cpp ssh_service.cpp tunnel.cpp)
kono_part(kono-server)
target_link_libraries(
  kono-server PRIVATE kono::server_features kono::server_system kono::server_net kono::server_routes kono::server_db
                      kono::server_process PkgConfig::sodium)
# Homebrew has no such library, and the banner can go without its QR code.
if(qrcodegen_FOUND)
  target_link_libraries(kono-server PRIVATE PkgConfig::qrcodegen)
  set_source_files_properties(banner.cpp PROPERTIES COMPILE_DEFINITIONS KONO_HAS_QRCODEGEN)
endif()
