find_package(nlohmann_json REQUIRED)
troupe_library(PUBLIC runtime_base PRIVATE nlohmann_json::nlohmann_json)
