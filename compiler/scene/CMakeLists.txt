troupe_library(PUBLIC compiler_aml compiler_designs compiler_roles compiler_demeanour runtime_stage
               PRIVATE compiler_bml compiler_sedml runtime_camera runtime_formats runtime_scenery)
