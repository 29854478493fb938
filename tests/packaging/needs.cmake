target_link_libraries(${test} PRIVATE test_staging)
# A program that links the library needs its compiler's flags, such as those of the sanitizers.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/tests/compiler.sh
     CONTENT "export CXX='${CMAKE_CXX_COMPILER}' CXXFLAGS='${CMAKE_CXX_FLAGS}'\n")
