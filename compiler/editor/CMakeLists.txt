troupe_library(PUBLIC compiler_driver PRIVATE compiler_bml compiler_scene runtime_json)

# Hover shows the documentation in the schemas that compiler/xml builds in.
target_include_directories(compiler_editor SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/compiler/xml)
