#include "fanpose/pipeline/evaluate.h"

#include <set>

#include "fanpose/base/error.h"
#include "fanpose/pipeline/batch.h"

namespace fanpose {
namespace {

std::vector<int> joints_of(Protocol protocol, const Skeleton& skeleton) {
  std::vector<int> joints;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (protocol != Protocol::kLimbs || skeleton.joints[joint].is_limb_joint()) joints.push_back(joint);
  }
  return joints;
}

void add_recording(const StoredResults& results, const TruthChoice& choice, Evaluation& evaluation) {
  const Truth truth = load_truth(results, choice);
  std::ranges::copy(truth.notes, std::back_inserter(evaluation.notes));
  const std::vector<Camera>& cameras = results.run.cameras;
  const auto add_frame = [&](const FrameResult& result) {
    const std::map<int, Pose> true_people = find_poses(truth.people, result.frame);
    const std::vector<double>& errors = evaluation.scores.overall().world_mm.reported;
    const auto before = std::ssize(errors);
    evaluation.scores.add_frame(result.people, true_people, cameras);
    evaluation.frame_errors_mm.emplace_back(result.frame,
                                            Errors{{errors.begin() + before, errors.end()}}.mean());
    if (evaluation.shelf) evaluation.shelf->add_frame(result.people, true_people);
    if (!evaluation.humaneva) return;
    for (const auto& [id, pose] : true_people) {
      std::vector<Pose> ends(std::max<size_t>(1, truth.limb_ends.size()), pose);
      std::ranges::transform(truth.limb_ends, ends.begin(), [&](const PointSequence& sequence) {
        return *sequence.find_frame(result.frame);
      });
      evaluation.humaneva->add_frame(result.people, ends, cameras);
    }
  };
  const std::vector<FrameNumber> true_frames = list_frames(truth.people);
  std::set<FrameNumber> remaining(true_frames.begin(), true_frames.end());
  results.for_each_frame([&](const FrameResult& result) {
    if (remaining.erase(result.frame) > 0) add_frame(result);
  });
  if (remaining.size() == true_frames.size())
    throw InputError(truth.file,
                     fmt::format("has no frame number in common with {}", results.folder.path().string()));
  for (const FrameNumber frame : remaining) add_frame({frame});
  evaluation.scores.end_recording();
  evaluation.frames_not_run += remaining.size();
  ++evaluation.recordings;
}

}  // namespace

Evaluation evaluate(const fs::path& results, const TruthChoice& truth, Protocol protocol) {
  const std::vector<ResultDirectory> folders = ResultDirectory::find_all(results);
  if (truth.file && folders.size() > 1)
    throw InputError(results, "is a batch, so each recording's own truth is used; leave out --truth");
  const Skeleton skeleton = read_run(folders.front().run()).skeleton;
  Evaluation evaluation{Scores(skeleton, joints_of(protocol, skeleton))};
  evaluation.name = results.string();
  evaluation.notes = check_poolable(results, folders);
  if (protocol == Protocol::kHumanEva) evaluation.humaneva.emplace();
  if (protocol == Protocol::kShelf) evaluation.shelf.emplace(skeleton);
  for (const ResultDirectory& folder : folders) {
    const StoredResults stored(folder);
    if (stored.run.skeleton.names() != skeleton.names())
      throw InputError(folder.path(), "has another skeleton than the rest; evaluate it by itself");
    add_recording(stored, truth, evaluation);
  }
  return evaluation;
}

}  // namespace fanpose
