pkg_check_modules(video_libraries REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil)
find_library(STB_LIBRARY stb REQUIRED)
find_library(YUV_LIBRARY yuv REQUIRED)
find_file(TROUPE_LABEL_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

troupe_library(PUBLIC runtime_picture PRIVATE runtime_sound PkgConfig::video_libraries ${STB_LIBRARY} ${YUV_LIBRARY})
set_source_files_properties(lettering.cpp PROPERTIES COMPILE_DEFINITIONS "TROUPE_LABEL_FONT=\"${TROUPE_LABEL_FONT}\"")
