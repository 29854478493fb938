find_package(CLI11 REQUIRED)
troupe_library(PUBLIC compiler_driver player_export player_simulation player_preview PRIVATE player_serve player_assistant compiler_editor runtime_formats runtime_stage CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS "TROUPE_VERSION=\"${PROJECT_VERSION}\"")

troupe_program(troupe main.cpp cli)
if(TROUPE_PLAYER)
  add_subdirectory(player)
endif()
