fanpose_layer(association
  SOURCES
    assignment.cpp detection_matching.cpp duplicate_people.cpp identities.cpp pose_matching.cpp pose_rays.cpp
    subject.cpp tracklets.cpp
  PUBLIC fanpose::scene fanpose::timing)
