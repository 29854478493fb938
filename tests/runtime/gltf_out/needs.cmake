find_package(nlohmann_json REQUIRED)
pkg_check_modules(gltf_out_test_pictures REQUIRED IMPORTED_TARGET libpng libwebp)
target_link_libraries(${test} PRIVATE test_staging player_export nlohmann_json::nlohmann_json
                                      PkgConfig::gltf_out_test_pictures)
