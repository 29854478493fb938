include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Stands for all that is installed.
add_library(packaging INTERFACE)

# The programs find each other and the standard library by relative paths, so `bin` and `share` are fixed.
set(programs troupe troupe-unpack troupe-voice)
if(TROUPE_PLAYER)
  list(APPEND programs troupe-player)
endif()
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS ${programs} DESTINATION bin)
install(DIRECTORY ../stdlib ../schemas ../samples DESTINATION share/troupe USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(FILES ../voice/fetch_voices.py DESTINATION share/troupe)
install(DIRECTORY ../docs DESTINATION share/doc/troupe)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md copyright DESTINATION share/doc/troupe)
# The manual's links lead to these as they do in the checkout.
foreach(folder stdlib schemas samples)
  file(CREATE_LINK ../../troupe/${folder} ${CMAKE_CURRENT_BINARY_DIR}/${folder} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${folder} DESTINATION share/doc/troupe)
endforeach()

# What is built into the programs asks that its notice go with them.
foreach(package libantlr4-runtime-dev libcli11-dev libeigen3-dev libfmt-dev libimgui-dev libprotozero-dev
                nlohmann-json3-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION share/doc/troupe/notices RENAME ${package} OPTIONAL)
endforeach()

function(troupe_describe format name destination)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${format}/${name})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${format})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/describe $<TARGET_FILE:troupe> ${format} ${output}
    DEPENDS troupe describe help.awk ${format}.awk closing.man
    VERBATIM)
  add_custom_target(troupe-${format} ALL DEPENDS ${output})
  add_dependencies(packaging troupe-${format})
  install(FILES ${output} DESTINATION ${destination})
endfunction()

troupe_describe(man troupe.1 share/man/man1)
troupe_describe(bash troupe share/bash-completion/completions)
troupe_describe(zsh _troupe share/zsh/site-functions)
troupe_describe(fish troupe.fish share/fish/vendor_completions.d)

# The installed library is one archive, of the public library and every folder that it needs.
set(parts libtroupe)
set(unread libtroupe)
while(unread)
  list(POP_FRONT unread part)
  get_target_property(needs ${part} LINK_LIBRARIES)
  foreach(need IN LISTS needs)
    if(TARGET ${need} AND NOT need IN_LIST parts)
      get_target_property(is_imported ${need} IMPORTED)
      if(NOT is_imported)
        list(APPEND parts ${need})
        list(APPEND unread ${need})
      endif()
    endif()
  endforeach()
endwhile()
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(troupe-archive STATIC ${parts})
set_target_properties(troupe-archive PROPERTIES OUTPUT_NAME troupe LINKER_LANGUAGE CXX)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Troupe)
configure_package_config_file(TroupeConfig.cmake.in TroupeConfig.cmake INSTALL_DESTINATION ${config_folder}
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(TroupeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS troupe-archive DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY ../libtroupe/include/troupe DESTINATION include)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TroupeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/TroupeConfigVersion.cmake
        DESTINATION ${config_folder})
install(FILES copyright DESTINATION share/doc/libtroupe-dev)

add_dependencies(packaging ${programs} troupe-archive)

# The sample is a project of its own. Building it here too keeps it under the warnings and the linter.
if(TROUPE_TESTS)
  troupe_program(hands ../samples/cpp/hands.cpp troupe::troupe)
  set_target_properties(hands PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()

include(deb.cmake)
