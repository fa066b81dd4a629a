fanpose_layer(geometry
  SOURCES camera.cpp lens.cpp point_quadric.cpp triangulation.cpp
  PUBLIC Eigen3::Eigen)
