find_package(nlohmann_json REQUIRED)
troupe_library(PUBLIC runtime_base nlohmann_json::nlohmann_json)
