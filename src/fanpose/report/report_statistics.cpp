#include "fanpose/report/report_statistics.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "fanpose/body/angles.h"
#include "fanpose/body/trunk.h"
#include "fanpose/evaluation/matching.h"

namespace fanpose {

PersonDiagnostics PersonDiagnostics::of(const PersonResult& person, std::span<const Camera> cameras) {
  PersonDiagnostics diagnostics{person.id,     person.pose_mm,        person.status,
                                person.solver, person.uncertainty_mm, person.confidence};
  diagnostics.uncertainty_mm.resize(person.pose_mm.size());
  diagnostics.confidence.resize(person.pose_mm.size());
  diagnostics.parts.reserve(cameras.size() * person.pose_mm.size());
  for (size_t view = 0; view < cameras.size(); ++view) {
    for (size_t joint = 0; joint < person.pose_mm.size(); ++joint) {
      const PartObservation& part = person.views[view].parts[joint];
      const Candidate* choice = part.get_selected();
      const Candidate* own = part.get_primary();
      diagnostics.parts.push_back(
          {static_cast<float>(person.compute_reprojection_px(cameras, view, joint).value_or(NAN)),
           choice != nullptr, choice != nullptr && choice->is_mirrored, choice != own});
    }
  }
  return diagnostics;
}

void Tally::add(const PersonDiagnostics::Part& part) {
  if (!std::isnan(part.reprojection_px)) reprojection_px.add(part.reprojection_px);
  chosen.add(part.is_chosen ? 100 : 0);
  swapped.add(part.is_swapped ? 100 : 0);
  overruled.add(part.is_overruled ? 100 : 0);
}

ReportStatistics::ReportStatistics(const RunRecord& record, std::span<const PointSequence> true_people)
    : run(record),
      truth(true_people),
      hinges(hinges_of(run.skeleton)),
      joints(run.skeleton.size()),
      cameras(run.cameras.size()),
      angles_csv("frame,person") {
  for (const int hinge : hinges) angles_csv += fmt::format(",{}_deg", run.skeleton.joints[hinge].name);
  angles_csv += '\n';
}

std::vector<std::string> ReportStatistics::column_names() const {
  std::vector<std::string> names;
  for (const Joint& joint : run.skeleton.joints)
    names.insert(names.end(), {joint.name + "_x", joint.name + "_y", joint.name + "_z"});
  for (const int hinge : hinges) names.push_back(run.skeleton.joints[hinge].name + "_deg");
  names.insert(names.end(), {"reprojection", "error", "swapped", "inferred", "gap", "match", "uncertainty"});
  for (const Joint& joint : run.skeleton.joints) names.push_back(joint.name + "_uncertainty");
  return names;
}

std::vector<std::optional<double>> ReportStatistics::pose_columns(const Pose& pose) const {
  std::vector<std::optional<double>> row;
  for (const std::optional<Vector3d>& point : pose) {
    for (int axis = 0; axis < 3; ++axis) row.push_back(point ? std::optional((*point)[axis]) : std::nullopt);
  }
  for (const int hinge : hinges) row.push_back(bend_degrees(pose, run.skeleton, hinge));
  return row;
}

void ReportStatistics::append(std::map<int, Series>& all, int id,
                              std::span<const std::optional<double>> row) const {
  Series& series = all.try_emplace(id, Series{frames.size() - 1}).first->second;
  series.columns.resize(row.size());
  for (size_t column = 0; column < row.size(); ++column) {
    series.columns[column].resize(frames.size() - series.first, NAN);
    series.columns[column].back() = static_cast<float>(row[column].value_or(NAN));
  }
}

void ReportStatistics::add(FrameNumber frame, std::span<const PersonDiagnostics> people_diagnostics) {
  frames.push_back(frame);
  with_person.add(people_diagnostics.empty() ? 0 : 100);
  std::vector<int> true_ids;
  std::vector<Pose> true_poses;
  for (const auto& [id, pose] : find_poses(truth, frame)) {
    true_ids.push_back(id);
    true_poses.push_back(pose);
    append(truths, id, pose_columns(with_spine(pose, run.skeleton)));
  }
  std::vector<Pose> poses(people_diagnostics.size());
  std::ranges::transform(people_diagnostics, poses.begin(), &PersonDiagnostics::pose);
  std::vector<int> all_joints(run.skeleton.size());
  std::iota(all_joints.begin(), all_joints.end(), 0);
  const std::vector<std::optional<size_t>> matches = match_people(poses, true_poses, all_joints);
  for (size_t index = 0; index < people_diagnostics.size(); ++index) {
    const size_t match = std::ranges::find(matches, std::optional(index)) - matches.begin();
    match < matches.size() ? add_person(people_diagnostics[index], &true_poses[match], true_ids[match])
                           : add_person(people_diagnostics[index], nullptr, {});
  }
  for (size_t index = 0; index < true_poses.size(); ++index) {
    for (const int joint : all_joints) {
      const std::optional<Vector3d> point = matches[index] ? poses[*matches[index]][joint] : std::nullopt;
      if (const std::optional<Vector3d>& wanted = true_poses[index][joint])
        capped_mm.add(point ? std::min(kErrorCapMm, (*point - *wanted).norm()) : kErrorCapMm);
    }
  }
}

void ReportStatistics::add_person(const PersonDiagnostics& diagnostics, const Pose* true_pose,
                                  std::optional<int> true_id) {
  const Pose& pose = diagnostics.pose;
  Tally own;
  for (size_t index = 0; index < diagnostics.parts.size(); ++index) {
    for (Tally* tally : {&own, &overall, &cameras[index / pose.size()], &joints[index % pose.size()]})
      tally->add(diagnostics.parts[index]);
  }
  for (size_t joint = 0; joint < pose.size(); ++joint) {
    for (Tally* tally : {&own, &overall, &joints[joint]}) {
      tally->seen.add(diagnostics.status[joint] == JointStatus::kSeen ? 100 : 0);
      tally->inferred.add(diagnostics.status[joint] == JointStatus::kInferred ? 100 : 0);
      if (const std::optional<double>& uncertainty_mm = diagnostics.uncertainty_mm[joint])
        tally->uncertainty_mm.add(*uncertainty_mm);
      if (const std::optional<double>& confidence = diagnostics.confidence[joint])
        tally->confidence.add(100 * *confidence);
      if (true_pose != nullptr && (*true_pose)[joint] && pose[joint])
        tally->error_mm.add((*pose[joint] - *(*true_pose)[joint]).norm());
    }
  }
  if (diagnostics.solver) certified.add(diagnostics.solver->certified ? 100 : 0);
  spines += fit_body_hypothesis(pose, run.skeleton).value_or(BodyHypothesis{.up = Vector3d::Zero()}).up;

  std::vector<std::optional<double>> row = pose_columns(pose);
  angles_csv += fmt::format("{},{}", frames.back(), diagnostics.id);
  for (const std::optional<double>& degrees : std::span(row).last(hinges.size()))
    angles_csv += degrees ? fmt::format(",{:.2f}", *degrees) : ",";
  angles_csv += '\n';
  const std::optional<double> gap =
      diagnostics.solver ? std::optional(diagnostics.solver->certified
                                             ? 0
                                             : diagnostics.solver->energy - diagnostics.solver->lower_bound)
                         : std::nullopt;
  row.insert(row.end(), {own.reprojection_px.value(), own.error_mm.value(), own.swapped.sum / 100,
                         own.inferred.sum / 100, gap, true_id, own.uncertainty_mm.value()});
  std::ranges::copy(diagnostics.uncertainty_mm, std::back_inserter(row));
  append(people, diagnostics.id, row);
}

}  // namespace fanpose
