#include "fanpose/detection/part_network.h"

#include <fmt/ranges.h>
#include <opencv2/imgproc.hpp>

#include "fanpose/base/error.h"
#include "fanpose/detection/crop.h"

namespace fanpose {
namespace {

/// BlazePose's x, y, z, visibility and presence
constexpr size_t kValuesPerLandmark = 5;

NetworkCard with_blazepose_details(NetworkCard card) {
  if (card.outputs != NetworkCard::Outputs::kBlazePose) return card;
  card.output_names = {"Identity_3", "Identity", "Identity_1"};  // heatmaps, landmarks and presence
  card.logits = true;
  return card;
}

cv::Mat1f convert_to_scores(const cv::Mat1f& values, bool are_logits) {
  if (!are_logits) return cv::max(values, 0);
  cv::Mat1f odds_against;
  cv::exp(cv::min(-values, 50), odds_against);
  return 1 / (1 + odds_against);
}

}  // namespace

PartNetwork::PartNetwork(const NetworkCard& card, const NetworkOptions& options)
    : card_(with_blazepose_details(card)),
      network_(card_.part_network, card_.input, card_.output_names, options) {
  if (!outputs_match_card()) {
    throw InputError(
        card.part_network,
        fmt::format("has outputs of the shapes {}, which are not what its card says for {} points",
                    network_.output_shapes(), card.point_count));
  }
}

bool PartNetwork::outputs_match_card() const {
  const std::vector<Network::Shape>& shapes = network_.output_shapes();
  const size_t points = card_.point_count;
  if (card_.outputs == NetworkCard::Outputs::kSimCC) {
    const auto is_lines = [&](const Network::Shape& shape) {
      return shape.size() == 2 && shape[0] == points;
    };
    return shapes.size() >= 2 && is_lines(shapes[0]) && is_lines(shapes[1]);
  }
  if (card_.outputs == NetworkCard::Outputs::kBlazePose &&
      shapes[1] != Network::Shape{kValuesPerLandmark * points})
    return false;
  return shapes[0].size() == 3 && (shapes[0][0] == points || shapes[0][2] == points);
}

cv::Size PartNetwork::decode_heatmaps(const std::vector<float>& values, PartMaps& maps) const {
  const Network::Shape& shape = network_.output_shapes()[0];
  const bool is_planar = shape[0] == card_.point_count;
  const cv::Size size(static_cast<int>(shape[is_planar ? 2 : 1]), static_cast<int>(shape[is_planar ? 1 : 0]));
  cv::Mat1f planes;
  if (!is_planar) cv::transpose(cv::Mat1f(values).reshape(1, size.area()), planes);
  if (is_planar) planes = cv::Mat1f(values, true).reshape(1, static_cast<int>(card_.point_count));
  maps.heatmap = [planes, size, are_logits = card_.logits](int channel) {
    return convert_to_scores(planes.row(channel).reshape(1, size.height), are_logits);
  };
  return size;
}

cv::Size PartNetwork::decode_simcc(Outputs outputs, PartMaps& maps) const {
  // The longer side has more bins, whichever output comes first.
  const cv::Size input = network_.input_size();
  if (input.width != input.height && (outputs[0].size() < outputs[1].size()) != (input.width < input.height))
    std::swap(outputs[0], outputs[1]);
  const auto points = static_cast<int>(card_.point_count);
  const cv::Size size(static_cast<int>(outputs[0].size()) / points,
                      static_cast<int>(outputs[1].size()) / points);
  // The bins are finer than the peaks are wide, so every few of them suffice.
  const int stride = std::max(1, size.height / 128);
  maps.heatmap = [outputs = std::move(outputs), points, stride, are_logits = card_.logits](int channel) {
    const auto line = [&](size_t axis) {
      const cv::Mat1f bins = cv::Mat1f(outputs[axis]).reshape(1, points).row(channel);
      cv::Mat1f roots;
      cv::sqrt(convert_to_scores(
                   bins.colRange(0, bins.cols / stride * stride).reshape(1, bins.cols / stride).col(0),
                   are_logits),
               roots);
      return roots;
    };
    return cv::Mat1f(line(1) * line(0).t());
  };
  return size / stride;
}

PartMaps PartNetwork::run(const cv::Mat& image, const Crop& crop) const {
  // An input that is not square takes the middle of the crop.
  const cv::Size input = network_.input_size();
  const int side_px = std::max(input.width, input.height);
  const cv::Point corner((side_px - input.width) / 2, (side_px - input.height) / 2);
  Outputs outputs = network_.run(warp_crop(image, crop, side_px)(cv::Rect(corner, input)));

  PartMaps maps{crop};
  if (card_.outputs == NetworkCard::Outputs::kBlazePose) {
    maps.presence = outputs[2][0];
    for (size_t offset = 0; offset < outputs[1].size(); offset += kValuesPerLandmark)
      maps.guesses.push_back(
          crop.to_image_pixel(Vector2d(outputs[1][offset], outputs[1][offset + 1]) / side_px));
  }
  const cv::Size cells = card_.outputs == NetworkCard::Outputs::kSimCC
                             ? decode_simcc(std::move(outputs), maps)
                             : decode_heatmaps(outputs[0], maps);

  const double corner_inset = card_.alignment == NetworkCard::Alignment::kCorners ? 1 : 0;
  const Vector2d stride((input.width - corner_inset) / (cells.width - corner_inset),
                        (input.height - corner_inset) / (cells.height - corner_inset));
  const Vector2d translation =
      Vector2d(corner.x, corner.y) +
      (card_.alignment == NetworkCard::Alignment::kCentres ? 0.5 : 0) * (stride - Vector2d::Ones());
  maps.image_from_cell = image_from_crop(crop, side_px) *
                         cv::Matx33d(stride.x(), 0, translation.x(), 0, stride.y(), translation.y(), 0, 0, 1);
  return maps;
}

std::optional<PersonDetection> PartNetwork::find_person(const cv::Mat& image, Crop window,
                                                        double min_presence) const {
  constexpr int kPelvisChannel = 33;
  constexpr int kTopChannel = 34;
  if (card_.outputs != NetworkCard::Outputs::kBlazePose) return std::nullopt;
  // The first pass only centres the second.
  PersonDetection detection;
  for (int pass = 0; pass < 2; ++pass) {
    const PartMaps maps = run(image, window);
    detection = {maps.guesses[kPelvisChannel], maps.guesses[kTopChannel], maps.presence};
    window = compute_crop(detection);
  }
  return detection.score >= min_presence ? std::optional(detection) : std::nullopt;
}

}  // namespace fanpose
