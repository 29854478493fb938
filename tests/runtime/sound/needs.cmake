add_dependencies(${test} troupe-voice)
target_link_libraries(${test} PRIVATE runtime_formats)
