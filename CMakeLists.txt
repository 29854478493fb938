cmake_minimum_required(VERSION 3.25)
project(Troupe VERSION 0.1.0 LANGUAGES CXX)

# Within another project, only the library, troupe-voice and troupe-unpack are built.
include(CMakeDependentOption)
option(TROUPE_COMMAND "Build troupe, and the rules that install it" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(TROUPE_PLAYER "Build troupe-player, which draws pictures and video" ON TROUPE_COMMAND OFF)
cmake_dependent_option(TROUPE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} TROUPE_COMMAND OFF)
option(TROUPE_WERROR "Treat warnings in Troupe's own source as errors" ${PROJECT_IS_TOP_LEVEL})

include(cmake/toolchain.cmake)
include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
troupe_precompiled(troupe_headers precompiled.h)

# A folder includes only folders listed before it.
set(folders
    runtime/base runtime/json runtime/picture runtime/body runtime/rig runtime/mesh runtime/figure runtime/avatar
    runtime/reading runtime/speech runtime/social runtime/program
    runtime/scenery runtime/motion runtime/camera runtime/schedule runtime/stage
    runtime/fba runtime/gltf_in runtime/gltf_out runtime/formats runtime/sound
    compiler/source compiler/xml compiler/timing compiler/gesture compiler/draft compiler/designs compiler/aml compiler/bml
    compiler/siml compiler/sedml compiler/optimiser compiler/rule_text compiler/roles compiler/demeanour
    compiler/scene compiler/screenplay compiler/driver compiler/editor
    voice unpack libtroupe player/export player/simulation player/web player/serve player/assistant player/preview)
if(TROUPE_PLAYER)
  list(APPEND folders player/video player/render player/film player/window)
endif()
list(APPEND folders cli python packaging)
if(NOT TROUPE_COMMAND)
  list(FILTER folders EXCLUDE REGEX "^(runtime/gltf_out|compiler/editor|player/.*|cli|python|packaging)$")
endif()

# A build is laid out as an installation is: the programs in bin, and this beside it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/stdlib ${PROJECT_BINARY_DIR}/share/troupe/stdlib SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/voice/fetch_voices.py ${PROJECT_BINARY_DIR}/share/troupe/fetch_voices.py SYMBOLIC)

if(TROUPE_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

if(TROUPE_COMMAND)
  add_subdirectory(web)
endif()

if(TROUPE_TESTS)
  add_subdirectory(tests)
endif()
