// Stereo with a curvature prior, as in the supplement of Kannan, Komodakis and Paragios.
// usage: stereo FOLDER OUT [FISTA_SECONDS]
// FOLDER holds Middlebury's Venus as img_left.png, img_right.png and disp_gt.png.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "fanpose/base/error.h"
#include "fanpose/base/files.h"
#include "fanpose/mrf/smooth_solver.h"
#include "fanpose/plot/plot.h"

namespace fanpose {
namespace {

constexpr int kLevels = 20;  // each is a pixel of disparity at full size
constexpr double kTruthScale = 8;
constexpr double kCurvatureWeight = 4;
constexpr int kCurvatureLimit = 2;
constexpr double kGap = 0.002;

cv::Mat read_image(const fs::path& file, cv::ImreadModes mode) {
  cv::Mat image = cv::imread(file, mode);
  if (image.empty()) throw InputError(file, "is no image");
  return image;
}

/// From a column on, at half size.
cv::Mat3f halved(const cv::Mat& image, int first_column, cv::Size size) {
  cv::Mat padded;
  cv::copyMakeBorder(image, padded, 0, 0, kLevels, 0, cv::BORDER_REPLICATE);
  cv::Mat3f half;
  cv::resize(cv::Mat3f(padded(cv::Rect({kLevels + first_column, 0}, size * 2))), half, size, 0, 0,
             cv::INTER_AREA);
  return half;
}

/// Straight runs and single steps are the entries; every sharper bend costs the limit.
std::shared_ptr<const mrf::Pattern> curvature_pattern() {
  const std::vector<int> counts(3, kLevels);
  std::vector<mrf::Pattern::Entry> entries;
  mrf::Labels levels(3);
  do {
    const int bend = std::abs(levels[0] - 2 * levels[1] + levels[2]);
    if (bend < kCurvatureLimit) entries.push_back({levels, kCurvatureWeight * bend});
  } while (mrf::next_combination(levels, counts));
  return std::make_shared<const mrf::Pattern>(counts, std::move(entries), kCurvatureWeight * kCurvatureLimit);
}

mrf::FactorGraph stereo_graph(const cv::Mat& left_image, const cv::Mat& right_image, cv::Size size) {
  const cv::Mat3f left = halved(left_image, 0, size);
  std::vector<cv::Mat3f> shifted(kLevels);
  for (int level = 0; level < kLevels; ++level) shifted[level] = halved(right_image, -level, size);
  const std::shared_ptr<const mrf::Pattern> curvature = curvature_pattern();

  mrf::FactorGraph graph;
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const int pixel = graph.add_variable(kLevels);
      std::vector<double> differences(kLevels);
      for (int level = 0; level < kLevels; ++level)
        differences[level] = cv::norm(left(row, column) - shifted[level](row, column), cv::NORM_L1) / 3;
      graph.add_factor({pixel}, std::move(differences));
      if (column >= 2) graph.add_sparse_factor({pixel - 2, pixel - 1, pixel}, curvature);
      if (row >= 2) graph.add_sparse_factor({pixel - 2 * size.width, pixel - size.width, pixel}, curvature);
    }
  }
  return graph;
}

void print_errors(const cv::Mat1i& levels, const cv::Mat& truth_image) {
  cv::Mat1f truth;
  cv::resize(truth_image(cv::Rect({}, levels.size() * 2)), truth, levels.size(), 0, 0, cv::INTER_AREA);
  const cv::Mat errors = cv::abs(cv::Mat1f(levels) - truth / kTruthScale);
  fmt::print("Error of all pixels, in pixels at full size: mean {:.3f}, {:.2f}% over 1\n",
             cv::mean(errors)[0], 100.0 * cv::countNonZero(errors > 1) / levels.size().area());
}

mrf::Solution solve(const char* name, const mrf::FactorGraph& graph, const mrf::SmoothOptions& options) {
  mrf::Solution solution = mrf::solve_smoothed(graph, options);
  fmt::print("{}: {} iterations in {:.1f} s, bound {:.1f}, energy {:.1f}, gap {:.3f}%\n", name,
             solution.iterations, solution.seconds, solution.lower_bound, solution.energy,
             100 * (solution.energy / solution.lower_bound - 1));
  return solution;
}

/// Only the last few percent, or the start would flatten the rest.
void add_to_plot(const std::string& name, const mrf::Solution& solution, double best_energy, Plot& plot) {
  constexpr double kShownShare = 0.03;
  for (const auto& [label, value] :
       {std::pair(" energy", &mrf::Bounds::energy), std::pair(" bound", &mrf::Bounds::lower_bound)}) {
    auto& points = plot.series.emplace_back(name + label).points;
    for (const mrf::Bounds& bounds : solution.history) {
      if (std::abs(bounds.*value / best_energy - 1) < kShownShare)
        points.push_back({bounds.seconds, bounds.*value});
    }
  }
}

void run(const fs::path& folder, const fs::path& output, double fista_seconds) {
  const cv::Mat left = read_image(folder / "img_left.png", cv::IMREAD_COLOR);
  const cv::Size size = left.size() / 2;
  const mrf::FactorGraph graph =
      stereo_graph(left, read_image(folder / "img_right.png", cv::IMREAD_COLOR), size);

  const mrf::Solution best = solve("Quasi-Newton", graph, {.gap = kGap});
  const cv::Mat1i levels = cv::Mat1i(best.labels).reshape(1, size.height);
  print_errors(levels, cv::Mat1f(read_image(folder / "disp_gt.png", cv::IMREAD_GRAYSCALE)));

  const mrf::Solution fista =
      solve("FISTA", graph, {.method = mrf::SmoothMethod::kFista, .limits = {.max_seconds = fista_seconds}});
  const auto level_with = std::ranges::find_if(
      fista.history, [&](const mrf::Bounds& bounds) { return bounds.lower_bound >= best.lower_bound; });
  if (level_with == fista.history.end()) {
    fmt::print("FISTA did not reach that bound\n");
  } else {
    fmt::print("FISTA reached that bound in {:.1f} s, {:.1f} times as long\n", level_with->seconds,
               level_with->seconds / best.seconds);
  }

  Plot plot{"Venus", "seconds", "energy"};
  add_to_plot("quasi-Newton", best, best.energy, plot);
  add_to_plot("FISTA", fista, best.energy, plot);
  write_bytes(output / "convergence.svg", format_svg(plot));
  cv::imwrite(output / "disparity.png", cv::Mat1b(cv::Mat(levels * (255.0 / (kLevels - 1)))));
}

}  // namespace
}  // namespace fanpose

int main(int count, char** arguments) try {
  if (count < 3 || count > 4) throw fanpose::InputError("usage: stereo FOLDER OUT [FISTA_SECONDS]");
  fanpose::run(arguments[1], arguments[2], count == 4 ? std::stod(arguments[3]) : 120);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
