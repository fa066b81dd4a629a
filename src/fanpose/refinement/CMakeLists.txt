fanpose_layer(refinement
  SOURCES
    exemplar_poses.cpp finalization.cpp frame_rate_estimator.cpp joint_track.cpp position_variance.cpp root_observations.cpp root_path.cpp
    shared_detections.cpp subject_body_model.cpp temporal_refinement.cpp track_fit.cpp track_index.cpp
    trajectory_smoother.cpp uncertainty.cpp view_reliability.cpp
  PUBLIC fanpose::association fanpose::detection fanpose::estimation)
