troupe_library(PUBLIC compiler_draft compiler_scene PRIVATE compiler_aml compiler_bml compiler_screenplay compiler_sedml compiler_optimiser runtime_formats runtime_motion
               runtime_json)
