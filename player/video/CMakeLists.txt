pkg_check_modules(video_libraries REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil pangocairo fontconfig)
find_package(GIF REQUIRED)
find_library(YUV_LIBRARY yuv REQUIRED)
troupe_library(PUBLIC runtime_picture PRIVATE runtime_sound PkgConfig::video_libraries GIF::GIF ${YUV_LIBRARY})
