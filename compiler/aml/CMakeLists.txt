troupe_library(PUBLIC compiler_draft)
