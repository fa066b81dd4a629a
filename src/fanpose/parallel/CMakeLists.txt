fanpose_layer(parallel
  SOURCES parallel.cpp
  PRIVATE opencv::core TBB::tbb)
