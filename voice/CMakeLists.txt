pkg_check_modules(espeak REQUIRED IMPORTED_TARGET espeak-ng)

# Flite has no CMake or pkg-config file.
set(flite_libraries)
foreach(name flite_cmu_us_awb flite_cmu_us_kal16 flite_cmu_us_rms flite_cmu_us_slt flite_usenglish flite_cmulex flite)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  list(APPEND flite_libraries ${${name}_LIBRARY})
endforeach()

# A project that fetches Troupe may well have a target named voice.
troupe_library(NAME voice_engines PUBLIC runtime_speech PRIVATE PkgConfig::espeak ${flite_libraries})
troupe_program(troupe-voice main.cpp voice_engines)
# An expression keeps generators with several configurations from adding a folder.
set_target_properties(troupe-voice PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
target_compile_definitions(troupe-voice PRIVATE TROUPE_ESPEAK_VERSION="${espeak_VERSION}")
