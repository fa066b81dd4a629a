#include "fanpose/pipeline/train.h"

#include <algorithm>

#include <fmt/format.h>

#include "fanpose/base/error.h"
#include "fanpose/base/installation.h"
#include "fanpose/base/median.h"
#include "fanpose/base/sampling.h"
#include "fanpose/io/models/forest_file.h"
#include "fanpose/io/models/layout_yaml.h"
#include "fanpose/io/models/model_folder.h"
#include "fanpose/io/models/skeleton_yaml.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/pipeline/model_compatibility.h"
#include "fanpose/pipeline/training_set.h"
#include "fanpose/training/priors.h"
#include "fanpose/training/weight_learning.h"

namespace fanpose {
namespace {

const std::vector<std::string> kModelFiles = {"settings.yaml", "skeleton.yaml", "layout.yaml",
                                              "offsets.yaml",  "forest.bin",    "model.yaml"};

/// A model while it is being trained. It lies in a hidden folder, from which it can be loaded as it will be
/// later.
class Draft {
 public:
  Draft(const fs::path& target, const Settings& start)
      : target_(target), folder_{target / ".unfinished"}, record_(start.record) {
    std::erase_if(record_, [](const auto& entry) {
      return !entry.first.starts_with("graph.") && !entry.first.starts_with("candidates.") &&
             !entry.first.starts_with("search.");
    });
    fs::remove_all(folder_.path);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove_all(folder_.path, ignored);
    fs::remove(target_, ignored);  // only if it is empty
  }

  void set(const std::string& key, const std::string& text) { record_[key] = text; }

  void add(const std::string& key, const std::string& file, std::string_view bytes) {
    write_bytes(folder_.path / file, bytes);
    record_["model." + key] = file;
  }

  /// The given settings, with all that the draft has so far.
  [[nodiscard]] Settings over(const Settings& given) const {
    TextMap all = given.record;
    for (const auto& [key, text] : record_)
      all[key] = key.starts_with("model.") ? (folder_.path / text).string() : text;
    return Settings::load({}, all);
  }

  void commit(const ModelCard& card) const {
    std::string settings = "# What fanpose train learned; configs/default.yaml explains each setting.\n";
    for (const auto& [key, text] : record_) settings += fmt::format("{}: {}\n", key, text);
    write_bytes(folder_.settings(), settings);
    write_bytes(folder_.card(), format_model_card(card));
    // Without its card a folder is no model, so that goes first and comes last.
    fs::remove(ModelFolder{target_}.card());
    for (const std::string& file : kModelFiles) {
      fs::remove(target_ / file);
      if (fs::exists(folder_.path / file)) fs::rename(folder_.path / file, target_ / file);
    }
  }

