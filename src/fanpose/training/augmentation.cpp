#include "fanpose/training/augmentation.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Geometry>
#include <opencv2/imgproc.hpp>

namespace fanpose {
namespace {

/// Changes contrast, brightness, tint, saturation and sharpness.
void relight(cv::Mat& picture, double liberty, Random& random) {
  const auto jitter = [&](double extent) {
    return static_cast<float>(liberty * random.uniform(-extent, extent));
  };
  const float gain = std::exp(jitter(0.35));
  const float lift = (1 - gain) * 110 + jitter(25);
  const bool is_grey = random.index(12) == 0;
  const float saturation = is_grey ? 0 : 1 + jitter(0.4);
  const float tint = is_grey || is_colourless(picture) ? 0 : 1;
  cv::Matx34f mix;
  for (int row = 0; row < 3; ++row) {
    const float own = gain * (1 + tint * jitter(0.1));
    for (int column = 0; column < 3; ++column)
      mix(row, column) = own * ((1 - saturation) / 3 + (row == column ? saturation : 0));
    mix(row, 3) = lift;
  }
  cv::transform(picture, picture, mix);
  if (random.index(3) == 0) cv::GaussianBlur(picture, picture, {}, random.uniform(0.4, 1.1));
}

}  // namespace

bool is_colourless(const cv::Mat& image) {
  cv::Mat colours;
  cv::transform(image, colours, cv::Matx34f(1, -1, 0, 128, 0, 1, -1, 128, 0, 0, 0, 128));
  return cv::norm(colours, cv::Mat(colours.size(), CV_8UC3, cv::Scalar::all(128)), cv::NORM_INF) <= 2;
}

TrainingCrop TrainingCrop::of(const cv::Mat& image, const Crop& crop,
                              std::vector<std::optional<Vector2d>> joints) {
  constexpr double kMaxCropPx = 1.4 * CellGrid::kCropCells * forest::kCellPx;
  constexpr double kCropsKept = 2.8;
  const double side = kCropsKept * crop.side();
  const cv::Rect whole({}, image.size());
  const cv::Rect region =
      cv::Rect(cv::Rect2d(crop.centre.x() - side / 2, crop.centre.y() - side / 2, side, side) &
               cv::Rect2d(whole)) &
      whole;
  if (region.empty()) return {};
  const double scale = std::min(1.0, kMaxCropPx / crop.side());
  TrainingCrop training_crop{.joints = std::move(joints)};
  cv::resize(image(region), training_crop.image,
             {cvCeil(scale * region.width), cvCeil(scale * region.height)}, 0, 0, cv::INTER_AREA);
  const Vector2d scales(1.0 * training_crop.image.cols / region.width,
                        1.0 * training_crop.image.rows / region.height);
  const auto moved = [&](const Vector2d& pixel) -> Vector2d {
    return (pixel - Vector2d(region.x - 0.5, region.y - 0.5)).cwiseProduct(scales) - Vector2d(0.5, 0.5);
  };
  training_crop.crop = {moved(crop.centre), scale * crop.to_top};
  for (std::optional<Vector2d>& joint : training_crop.joints) {
    if (joint) joint = moved(*joint);
  }
  return training_crop;
}

AugmentedSample AugmentedSample::of(const TrainingCrop& training_crop, const Skeleton& skeleton,
                                    double liberty, bool is_decoy, Random& random) {
  const auto jitter = [&](double extent) { return liberty * random.uniform(-extent, extent); };
  // Some lessons are tilted far, which shows limbs at angles that the takes have few of.
  CellGrid grid{training_crop.crop};
  grid.crop.to_top = Eigen::Rotation2Dd(jitter(is_decoy || random.index(4) == 0 ? 1 : 0.13) + jitter(0.13)) *
                     grid.crop.to_top * std::exp(jitter(is_decoy ? 0.8 : 0.17));
  if (is_decoy)
    grid.crop.centre =
        Vector2d{random.uniform(0, training_crop.image.cols), random.uniform(0, training_crop.image.rows)};
  grid.crop.centre += Vector2d{jitter(0.03), jitter(0.03)} * grid.crop.side();
  cv::Mat picture = grid.picture(training_crop.image);
  const bool is_mirrored = liberty > 0 && random.index(2) == 1;
  if (is_mirrored) cv::flip(picture, picture, 1);
  if (liberty > 0) relight(picture, liberty, random);

  AugmentedSample augmented{forest::channels_of(picture),
                            std::vector<std::optional<cv::Point2f>>(forest_targets(skeleton)), is_decoy};
  cv::Matx23d cell_from_image;
  cv::invertAffineTransform(grid.image_from_cell(), cell_from_image);
  for (int joint = 0; joint < std::ssize(training_crop.joints); ++joint) {
    const std::optional<Vector2d>& pixel = training_crop.joints[is_mirrored ? skeleton.mirror(joint) : joint];
    if (!pixel) continue;
    const cv::Vec2d cell = cell_from_image * cv::Vec3d(pixel->x(), pixel->y(), 1);
    augmented.targets[joint] = cv::Point2d(
        forest::kReach + (is_mirrored ? grid.cells - 1 - cell[0] : cell[0]), forest::kReach + cell[1]);
    if (const int parent = skeleton.joints[joint].parent; parent >= 0 && augmented.targets[parent])
      augmented.targets[bone_target(skeleton, joint)] =
          (*augmented.targets[joint] + *augmented.targets[parent]) / 2;
  }
  return augmented;
}

std::pair<float, int> AugmentedSample::nearest_to(const cv::Point2f& cell, int among) const {
  std::pair<float, int> nearest(INFINITY, 0);
  for (int target = 0; target < among; ++target) {
    if (targets[target])
      nearest = std::min(nearest, {(*targets[target] - cell).dot(*targets[target] - cell), target});
  }
  return {std::sqrt(nearest.first), nearest.second};
}

}  // namespace fanpose
