# What scripts/interop compares Blender's imports with.
troupe_program(interop_reference reference.cpp runtime_formats runtime_motion runtime_figure)
set_target_properties(interop_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
