set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# A project that fetches Troupe may have no build type, and unoptimised Eigen is too slow to use.
add_compile_options($<$<CONFIG:>:-O2>)

# Fused multiply-adds would make poses differ between processors.
add_compile_options(-ffp-contract=off)
add_link_options(-Wl,--as-needed)

# Most of a unit's time goes to Eigen's and the standard library's templates, which files compiled together
# share. Ten files take little longer than one, so an edit stays quick.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
endif()

find_program(TROUPE_CCACHE ccache)
if(TROUPE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache works with precompiled headers only under these settings.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${TROUPE_CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold TROUPE_HAS_MOLD)
if(TROUPE_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
