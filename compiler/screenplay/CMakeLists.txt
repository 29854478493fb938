include(${PROJECT_SOURCE_DIR}/cmake/antlr.cmake)
troupe_grammar(sentence_grammar Sentence)
troupe_library(PUBLIC compiler_draft PRIVATE compiler_designs runtime_scenery sentence_grammar)
