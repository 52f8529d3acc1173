# Precompiled headers. Without them, a third of the build goes on reading the same headers for every part.

# A file whose flags do not suit the precompiled header reads the plain ones, which is slower but no mistake.
set(CMAKE_PCH_WARN_INVALID OFF)

set(KONO_LIBRARY_HEADERS
    algorithm array charconv chrono filesystem functional map memory optional random set span string unordered_map
    variant vector fmt/format.h tl/expected.hpp)

# kono_precompile(TARGET HEADERS...) precompiles the libraries' headers above, and these, for every part that links
# TARGET. A part that could use several gets the one declared last, and so never sees a header that it may not include.
function(kono_precompile target)
  string(MAKE_C_IDENTIFIER "${target}_precompiled" owner)
  file(CONFIGURE OUTPUT ${owner}.cpp CONTENT "")
  add_library(${owner} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${owner}.cpp")
  target_link_libraries(${owner} PRIVATE ${target} kono::common)
  set(headers ${KONO_LIBRARY_HEADERS} ${ARGN})
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${owner} PRIVATE ${headers})
  kono_optimise(${owner})
  set_property(GLOBAL APPEND PROPERTY KONO_PRECOMPILED ${target})
endfunction()

# Adds to `visible` the targets whose headers come with these libraries.
macro(kono_collect_visible)
  foreach(library ${ARGN})
    if(NOT library IN_LIST visible)
      list(APPEND visible ${library})
      # A library that a folder has imported is no target outside it.
      if(TARGET ${library})
        get_target_property(further ${library} INTERFACE_LINK_LIBRARIES)
        kono_collect_visible(${further})
      endif()
    endif()
  endforeach()
endmacro()

# What a part links is known only once every folder has been read.
function(kono_assign_precompiled)
  get_property(parts GLOBAL PROPERTY KONO_PARTS)
  get_property(precompiled GLOBAL PROPERTY KONO_PRECOMPILED)
  foreach(part IN LISTS parts)
    set(visible "")
    get_target_property(libraries ${part} LINK_LIBRARIES)
    kono_collect_visible(${libraries})
    set(owner "")
    foreach(target IN LISTS precompiled)
      if(target IN_LIST visible)
        string(MAKE_C_IDENTIFIER "${target}_precompiled" owner)
      endif()
    endforeach()
    if(owner)
      target_precompile_headers(${part} REUSE_FROM ${owner})
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL kono_assign_precompiled)
