troupe_library(PUBLIC player_serve)

# The guide is built in, so that it is always the one for this build.
set(guide ${PROJECT_SOURCE_DIR}/docs/agents.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guide})
file(READ ${guide} text)
file(CONFIGURE OUTPUT guide.inc CONTENT "R\"guide(@text@)guide\"" @ONLY)
target_include_directories(player_assistant SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
