find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)
troupe_library(PUBLIC runtime_avatar PRIVATE runtime_json ${MESHOPT_LIBRARY})

# A project that fetches Troupe runs troupe-unpack from where it was built.
add_dependencies(runtime_gltf_in troupe-unpack)
set(fetched_programs)
if(NOT TROUPE_COMMAND)
  set(fetched_programs ${PROJECT_BINARY_DIR}/bin)
endif()
set_source_files_properties(unpacker.cpp PROPERTIES COMPILE_DEFINITIONS "TROUPE_FETCHED_PROGRAMS=\"${fetched_programs}\"")
