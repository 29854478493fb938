find_package(nlohmann_json REQUIRED)
troupe_library(PUBLIC compiler_draft PRIVATE compiler_aml compiler_bml compiler_scene compiler_optimiser runtime_formats runtime_motion
               nlohmann_json::nlohmann_json)
