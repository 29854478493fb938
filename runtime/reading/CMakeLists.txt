pkg_check_modules(icu_i18n REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
troupe_library(PUBLIC runtime_base PRIVATE PkgConfig::icu_i18n PkgConfig::md4c)
