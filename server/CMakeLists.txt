pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

foreach(part system guard core players rooms history clubs host metrics notify db solver http routes net process app ssh)
  add_subdirectory(${part})
endforeach()
