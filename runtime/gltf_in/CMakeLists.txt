find_package(nlohmann_json REQUIRED)
find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)
troupe_library(PUBLIC runtime_avatar PRIVATE nlohmann_json::nlohmann_json ${MESHOPT_LIBRARY})
