include(${PROJECT_SOURCE_DIR}/cmake/antlr.cmake)
troupe_grammar(demeanour_grammar Demeanour)
troupe_library(PUBLIC compiler_rule_text PRIVATE demeanour_grammar)
