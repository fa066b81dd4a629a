fanpose_layer(calibration
  SOURCES
    bundle_adjustment.cpp detections_by_view.cpp fault_hypotheses.cpp offset_cost.cpp rig_refinement.cpp
    rig_residuals.cpp rig_validation.cpp systematic_error.cpp time_offsets.cpp unexplained_faults.cpp
  PUBLIC fanpose::association
  PRIVATE fanpose::parallel)

# Loaded on demand; see bundle_adjustment.cpp.
add_library(fanpose_ceres MODULE ceres_module.cpp)
target_include_directories(fanpose_ceres PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fanpose_ceres PRIVATE Ceres::ceres)
