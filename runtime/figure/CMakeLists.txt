troupe_library(PUBLIC runtime_mesh)
