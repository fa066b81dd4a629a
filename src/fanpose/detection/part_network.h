#pragma once

#include "fanpose/body/person_detection.h"
#include "fanpose/detection/network.h"
#include "fanpose/detection/part_maps.h"

namespace fanpose {

/// The network of a card, which finds the parts of the person in a crop.
class PartNetwork {
 public:
  /// Throws InputError if the network's outputs are not what the card says.
  PartNetwork(const NetworkCard& card, const NetworkOptions& options);

  [[nodiscard]] PartMaps run(const cv::Mat& image, const Crop& crop) const;

  /// The person in a window, if there is one and the network is BlazePose, which can tell. It is slower than
  /// the person detector and needs a body that fills more of the window, but needs no face.
  [[nodiscard]] std::optional<PersonDetection> find_person(const cv::Mat& image, Crop window,
                                                           double min_presence) const;

 private:
  using Outputs = std::vector<std::vector<float>>;

  [[nodiscard]] bool outputs_match_card() const;
  /// Each sets the heatmaps, and returns their size.
  cv::Size decode_heatmaps(const std::vector<float>& values, PartMaps& maps) const;
  cv::Size decode_simcc(Outputs outputs, PartMaps& maps) const;

  NetworkCard card_;
  Network network_;
};

}  // namespace fanpose
