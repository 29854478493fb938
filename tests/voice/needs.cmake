target_link_libraries(${test} PRIVATE runtime_sound)
add_dependencies(${test} troupe-voice)
