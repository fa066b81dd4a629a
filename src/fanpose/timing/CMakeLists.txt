fanpose_layer(timing
  SOURCES timeline.cpp
  PUBLIC fanpose::base)
