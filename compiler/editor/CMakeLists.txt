find_package(nlohmann_json REQUIRED)
troupe_library(PUBLIC compiler_driver PRIVATE compiler_bml compiler_scene nlohmann_json::nlohmann_json)

# Hover shows the documentation in the schemas that compiler/xml builds in.
target_include_directories(compiler_editor SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/compiler/xml)
