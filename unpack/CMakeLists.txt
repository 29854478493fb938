pkg_check_modules(unpack_libraries REQUIRED IMPORTED_TARGET assimp draco)

# A project that fetches Troupe may well have a target named unpack.
troupe_library(NAME model_unpacking PUBLIC runtime_base PRIVATE runtime_json PkgConfig::unpack_libraries)
troupe_program(troupe-unpack main.cpp model_unpacking)
# An expression keeps generators with several configurations from adding a folder.
set_target_properties(troupe-unpack PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
