# One test for each page of the manual. Python is sought as they run, since the build does not need it.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME Manual.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND python3 -B tests/docs/check_page.py ${PROJECT_BINARY_DIR}/bin ${page})
  # An example that links the library needs its compiler's flags, such as those of the sanitizers.
  set_tests_properties(Manual.${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endforeach()

add_test(NAME Manual.ABadPageFails
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/bad_page_test.py ${PROJECT_BINARY_DIR}/bin)
