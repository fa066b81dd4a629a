#include "fanpose/render/panel.h"

#include <opencv2/imgproc.hpp>

namespace fanpose {
namespace {

constexpr int kFractionBits = 4;
constexpr int kOnePixel = 1 << kFractionBits;
constexpr double kFontScale = 0.5;

cv::Size size_of(const std::string& words) {
  return cv::getTextSize(words, cv::FONT_HERSHEY_SIMPLEX, kFontScale, 1, nullptr);
}

void write(cv::Mat& canvas, cv::Point left_baseline, const std::string& words, const cv::Scalar& colour) {
  cv::putText(canvas, words, left_baseline, cv::FONT_HERSHEY_SIMPLEX, kFontScale, colour, 1, cv::LINE_AA);
}

}  // namespace

Panel::Panel(cv::Mat canvas, cv::Size image_size)
    : canvas_(std::move(canvas)),
      scale_(1.0 * canvas_.cols / image_size.width, 1.0 * canvas_.rows / image_size.height) {}

cv::Point Panel::locate(const Vector2d& pixel) const {
  const Eigen::Array2d place = ((pixel.array() + 0.5) * scale_.array() - 0.5).min(1e4).max(-1e4) * kOnePixel;
  return {cvRound(place.x()), cvRound(place.y())};
}

void Panel::show(const cv::Mat& image) {
  // Area averaging is fast only by halves, so halve first.
  cv::Mat source = image;
  while (source.cols >= 2 * canvas_.cols && source.cols % 2 == 0 && source.rows % 2 == 0) {
    cv::resize(cv::Mat(source), source, source.size() / 2, 0, 0, cv::INTER_AREA);
  }
  cv::resize(source, canvas_, canvas_.size(), 0, 0,
             source.cols >= 2 * canvas_.cols ? cv::INTER_AREA : cv::INTER_LINEAR);
}

void Panel::show(const Heatmap& heatmap) {
  if (heatmap.scores.empty()) return;
  const cv::Matx22d scale(scale_.x(), 0, 0, scale_.y());
  const cv::Matx23d half_pixels(0, 0, (scale_.x() - 1) / 2, 0, 0, (scale_.y() - 1) / 2);
  cv::Mat1f opacity;
  cv::warpAffine(heatmap.scores, opacity, scale * heatmap.image_from_cell + half_pixels, canvas_.size());
  cv::sqrt(opacity, opacity);  // weak peaks are the interesting ones
  cv::Mat colours;
  opacity.convertTo(colours, CV_8U, 255);
  cv::applyColorMap(colours, colours, cv::COLORMAP_INFERNO);
  opacity = cv::min(2 * opacity, 1);
  cv::blendLinear(colours, canvas_ * 0.6, opacity, 1 - opacity, canvas_);
}

void Panel::line(const Vector2d& from, const Vector2d& to, const cv::Scalar& colour, int width_px) {
  cv::line(canvas_, locate(from), locate(to), colour, width_px, cv::LINE_AA, kFractionBits);
}

void Panel::dot(const Vector2d& centre, const cv::Scalar& colour, double radius_px) {
  cv::circle(canvas_, locate(centre), cvRound(radius_px * kOnePixel), colour, cv::FILLED, cv::LINE_AA,
             kFractionBits);
}

void Panel::ring(const Vector2d& centre, const cv::Scalar& colour, double radius_px) {
  dot(centre, colour, radius_px + 1);
  dot(centre, cv::Scalar::all(20), radius_px - 1);
}

void Panel::cross(const Vector2d& centre, const cv::Scalar& colour, double radius_px) {
  for (const Vector2d& arm : {Vector2d(radius_px, radius_px), Vector2d(radius_px, -radius_px)}) {
    line(centre - arm.cwiseQuotient(scale_), centre + arm.cwiseQuotient(scale_), colour, 1);
  }
}

double Panel::text(const Vector2d& left_middle, const std::string& words, const cv::Scalar& colour) {
  const cv::Size size = size_of(words);
  write(canvas_, locate(left_middle) / kOnePixel + cv::Point(0, size.height / 2 - 1), words, colour);
  return left_middle.x() + size.width / scale_.x();
}

void Panel::title(const std::string& words) {
  const cv::Size size = size_of(words);
  cv::rectangle(canvas_, cv::Rect(0, 0, size.width + 12, size.height + 12), cv::Scalar::all(20), cv::FILLED);
  write(canvas_, {6, size.height + 4}, words, cv::Scalar::all(255));
}

}  // namespace fanpose
