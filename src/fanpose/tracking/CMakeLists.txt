fanpose_layer(tracking
  SOURCES
    crop_estimator.cpp image_observations.cpp keypoint_observations.cpp people_policy.cpp subject_policy.cpp
    subject_selection.cpp track.cpp tracker.cpp unassigned_poses.cpp
  PUBLIC fanpose::association fanpose::detection fanpose::estimation)
