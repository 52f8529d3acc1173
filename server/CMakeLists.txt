pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

foreach(part log secrets guard core players rooms history clubs host lobby metrics notify push store solver http routes
             net process app ssh)
  add_subdirectory(${part})
endforeach()
