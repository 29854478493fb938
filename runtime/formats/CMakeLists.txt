find_package(nlohmann_json REQUIRED)
troupe_library(PUBLIC runtime_program PRIVATE nlohmann_json::nlohmann_json)
