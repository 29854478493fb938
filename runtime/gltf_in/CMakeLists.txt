find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)
troupe_library(PUBLIC runtime_avatar PRIVATE runtime_json ${MESHOPT_LIBRARY})
