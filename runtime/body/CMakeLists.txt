troupe_library(PUBLIC runtime_base Eigen3::Eigen)
