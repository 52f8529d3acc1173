# Run by the target `archive`, with BUILD and NAME set. It writes BUILD/NAME.tar.gz: an installation that needs nothing
# of its machine but glibc. The libraries and their licences are this machine's, which must be a Debian or an Ubuntu.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

set(top "${BUILD}/archive/${NAME}")
set(licences "${top}/share/doc/kono/libraries")
file(REMOVE_RECURSE "${BUILD}/archive")
# Naming the default component spares the manifest of a real install, which root may own.
run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${top}" --strip --component Unspecified)

set(programs bin/kono-server bin/kono bin/kono-engine libexec/kono/kono-ssh)
list(TRANSFORM programs PREPEND "${top}/")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|resolv|rt)\\.so")

file(MAKE_DIRECTORY "${top}/lib/kono" "${licences}")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${top}/lib/kono/${name}")
  # dpkg may know the file under /lib or under /usr/lib.
  string(REGEX REPLACE "^(/usr)?/" "*/" pattern "${library}")
  run(dpkg-query --search "${pattern}")
  string(REGEX MATCH "^[^:]+" package "${output}")
  file(COPY_FILE "/usr/share/doc/${package}/copyright" "${licences}/${package}")
  run(dpkg-query --show "--showformat=\${source:Package}=\${source:Version}" "${package}")
  file(APPEND "${licences}/SOURCES" "${name}: apt-get source ${output}\n")
endforeach()
# Those files refer to these for the full texts.
file(COPY /usr/share/common-licenses DESTINATION "${licences}")

foreach(program IN LISTS programs)
  cmake_path(GET program PARENT_PATH folder)
  file(RELATIVE_PATH path "${folder}" "${top}/lib/kono")
  # An RPATH, unlike a RUNPATH, also holds for the libraries that those libraries need.
  run(patchelf --force-rpath --set-rpath "$ORIGIN/${path}" "${program}")
endforeach()

run(tar --create --gzip --owner=0 --group=0 --mode=go=rX --file "${BUILD}/${NAME}.tar.gz" -C "${BUILD}/archive" "${NAME}")
file(REMOVE_RECURSE "${BUILD}/archive")
