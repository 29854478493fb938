pkg_check_modules(espeak REQUIRED IMPORTED_TARGET espeak-ng)
pkg_check_modules(icu_text REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

# Flite has no CMake or pkg-config file.
set(flite_libraries)
foreach(name flite_cmu_us_awb flite_cmu_us_kal16 flite_cmu_us_rms flite_cmu_us_slt flite_usenglish flite_cmulex flite)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  list(APPEND flite_libraries ${${name}_LIBRARY})
endforeach()

# A project that fetches Troupe may well have a target named voice.
troupe_library(NAME voice_engines PUBLIC runtime_speech
               PRIVATE runtime_json PkgConfig::espeak PkgConfig::icu_text ${flite_libraries} ${CMAKE_DL_LIBS})
target_include_directories(voice_engines SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
troupe_program(troupe-voice main.cpp voice_engines)
# An expression keeps generators with several configurations from adding a folder.
set_target_properties(troupe-voice PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
target_compile_definitions(troupe-voice PRIVATE TROUPE_ESPEAK_VERSION="${espeak_VERSION}")
