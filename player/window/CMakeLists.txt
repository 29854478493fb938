pkg_check_modules(window_libraries REQUIRED IMPORTED_TARGET sdl2 imgui)
troupe_library(PUBLIC player_preview PRIVATE player_film player_video PkgConfig::window_libraries)
set_target_properties(player_window PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # SDL defines _REENTRANT.
