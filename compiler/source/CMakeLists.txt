troupe_library(PUBLIC runtime_base PRIVATE runtime_json)

# The explanations are built in, so that they always match the catalogue.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS explanations.txt)
file(READ explanations.txt text)
file(CONFIGURE OUTPUT explanations.inc CONTENT "R\"explained(@text@)explained\"\n" @ONLY)
set_source_files_properties(explanations.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
