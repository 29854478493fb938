option(TROUPE_FUZZ "Link the fuzz targets with libFuzzer; see the fuzz preset" OFF)

# The sources are always compiled, so that they cannot fall behind.
function(troupe_fuzzer name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(${name}-objects OBJECT ${arg_SOURCES})
  target_link_libraries(${name}-objects PUBLIC ${arg_LIBRARIES} test_support)
  if(TROUPE_FUZZ)
    add_executable(${name})
    target_link_libraries(${name} PRIVATE ${name}-objects)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

troupe_fuzzer(troupe-fuzz SOURCES held_files.cpp leaves.cpp mutation.cpp reader.cpp
              LIBRARIES compiler_driver compiler_siml runtime_formats runtime_gltf_in runtime_sound runtime_stage
                        player_export player_simulation)
troupe_fuzzer(troupe-fuzz-editor SOURCES editor/session.cpp held_files.cpp LIBRARIES compiler_editor)
troupe_fuzzer(troupe-fuzz-remote SOURCES remote/server.cpp held_files.cpp LIBRARIES player_serve)
troupe_fuzzer(troupe-fuzz-live SOURCES live/client.cpp held_files.cpp LIBRARIES player_assistant)
