find_package(XercesC REQUIRED)
troupe_library(PUBLIC compiler_source PRIVATE XercesC::XercesC)

# The schemas are built in, so that validation opens no file.
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.xsd)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schemas})
set(entries "")
foreach(schema IN LISTS schemas)
  file(READ ${schema} text)
  cmake_path(GET schema FILENAME name)
  string(APPEND entries "{\"${name}\", R\"xsd(${text})xsd\"},\n")
endforeach()
file(CONFIGURE OUTPUT schema_texts.inc CONTENT "@entries@" @ONLY)
target_include_directories(compiler_xml SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
