pkg_check_modules(picture_libraries REQUIRED IMPORTED_TARGET GLOBAL lcms2 libexif libpng libturbojpeg libwebp zlib)
troupe_library(PUBLIC runtime_base PRIVATE PkgConfig::picture_libraries)
