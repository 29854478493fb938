# One row of scripts/bench.
troupe_program(bench_posing posing.cpp compiler_driver runtime_motion)
set_target_properties(bench_posing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
