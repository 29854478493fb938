function(troupe_warnings target)
  # Designated initialisers leave the other fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-missing-field-initializers)
  # GCC takes each file of a unity build for a header, and may find a precompiled header of no use.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage -Wno-error=invalid-pch>)
  if(TROUPE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# A target that only precompiles cmake/HEADER, for others to name in REUSE_FROM.
function(troupe_precompiled name header)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PUBLIC fmt::fmt Eigen3::Eigen ${ARGN})
  target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${header})
endfunction()

# Makes the calling folder one library, named after its path: runtime/body is runtime_body, unless NAME is given.
# Files ending in main.cpp are left for troupe_program.
function(troupe_library)
  cmake_parse_arguments(arg "" "NAME" "PUBLIC;PRIVATE" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${folder})
  if(arg_NAME)
    set(name ${arg_NAME})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} fmt::fmt Eigen3::Eigen)
  target_precompile_headers(${name} REUSE_FROM troupe_headers)
  troupe_warnings(${name})
endfunction()

function(troupe_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  troupe_warnings(${name})
endfunction()
