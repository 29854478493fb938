find_package(nlohmann_json REQUIRED)
pkg_check_modules(gltf_out_pictures REQUIRED IMPORTED_TARGET libpng libwebp)
troupe_library(PUBLIC runtime_avatar PRIVATE nlohmann_json::nlohmann_json PkgConfig::gltf_out_pictures)
