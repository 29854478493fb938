find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
pkg_check_modules(picture_libraries REQUIRED IMPORTED_TARGET libpng libturbojpeg libwebp)
troupe_library(PUBLIC runtime_avatar PRIVATE OpenGL::OpenGL OpenGL::EGL PkgConfig::picture_libraries)
target_compile_definitions(player_render PRIVATE GL_GLEXT_PROTOTYPES EGL_NO_X11)
