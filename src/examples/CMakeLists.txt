add_executable(stereo stereo.cpp)
target_link_libraries(stereo PRIVATE fanpose::mrf fanpose::plot fmt::fmt opencv::core opencv::imgcodecs opencv::imgproc)
