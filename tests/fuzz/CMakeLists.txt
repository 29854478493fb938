option(TROUPE_FUZZ "Link the fuzz targets with libFuzzer; see the fuzz preset" OFF)

# Always compiled, so that it cannot fall behind.
add_library(fuzz_reader OBJECT reader.cpp)
target_link_libraries(fuzz_reader PUBLIC test_staging)
if(TROUPE_FUZZ)
  add_executable(troupe-fuzz)
  target_link_libraries(troupe-fuzz PRIVATE fuzz_reader)
  target_link_options(troupe-fuzz PRIVATE -fsanitize=fuzzer)
endif()
