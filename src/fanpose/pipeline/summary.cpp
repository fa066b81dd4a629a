#include "fanpose/pipeline/summary.h"

#include <algorithm>

namespace fanpose {
namespace {

CameraSummary& summary_named(std::vector<CameraSummary>& cameras, const std::string& name) {
  const auto found = std::ranges::find(cameras, name, &CameraSummary::name);
  return found != cameras.end() ? *found : cameras.emplace_back(CameraSummary{name});
}

}  // namespace

void DetectionSummary::add(const FrameResult& result, std::span<const Camera> rig) {
  ++frames;
  frames_with_person += result.people.empty() ? 0 : 1;
  for (const PersonResult& person : result.people) {
    if (!person.solver) continue;
    certified += person.solver->certified ? 1 : 0;
    solve_seconds.push_back(person.solver->solve_seconds);
  }
  for (size_t view = 0; view < rig.size(); ++view) {
    CameraSummary& camera = summary_named(cameras, rig[view].name);
    for (const PersonResult& person : result.people) {
      for (size_t joint = 0; joint < person.pose_mm.size(); ++joint) {
        if (const std::optional<double> miss_px = person.compute_reprojection_px(rig, view, joint)) {
          camera.reprojection_sum_px += *miss_px;
          ++camera.points;
        }
      }
    }
  }
}

void DetectionSummary::add(const DetectionSummary& other) {
  frames += other.frames;
  frames_with_person += other.frames_with_person;
  certified += other.certified;
  recordings.append_range(other.recordings);
  std::ranges::copy(other.solve_seconds, std::back_inserter(solve_seconds));
  for (const CameraSummary& camera : other.cameras) {
    CameraSummary& same = summary_named(cameras, camera.name);
    same.reprojection_sum_px += camera.reprojection_sum_px;
    same.points += camera.points;
  }
}

}  // namespace fanpose
