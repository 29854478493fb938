find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_library(YUV_LIBRARY yuv REQUIRED)
troupe_library(PUBLIC runtime_avatar runtime_scenery runtime_camera
               PRIVATE player_video OpenGL::OpenGL OpenGL::EGL ${YUV_LIBRARY})
target_compile_definitions(player_render PRIVATE GL_GLEXT_PROTOTYPES EGL_NO_X11)
# The functions of wide.h are always inlined, so no vector is passed in a call.
target_compile_options(player_render PUBLIC -Wno-psabi)
