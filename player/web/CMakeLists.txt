find_package(Boost 1.74 REQUIRED CONFIG)
troupe_library(PUBLIC runtime_base PRIVATE Boost::headers Threads::Threads)
