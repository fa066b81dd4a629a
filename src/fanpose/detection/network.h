#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "fanpose/base/files.h"
#include "fanpose/body/network_card.h"

namespace fanpose {

struct NetworkOptions {
  int threads = 1;
  bool allows_bf16 = false;  ///< where the processor has it, which takes half the time
};

/// An ONNX or TFLite network on one colour image. Any number of threads may run it at once, each on one core.
class Network {
 public:
  /// Without its dimensions of size 1.
  using Shape = std::vector<size_t>;

  /// Keeps the named outputs, or all if none is named. Throws InputError if the file is no such network.
  Network(const fs::path& file, const NetworkInput& input, const std::vector<std::string>& outputs,
          const NetworkOptions& options);
  ~Network();

  [[nodiscard]] cv::Size input_size() const;
  [[nodiscard]] const std::vector<Shape>& output_shapes() const;

  /// Takes 8-bit BGR of the input's size.
  [[nodiscard]] std::vector<std::vector<float>> run(const cv::Mat& image) const;

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

inline double sigmoid(double logit) { return 1 / (1 + std::exp(-logit)); }

}  // namespace fanpose
