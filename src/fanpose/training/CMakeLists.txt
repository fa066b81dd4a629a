fanpose_layer(training
  SOURCES augmentation.cpp example.cpp forest_training.cpp priors.cpp weight_learning.cpp
  PUBLIC fanpose::detection fanpose::estimation fanpose::evaluation
  PRIVATE opencv::imgproc)
