fanpose_layer(scene
  SOURCES joint_rays.cpp person.cpp point_sequence.cpp region.cpp retargeting.cpp
  PUBLIC fanpose::body)
