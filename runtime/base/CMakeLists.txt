pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
troupe_library(PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::icu PkgConfig::xxhash)
