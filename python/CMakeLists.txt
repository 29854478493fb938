find_package(nlohmann_json REQUIRED)
troupe_program(troupe-worker worker/main.cpp troupe::troupe nlohmann_json::nlohmann_json)

# Stands for all that the package runs.
add_custom_target(troupe-python DEPENDS troupe troupe-worker $<TARGET_NAME_IF_EXISTS:troupe-player>)

# The build holds the package as a wheel does, with Troupe's own folders under `home`.
set(package ${CMAKE_CURRENT_BINARY_DIR}/troupe)
file(MAKE_DIRECTORY ${package}/home)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/troupe troupe/*.py troupe/py.typed)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/troupe/${module} ${package}/${module} SYMBOLIC)
endforeach()
foreach(folder bin share)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/${folder} ${package}/home/${folder} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS troupe-worker DESTINATION bin COMPONENT python)
  install(PROGRAMS launcher.py DESTINATION ${SKBUILD_SCRIPTS_DIR} RENAME troupe COMPONENT python)
endif()
