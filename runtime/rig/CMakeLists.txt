troupe_library(PUBLIC runtime_body)
