fanpose_layer(body
  SOURCES
    angles.cpp body_hypothesis.cpp color_descriptor.cpp joint_offsets.cpp keypoint_layouts.cpp keypoint_spikes.cpp
    layout.cpp layout_fit.cpp point_names.cpp pose_2d.cpp skeleton.cpp trunk.cpp upright.cpp
  PUBLIC fanpose::base fanpose::geometry)
