#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

struct Calibration {
  std::string format;
  std::vector<Camera> cameras;
  std::optional<double> millimetres_per_unit;  ///< nothing where the format does not say
  bool has_arbitrary_scale = false;            ///< its unit need not be any that has a name
  bool crops_about_centre = false;  ///< its sizes are the sensors', of which a video may show the middle
  std::vector<std::string> unused_cameras;  ///< listed, but without a pose or switched off
  fs::path source;                          ///< the file, or the folder of several
};

// Each reader converts to the convention of Camera, and throws InputError on any fault.

/// HumanEva's file for one camera, which takes the file's name. It does not give the image's size.
Camera read_cal(const fs::path& file);
std::string format_cal(const Camera& camera);

/// The TOML of Pose2Sim, Anipose, FreeMoCap and Caliscope: a table for each camera.
Calibration read_toml_rig(const fs::path& file);
std::string format_toml_rig(std::span<const Camera> cameras);

/// OpenCV's YAML and XML: a file for each camera, a stereo pair, or EasyMocap's intri.yml and extri.yml.
Calibration read_opencv_rig(std::span<const fs::path> files);

/// The JSON of CMU Panoptic, or of VoxelPose for Shelf and Campus.
Calibration read_json_rig(const fs::path& file);

Calibration read_qualisys_rig(const fs::path& file);
Calibration read_vicon_rig(const fs::path& file);

/// A text model. A camera takes the name of its image's folder, or else of its image.
Calibration read_colmap_rig(const fs::path& cameras_file, const fs::path& images_file);

}  // namespace fanpose
