pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.37)

kono_library(server_db backups.cpp data_folder.cpp database_file.cpp schema.cpp sqlite.cpp store.cpp)
target_link_libraries(kono_server_db PUBLIC kono::server_system PRIVATE PkgConfig::sqlite Threads::Threads)

# schema.cpp includes the migrations as a list of string literals.
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
list(SORT migrations COMPARE NATURAL)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migrations})
foreach(migration IN LISTS migrations)
  file(READ "${migration}" sql)
  string(APPEND literals "R\"sql(${sql})sql\",\n")
endforeach()
file(CONFIGURE OUTPUT generated/migrations.inc CONTENT "@literals@" @ONLY)
target_include_directories(kono_server_db PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