 private:
  fs::path target_;
  ModelFolder folder_;
  TextMap record_;
};

void add_backgrounds(const fs::path& path, std::vector<TrainingCrop>& training_crops) {
  constexpr size_t kFrames = 20;
  const FileFormat format = SourceLocation::from_path(path).format;
  if (format == FileFormat::kKeypoints) throw InputError(path, "is not a video or a directory of images");
  const std::unique_ptr<ImageSource> source = open_image_source(path);
  const std::unique_ptr<ImageReader> reader = source->make_reader();
  for (const size_t index : sample_uniform_indices(source->get_frames().size(), kFrames)) {
    const cv::Mat image = reader->read(source->get_frames()[index]);
    training_crops.push_back(TrainingCrop::of(
        image, {Vector2d(image.cols, image.rows) / 2, {0, -0.25 * std::max(image.cols, image.rows)}}, {}));
  }
}

forest::Forest grow_forest(const TrainingSet& set, std::initializer_list<Role> roles,
                           const TrainRequest& request) {
  std::vector<TrainingCrop> training_crops = set.training_crops(roles, request.on_stage("Reading", "frames"));
  if (training_crops.empty())
    throw InputError("a forest learns from images, and these recordings show the truth in none");
  for (const fs::path& path : request.backgrounds) add_backgrounds(path, training_crops);
  return train_forest(training_crops, set.skeleton(), request.forest, request.on_stage("Growing", "trees"));
}

std::vector<Example> gather_examples(const TrainingSet& set, std::initializer_list<Role> roles,
                                     Settings settings, const Models& models, const TrainRequest& request) {
  settings.search.min_support = request.grows_forest ? 0 : settings.search.min_support;
  std::vector<Example> examples =
      set.examples(roles, settings, models, request.on_stage("Detecting", "frames"));
  if (4 * examples.size() < set.truths(roles).size())
    throw InputError(
        "the detector finds nobody where the truth is in most frames; check that the truth has the "
        "calibration's world frame and the cameras' frame numbers");
  return examples;
}

/// A forest's scores are lower than a network's, so what counts as a person is learned too.
void learn_supports(std::span<const PersonEstimate> fits, Draft& draft) {
  // Of what a true person usually has.
  constexpr double kLeastShare = 0.12;
  constexpr double kWellSeenShare = 0.4;
  std::vector<double> supports;
  std::vector<double> shares;
  for (const PersonEstimate& fit : fits) {
    supports.push_back(fit.support);
    shares.push_back(fit.support / static_cast<double>(std::max<size_t>(1, fit.views.size())));
  }
  draft.set("search.min_support", fmt::format("{:.3g}", kLeastShare * median(supports).value()));
  draft.set("search.well_seen_share", fmt::format("{:.3g}", kWellSeenShare * median(shares).value()));
}

JointOffsets learn_offsets(std::span<const Example> examples, std::span<const PersonEstimate> fits,
                           const Skeleton& skeleton) {
  std::vector<Pose> found(fits.size());
  std::vector<Pose> truths(fits.size());
  std::ranges::transform(fits, found.begin(), [](const PersonEstimate& fit) { return fit.pose; });
  std::ranges::transform(examples, truths.begin(), &Example::truth);
  return JointOffsets::fit(found, truths, skeleton);
}

std::string detector_of(const TrainingSet& set, const Settings& settings) {
  std::string detector = describe_detector(set.recordings()[0].capture, settings);
  for (const Recording& recording : set.recordings()) {
    if (describe_detector(recording.capture, settings) != detector)
      throw InputError(recording.capture.directory,
                       fmt::format("has {}, but the first recording has {}; train a model for each",
                                   describe_detector(recording.capture, settings), detector));
  }
  return detector;
}

void learn_graph_weights(std::span<const Example> examples, const Settings& given,
                         const TrainRequest& request, Draft& draft) {
  constexpr size_t kMaxWeightExamples = 250;
  std::vector<Example> sample;
  for (const size_t index : sample_uniform_indices(examples.size(), kMaxWeightExamples))
    sample.push_back(examples[index]);
  const Settings settings = draft.over(given);
  const GraphOptions weights =
      learn_weights(sample, settings.estimator, Models(settings), request.on_stage("Weighing", "steps"));
  for (const GraphOptionKey& key : kGraphOptionKeys)
    draft.set(fmt::format("graph.{}", key.name),
              fmt::format("{:.4g}", std::clamp(weights.*key.member, key.min_value, key.max_value)));
}

ModelCard make_model_card(const std::string& detector, const TrainingReport& report, const TrainingSet& set,
                          const TrainRequest& request) {
  ModelCard card{detector,
                 {},
                 {{"poses", std::to_string(report.poses)},
                  {"held_out_poses", std::to_string(report.held_out_poses)},
                  {"held_out_before_mm", fmt::format("{:.1f}", report.before_mm)},
                  {"held_out_after_mm", fmt::format("{:.1f}", report.after_mm)}}};
  if (request.grows_forest)
    card.training.insert({{"trees", std::to_string(request.forest.trees)},
                          {"leaf_size", std::to_string(request.forest.leaf_size)},
                          {"seed", std::to_string(request.forest.seed)}});
  for (const Recording& recording : set.recordings())
    card.recordings.push_back(
        (recording.capture.directory.filename() / recording.humaneva_take).lexically_normal().string());
  return card;
}

}  // namespace

TrainingReport train(const TrainRequest& request) {
  if (fs::exists(request.output) &&
      (!fs::is_directory(request.output) || (!request.force && !list_folder(request.output).empty())))
    throw InputError(request.output,
                     "is not an empty folder; name another, or add --force to replace a model");
  const Settings given = Settings::load(
      request.config, request.overrides,
      request.grows_forest ? std::optional(get_data_directory() / "configs/forest.yaml") : std::nullopt);
  std::vector<fs::path> inputs = list_inputs({.settings = given.record});
  if (request.config) inputs.push_back(*request.config);
  for (const std::string& name : kModelFiles) check_output_file(request.output / name, true, inputs);
  const TrainingSet set(request.recordings, request.choice, given, request.grows_forest);
  const Skeleton& skeleton = set.skeleton();
  Draft draft(request.output, given);
  draft.add("skeleton", "skeleton.yaml", YAML::Dump(skeleton_to_yaml(skeleton)) + '\n');
  forest::Forest forest;
  if (request.grows_forest) {
    forest = grow_forest(set, {Role::kFit}, request);
    calibrate(forest, set.training_crops({Role::kTune}, request.on_stage("Calibrating", "frames")), skeleton);
    draft.add("forest", "forest.bin", format_forest(forest));
  }
  const Settings start = draft.over(given);
  const Models shipped(start);
  const std::string detector = detector_of(set, start);

  const std::vector<Example> examples =
      request.grows_forest ? gather_examples(set, {Role::kTune}, start, shipped, request)
                           : gather_examples(set, {Role::kFit, Role::kTune}, start, shipped, request);
  const std::vector<Pose> truths = set.truths({Role::kFit, Role::kTune});
  // A forest finds only poses like those that it has seen, but another detector finds any.
  const double shipped_share = request.grows_forest ? 0.1 : 0.6;
  draft.add("layout", "layout.yaml",
            format_layout(learn_layout(truths, skeleton, shipped.prior, shipped_share)));
  const auto learn_from_poses = [&] {
    const Settings settings = draft.over(given);
    const std::vector<PersonEstimate> fits = solve_examples(examples, settings.estimator, Models(settings));
    request.grows_forest ? learn_supports(fits, draft)
                         : draft.add("offsets", "offsets.yaml",
                                     format_offsets(learn_offsets(examples, fits, skeleton), skeleton));
  };
  learn_from_poses();

  learn_graph_weights(examples, given, request, draft);
  learn_from_poses();

  if (request.grows_forest) {
    forest.trees = grow_forest(set, {Role::kFit, Role::kTune}, request).trees;
    draft.add("forest", "forest.bin", format_forest(forest));
  }

  const Settings trained = draft.over(given);
  const Models models(trained);
  const std::vector<Example> held_out =
      gather_examples(set, {Role::kHoldOut}, start, request.grows_forest ? models : shipped, request);
  const TrainingReport report{request.grows_forest ? truths.size() : examples.size(), held_out.size(),
                              compute_error_mm(held_out, start.estimator, shipped),
                              compute_error_mm(held_out, trained.estimator, models)};
  draft.commit(make_model_card(detector, report, set, request));
  return report;
}

}  // namespace fanpose
