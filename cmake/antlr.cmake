include_guard()
find_program(ANTLR_TOOL antlr4 REQUIRED)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR_LIBRARY antlr4-runtime REQUIRED)

# Makes a library of the lexer and parser that ANTLR generates from NAME.g4 in the calling folder.
function(troupe_grammar target name)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(sources ${folder}/${name}Lexer.cpp ${folder}/${name}Parser.cpp)
  add_custom_command(
    OUTPUT ${sources} ${folder}/${name}Lexer.h ${folder}/${name}Parser.h
    COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -no-listener -encoding UTF-8 -Xexact-output-dir -o ${folder} ${name}.g4
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${name}.g4)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} SYSTEM PUBLIC ${folder} ${ANTLR_INCLUDE_DIR})
  target_link_libraries(${target} PUBLIC ${ANTLR_LIBRARY})
  # Debian's tool writes u8 literals that C++20 refuses.
  target_compile_options(${target} PRIVATE -fno-char8_t -w)
endfunction()
