#include "fanpose/pipeline/fit_layout.h"

#include "fanpose/base/error.h"
#include "fanpose/body/layout_fit.h"
#include "fanpose/io/mocap/motion_files.h"
#include "fanpose/io/models/layout_yaml.h"
#include "fanpose/io/models/skeleton_yaml.h"
#include "fanpose/io/recording/recording_files.h"
#include "fanpose/scene/retargeting.h"

namespace fanpose {
namespace {

/// The only .asf beside a motion, or else the one whose name the motion's starts with, as 07.asf for
/// 07_05.amc.
fs::path asf_of(const fs::path& motion) {
  std::vector<fs::path> skeletons;
  for (const fs::directory_entry& entry : list_folder(fs::absolute(motion).parent_path())) {
    if (extension_of(entry.path()) == ".asf") skeletons.push_back(entry.path());
  }
  if (skeletons.size() > 1) {
    std::erase_if(skeletons, [&](const fs::path& file) {
      return !(motion.stem().string() + "_").starts_with(file.stem().string() + "_");
    });
  }
  if (skeletons.size() != 1)
    throw InputError(motion, "needs its .asf beside it, named as 07.asf is for 07_05.amc");
  return skeletons.front();
}

std::vector<Pose> read_motion(const fs::path& file, const Skeleton& skeleton) {
  const PointSequence clip = extension_of(file) == ".amc" ? read_amc(file, asf_of(file)) : read_bvh(file);
  if (clip.samples.empty()) throw InputError(file, "has no frames");
  try {
    return retarget_motion(clip, skeleton);
  } catch (const InputError& error) {
    throw InputError(file, error.what());
  }
}

}  // namespace

size_t fit_layout_to_motions(std::span<const fs::path> motions, const fs::path& skeleton_file,
                             const fs::path& output) {
  check_output_file(output, true, {&skeleton_file, 1});
  const Skeleton skeleton = read_skeleton(skeleton_file);
  std::vector<std::vector<Pose>> clips;
  for (const fs::path& path : motions) {
    const size_t before = clips.size();
    for (const fs::path& file : fs::is_directory(path) ? list_files_recursively(path) : std::vector{path}) {
      if (std::ranges::contains(std::array{".amc", ".asf", ".bvh"}, extension_of(file)))
        check_output_file(output, true, {&file, 1});
      if (extension_of(file) == ".amc" || extension_of(file) == ".bvh")
        clips.push_back(read_motion(file, skeleton));
    }
    if (clips.size() == before)
      throw InputError(path, "is not a .bvh or .amc file, or a folder that holds some");
  }
  replace_file(output, format_layout(fit_layout(clips, skeleton)));
  return clips.size();
}

}  // namespace fanpose
