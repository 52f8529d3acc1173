# kono::web is the browser client as C++ data: Node bundles it and writes assets.cpp.
find_program(KONO_NODE NAMES node nodejs)
if(NOT KONO_NODE)
  message(FATAL_ERROR "The browser client needs Node 18 or newer, and npm. "
                      "Install them, or run scripts/build.")
endif()

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS src/* public/* tools/*)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${KONO_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/tools/install.mjs
  COMMAND ${KONO_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/tools/embed.mjs ${generated}
  DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/package-lock.json ${PROJECT_SOURCE_DIR}/tsconfig.json
  COMMENT "Bundling the browser client"
  VERBATIM)

kono_library(web ${generated})
target_compile_options(kono_web PRIVATE -Wno-overlength-strings)
