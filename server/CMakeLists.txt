pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

foreach(part log secrets guard rooms store solver http net app)
  add_subdirectory(${part})
endforeach()
