add_executable(fuzz readers.cpp)
target_link_libraries(fuzz PRIVATE
  fanpose::io_calibration fanpose::io_humaneva fanpose::io_keypoints fanpose::io_mocap fanpose::io_models
  fanpose::io_results fanpose::mrf)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
