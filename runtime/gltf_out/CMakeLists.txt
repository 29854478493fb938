find_package(nlohmann_json REQUIRED)
troupe_library(PUBLIC runtime_avatar PRIVATE nlohmann_json::nlohmann_json)
