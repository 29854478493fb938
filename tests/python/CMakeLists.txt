# One test for each file. They use the package as the build lays it out.
file(GLOB files CONFIGURE_DEPENDS *_test.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME Python.${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/python -m pytest -q -p no:cacheprovider -W error ${file})
  set_tests_properties(Python.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT TROUPE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
