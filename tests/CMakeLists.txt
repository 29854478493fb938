find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

add_subdirectory(bench)

# Tests are quicker to build with less optimisation, and hardly slower to run.
add_compile_options(-O1)
troupe_precompiled(test_headers precompiled_tests.h GTest::gmock)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC runtime_base GTest::gmock GTest::gtest_main ${RAPIDCHECK_LIBRARY})
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "TROUPE_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";TROUPE_PROGRAM_FOLDER=\"${PROJECT_BINARY_DIR}/bin\"")

add_library(test_staging STATIC staging/glb_file.cpp staging/puppets.cpp staging/societies.cpp staging/staging.cpp)
target_link_libraries(test_staging PUBLIC test_support compiler_driver runtime_json runtime_motion)
target_precompile_headers(test_staging REUSE_FROM test_headers)

add_subdirectory(docs)
add_subdirectory(fuzz)
add_subdirectory(interop)
add_subdirectory(python)

# tests/ mirrors the tree: each folder's tests are one program, linked to that folder's library.
# A folder's needs.cmake may add to ${test}.
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" library ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  set(test ${library}_test)
  add_executable(${test} ${sources})
  if(folder STREQUAL voice)
    set(library voice_engines)
  elseif(folder STREQUAL unpack)
    set(library runtime_formats)
  endif()
  target_link_libraries(${test} PRIVATE ${library} test_support Eigen3::Eigen)
  target_precompile_headers(${test} REUSE_FROM test_headers)
  set_target_properties(${test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/needs.cmake OPTIONAL)
  gtest_discover_tests(${test} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endforeach()
