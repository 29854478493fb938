pkg_check_modules(gltf_out_test_pictures REQUIRED IMPORTED_TARGET libpng libwebp)
target_link_libraries(${test} PRIVATE test_staging runtime_gltf_in
                                      PkgConfig::gltf_out_test_pictures)
