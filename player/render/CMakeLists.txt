find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
troupe_library(PUBLIC runtime_figure PRIVATE OpenGL::OpenGL OpenGL::EGL)
target_compile_definitions(player_render PRIVATE GL_GLEXT_PROTOTYPES EGL_NO_X11)
