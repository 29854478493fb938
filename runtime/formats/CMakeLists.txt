find_package(nlohmann_json REQUIRED)
troupe_library(PUBLIC runtime_body runtime_speech PRIVATE nlohmann_json::nlohmann_json)
