target_link_libraries(${test} PRIVATE test_staging runtime_gltf_in)
