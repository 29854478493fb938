target_link_libraries(${test} PRIVATE compiler_driver runtime_motion)
