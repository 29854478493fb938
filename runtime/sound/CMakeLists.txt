pkg_check_modules(sound_libraries REQUIRED IMPORTED_TARGET libebur128 libmpg123 ogg sndfile soxr)
troupe_library(PUBLIC runtime_speech PRIVATE PkgConfig::sound_libraries)
