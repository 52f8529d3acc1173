pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

foreach(part system guard db core http players chat rooms history clubs notify host solver net process app ssh)
  add_subdirectory(${part})
endforeach()
