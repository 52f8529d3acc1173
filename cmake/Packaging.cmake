# The solved tables, what `cmake --install` installs, the Debian package and the archive.

include(GNUInstallDirs)

set(tables "")
foreach(variant standard classic)
  set(table "${PROJECT_BINARY_DIR}/tables/${variant}.table")
  add_custom_command(
    OUTPUT "${table}"
    COMMAND kono-engine solve --variant ${variant} --data-dir "${PROJECT_BINARY_DIR}/tables"
    DEPENDS kono-engine
    COMMENT "Solving the ${variant} variant"
    USES_TERMINAL VERBATIM)
  list(APPEND tables "${table}")
endforeach()
if(KONO_SANITIZE)
  # Solving under a sanitizer takes minutes, so it is done only on request.
  add_custom_target(tables DEPENDS ${tables})
else()
  add_custom_target(tables ALL DEPENDS ${tables})
endif()

# scripts/run leaves the tables out, to serve sooner. An install straight after it must still be whole.
foreach(table IN LISTS tables)
  install(CODE "if(NOT EXISTS [[${table}]])
    execute_process(COMMAND [[${CMAKE_COMMAND}]] --build [[${PROJECT_BINARY_DIR}]] --target tables)
  endif()")
endforeach()

install(TARGETS kono-server kono kono-engine)
install(PROGRAMS packaging/kono-setup TYPE BIN)
# Only the server runs it, and looks for it here.
if(TARGET kono-ssh)
  install(TARGETS kono-ssh DESTINATION libexec/kono)
endif()
# The server looks in ../share/kono from its own folder, so this one does not follow CMAKE_INSTALL_DATADIR.
install(FILES ${tables} proto/schema.json DESTINATION share/kono)
install(FILES packaging/man/kono.6 packaging/man/kono-engine.6 packaging/man/kono-server.6
        DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")
install(FILES packaging/man/kono-setup.8 DESTINATION "${CMAKE_INSTALL_MANDIR}/man8")
install(FILES packaging/kono.service DESTINATION lib/systemd/system)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/kono" RENAME copyright)
install(FILES docs/hosting.md docs/reference.md CHANGELOG.md SECURITY.md
        DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/kono")

add_custom_target(
  archive
  COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" -DNAME=kono-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}
          -P "${CMAKE_CURRENT_LIST_DIR}/MakeArchive.cmake"
  COMMENT "Making the archive"
  VERBATIM)
add_dependencies(archive kono-server kono kono-engine tables)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kono)
set(CPACK_PACKAGE_CONTACT "The Kono authors")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Play the Korean board game with friends, in a browser or a terminal.
Includes both solved variants, for perfect play and analysis.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Without the certificates, every notice fails, as does the console over TLS.
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
# kono-setup uses these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "curl, iproute2")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/packaging/debian/postinst"
                                       "${PROJECT_SOURCE_DIR}/packaging/debian/prerm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
