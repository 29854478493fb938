target_link_libraries(${test} PRIVATE test_staging)
# A program that links the library needs its compiler's flags, such as those of the sanitizers.
target_compile_definitions(${test} PRIVATE
  "TROUPE_BUILD_ENVIRONMENT=\"CXX='${CMAKE_CXX_COMPILER}' CXXFLAGS='${CMAKE_CXX_FLAGS}'\"")
