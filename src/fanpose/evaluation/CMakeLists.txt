fanpose_layer(evaluation
  SOURCES alignment.cpp errors.cpp matching.cpp protocols.cpp scores.cpp
  PUBLIC fanpose::association)
