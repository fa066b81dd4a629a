fanpose_layer(estimation
  SOURCES
    epipolar_terms.cpp person_estimator.cpp pose_mrf.cpp pose_triangulation.cpp support.cpp temporal_terms.cpp
    triplet_terms.cpp view_terms.cpp
  PUBLIC fanpose::mrf fanpose::scene)
