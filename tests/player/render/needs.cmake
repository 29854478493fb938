target_link_libraries(${test} PRIVATE runtime_gltf_in)
