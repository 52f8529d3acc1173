# `solve` writes the tables and `play` reads them. Both use `table`, and neither sees the other.
foreach(part support table solve play cli)
  add_subdirectory(${part})
endforeach()
