troupe_library(PUBLIC runtime_base)
