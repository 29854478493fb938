# Two Debian packages: troupe and libtroupe-dev.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The Troupe maintainers" CACHE STRING "The packages' Maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler and runtime for virtual actors")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME troupe)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
    "Troupe checks scripts of what actors say and do, settles their timing, and\nperforms them as video with sound, or as MPEG-4, BVH or glTF motion.")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see. Flite's voices are linked libraries.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS espeak-ng-data)
# For troupe voices install.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "ca-certificates, poppler-utils, python3-pip")
if(TROUPE_PLAYER)
  string(APPEND CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS ", fonts-dejavu-core, libegl-mesa0, libgl1-mesa-dri")
  string(APPEND CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS ", fonts-liberation, fonts-noto-core, fonts-wqy-microhei")
endif()
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS "bash-completion, python3")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtroupe-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "The header, static library and CMake package with which a C++ program\ncompiles scripts, reads poses and encodes MPEG-4 FBA.")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "troupe (= ${PROJECT_VERSION})"
       libantlr4-runtime-dev libebur128-dev libexif-dev libfmt-dev libicu-dev liblcms2-dev libmd4c-dev
       libmeshoptimizer-dev libmpg123-dev libogg-dev libpng-dev libsndfile1-dev libsoxr-dev libturbojpeg0-dev libwebp-dev
       libxerces-c-dev libxxhash-dev zlib1g-dev)

include(CPack)
