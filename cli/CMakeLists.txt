find_package(CLI11 REQUIRED)
troupe_library(PUBLIC compiler_driver player_export player_simulation player_preview PRIVATE player_serve player_assistant compiler_editor runtime_formats runtime_stage CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS "TROUPE_VERSION=\"${PROJECT_VERSION}\"")

troupe_program(troupe main.cpp cli)
if(TROUPE_PLAYER)
  add_subdirectory(player)
endif()

# The programs look for the standard library at ../share/troupe/stdlib.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/stdlib ${PROJECT_BINARY_DIR}/share/troupe/stdlib SYMBOLIC)
