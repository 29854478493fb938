include(${PROJECT_SOURCE_DIR}/cmake/antlr.cmake)
troupe_grammar(roles_grammar Roles)
troupe_library(PUBLIC compiler_aml compiler_rule_text PRIVATE compiler_optimiser runtime_motion roles_grammar)
