target_link_libraries(${test} PRIVATE PkgConfig::picture_libraries)
