# The web player is built in a copy of this folder, so that its packages stay out of the source.
find_program(NPM npm)
if(NOT NPM)
  message(WARNING "npm was not found, so there will be no 'serve --web' and no .html output")
  return()
endif()

set(work ${CMAKE_CURRENT_BINARY_DIR}/package)
set(served ${PROJECT_BINARY_DIR}/share/troupe/web)
file(MAKE_DIRECTORY ${work} ${served})
file(GLOB sources CONFIGURE_DEPENDS src/*)

add_custom_command(
  OUTPUT ${work}/node_modules/.package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json .
  COMMAND ${NPM} ci --no-audit --no-fund --ignore-scripts --loglevel=error
  DEPENDS package.json package-lock.json
  WORKING_DIRECTORY ${work}
  VERBATIM)

add_custom_command(
  OUTPUT ${served}/troupe-stage.js
  COMMAND ${CMAKE_COMMAND} -E rm -rf src dist
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src src
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/tsconfig.json .
  COMMAND ${NPM} run --silent build
  COMMAND ${NPM} pack --silent --pack-destination ${served}
  COMMAND ${CMAKE_COMMAND} -E copy src/index.html dist/page.js dist/file.js dist/troupe-stage.js ${served}
  DEPENDS ${sources} tsconfig.json ${work}/node_modules/.package-lock.json
  WORKING_DIRECTORY ${work}
  VERBATIM)
add_custom_target(web ALL DEPENDS ${served}/troupe-stage.js)
add_dependencies(troupe web)

install(DIRECTORY ${served} DESTINATION share/troupe COMPONENT programs)
install(FILES ${work}/node_modules/three/LICENSE DESTINATION share/doc/troupe/notices RENAME three COMPONENT programs)

if(TROUPE_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS test/*.test.mjs)
  foreach(test IN LISTS tests)
    get_filename_component(name ${test} NAME_WE)
    add_test(NAME Web.${name} COMMAND node --test-reporter=spec ${test})
    # A page is drawn in software, and its sound keeps to the real clock.
    set_tests_properties(Web.${name} PROPERTIES ENVIRONMENT TROUPE_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600 RUN_SERIAL ON)
  endforeach()
endif()
