troupe_library(PUBLIC runtime_motion)
