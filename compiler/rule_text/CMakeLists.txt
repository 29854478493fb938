include(${PROJECT_SOURCE_DIR}/cmake/antlr.cmake)
troupe_library(PUBLIC compiler_draft PRIVATE ${ANTLR_LIBRARY})
target_include_directories(compiler_rule_text SYSTEM PRIVATE ${ANTLR_INCLUDE_DIR})
