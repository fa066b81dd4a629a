#include "fanpose/pipeline/export.h"

#include <cctype>

#include <Eigen/Geometry>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/body/upright.h"
#include "fanpose/geometry/rotation.h"
#include "fanpose/io/mocap/export_format.h"
#include "fanpose/pipeline/stored_results.h"

namespace fanpose {
namespace {

/// Returns the name that Pose2Sim's OpenSim models give the marker of `joint`: r_big_toe is RBigToe.
std::string to_marker_name(const std::string& joint) {
  static const std::map<std::string, std::string> names = {
      {"pelvis", "Hip"}, {"thorax", "Neck"}, {"head_top", "Head"}};
  if (names.contains(joint)) return names.at(joint);
  std::string name;
  for (const std::string_view word : split_words(joint, "_"))
    name += static_cast<char>(std::toupper(word[0])) + std::string(word.substr(1));
  return name;
}

Vector3d estimate_up_direction(const std::map<int, PointSequence>& people, const StoredResults& results) {
  Vector3d spines = Vector3d::Zero();
  for (const auto& [id, sequence] : people) {
    for (const Pose& pose : sequence.samples)
      spines +=
          fit_body_hypothesis(pose, results.run.skeleton).value_or(BodyHypothesis{.up = Vector3d::Zero()}).up;
  }
  if (const std::optional<Vector3d> up = find_up(spines, results.run.cameras)) return *up;
  throw InputError(
      results.folder.path(),
      "the people do not stand the way the cameras do, so which way is up is in doubt; name it with --up");
}

/// With Z up, (x, y, z) becomes (y, z, x), as in Pose2Sim.
Matrix3d compute_y_up_rotation(const Vector3d& up) {
  int axis = 0;
  up.cwiseAbs().maxCoeff(&axis);
  Matrix3d exchange;
  const Vector3d y = std::copysign(1.0, up[axis]) * Vector3d::Unit(axis);
  const Vector3d x = Vector3d::Unit((axis + 2) % 3);
  exchange << x.transpose(), y.transpose(), x.cross(y).transpose();
  return exchange * compute_shortest_rotation(up, y).toRotationMatrix();
}

}  // namespace

ExportSummary export_results(const ExportRequest& request) {
  const ExportFormat& format = get_export_format(request.output);
  const std::vector<ResultDirectory> directories = ResultDirectory::find_all(request.results);
  if (directories.size() > 1)
    throw InputError(request.results, fmt::format("is a batch; name one recording's results, such as {}",
                                                  directories[0].path().string()));
  const StoredResults results(directories[0]);
  std::map<int, PointSequence> people =
      results.read_sequences(results.fps(request.fps, "a motion file"), request.min_confidence);
  std::erase_if(people,
                [&](const auto& entry) { return entry.first != request.person.value_or(entry.first); });
  if (people.empty())
    throw InputError(request.results,
                     request.person ? fmt::format("has no person {}", *request.person) : "has no poses");

  ExportSummary summary{.marks_inferred_points = format.marks_inferred_points};
  if (format.is_y_up) summary.up = request.up ? *request.up : estimate_up_direction(people, results);
  const Matrix3d rotation = summary.up ? compute_y_up_rotation(*summary.up) : Matrix3d::Identity();
  std::vector<PointSequence> sequences;
  for (auto& [id, sequence] : people) {
    std::ranges::transform(sequence.names, sequence.names.begin(), to_marker_name);
    for (size_t sample = 0; sample < sequence.samples.size(); ++sample) {
      for (size_t joint = 0; joint < sequence.names.size(); ++joint) {
        std::optional<Vector3d>& point = sequence.samples[sample][joint];
        if (!point) continue;
        point = rotation * *point;
        ++summary.point_count;
        summary.inferred_count += sequence.is_inferred(sample, joint) ? 1 : 0;
      }
    }
    sequences.push_back(std::move(sequence));
    summary.files.push_back(request.output.parent_path() / fmt::format("{}_{}{}",
                                                                       request.output.stem().string(), id,
                                                                       request.output.extension().string()));
  }
  if (people.size() == 1 || format.holds_several_people) summary.files = {request.output};
  for (const fs::path& file : summary.files) check_output_file(file, request.force);
  for (size_t index = 0; index < summary.files.size(); ++index) {
    const fs::path& file = summary.files[index];
    replace_file(file, format.serialize({std::span(sequences).subspan(
                                             index, format.holds_several_people ? sequences.size() : 1),
                                         results.run.skeleton, file.filename()}));
  }
  return summary;
}

}  // namespace fanpose
