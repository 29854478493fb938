pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
troupe_library(PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::xxhash)
