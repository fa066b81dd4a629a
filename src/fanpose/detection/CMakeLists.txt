fanpose_layer(detection
  SOURCES
    candidates.cpp color_sampling.cpp crop.cpp forest_detector.cpp network.cpp part_maps.cpp part_network.cpp
    person_detector.cpp search_windows.cpp single_view_tracker.cpp staged_search.cpp
  PUBLIC fanpose::forest fanpose::parallel fanpose::scene opencv::core
  PRIVATE opencv::imgproc openvino::runtime)
