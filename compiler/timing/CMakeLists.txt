include(${PROJECT_SOURCE_DIR}/cmake/antlr.cmake)
troupe_grammar(timing_grammar Timing)
troupe_library(PUBLIC compiler_xml PRIVATE timing_grammar)
