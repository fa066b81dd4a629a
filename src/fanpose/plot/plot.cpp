#include "fanpose/plot/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fanpose {
namespace {

constexpr double kLeft = 90;
constexpr double kRight = 690;
constexpr double kTop = 60;
constexpr double kBottom = 380;
constexpr double kLetterWidth = 7;
/// From Okabe and Ito's palette for colour-blind readers.
constexpr std::array kColours = {"#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};

struct Axis {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  /// Widens the axis to whole steps, and returns them.
  std::vector<double> ticks(double min_step) {
    if (low > high) low = high = 0;
    const double rough = std::max({(high - low) / 6, min_step, 1e-9 * std::abs(high)});
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * *std::ranges::lower_bound(kRoundSteps, std::min(10.0, rough / power));
    std::vector<double> values = {step * std::floor(low / step)};
    while (values.size() < 2 || values.back() < high)
      values.push_back(step * (std::round(values.back() / step) + 1));
    low = values.front();
    high = values.back();
    return values;
  }

  [[nodiscard]] double place(double value, double from, double to) const {
    return from + (to - from) * (value - low) / (high - low);
  }

  static constexpr std::array<double, 4> kRoundSteps = {1, 2, 5, 10};
};

std::string text_at(double x, double y, const std::string& words, std::string_view attributes) {
  // A file name can be invalid UTF-8, which XML forbids.
  const std::string valid_text = nlohmann::json::parse(
      nlohmann::json(words).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::string escaped;
  for (const char letter : valid_text) {
    escaped += letter == '<' || letter == '>' || letter == '&'
                   ? fmt::format("&#{};", int{letter})
                   : std::string(1, letter >= 0 && letter < ' ' ? ' ' : letter);
  }
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped);
}

class Painter {
 public:
  explicit Painter(Plot plot) : plot_(std::move(plot)) {
    if (!has_steps()) up_.include(0);
    for (Plot::Series& series : plot_.series) {
      for (Plot::Point& point : series.points) {
        if (has_steps()) point.x = std::log10(point.x);
        if (!std::isfinite(point.x + point.y)) continue;
        across_.include(point.x);
        up_.include(point.y);
      }
    }
  }

  std::string paint() {
    std::string svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='440' viewBox='0 0 720 440' "
        "font-family='sans-serif' "
        "font-size='13'>\n"
        "<rect width='720' height='440' fill='white'/>\n";
    svg += plot_.style == Plot::Style::kBars ? categories() : ticks_across();
    for (const double tick : up_.ticks(1e-9)) {
      svg += fmt::format("<path d='M{} {:.1f}H{}' stroke='#ddd'/>\n", kLeft, y_of(tick), kRight);
      svg += text_at(kLeft - 8, y_of(tick) + 4, fmt::format("{:.10g}", tick), "text-anchor='end'");
    }
    svg += text_at(kLeft, 24, plot_.title, "font-size='15'");
    svg += text_at((kLeft + kRight) / 2, kBottom + 45, plot_.x_label, "text-anchor='middle'");
    svg += text_at(-(kTop + kBottom) / 2, 18, plot_.y_label, "text-anchor='middle' transform='rotate(-90)'");
    Plot::Point legend{kLeft, 48};
    for (size_t index = 0; index < plot_.series.size(); ++index) {
      const char* colour = kColours[index % kColours.size()];
      svg += plot_.style == Plot::Style::kBars ? bars(index, colour) : line(plot_.series[index], colour);
      // The legend runs along the top, and grows upwards.
      const std::string& name = plot_.series[index].name;
      const double width = 24 + kLetterWidth * static_cast<double>(name.size());
      if (legend.x > kLeft && legend.x + width > kRight) legend = {kLeft, legend.y - 16};
      svg += text_at(legend.x, legend.y, name, fmt::format("fill='{}'", colour));
      legend.x += width;
    }
    return svg + "</svg>\n";
  }

 private:
  [[nodiscard]] bool has_steps() const { return plot_.style == Plot::Style::kSteps; }
  [[nodiscard]] double x_of(double value) const { return across_.place(value, kLeft, kRight); }
  [[nodiscard]] double y_of(double value) const { return up_.place(value, kBottom, kTop); }

  std::string ticks_across() {
    std::string svg;
    for (const double tick : across_.ticks(1)) {
      svg += fmt::format("<path d='M{:.1f} {}V{}' stroke='#ddd'/>\n", x_of(tick), kTop, kBottom);
      svg += text_at(x_of(tick), kBottom + 20, fmt::format("{:g}", has_steps() ? std::pow(10, tick) : tick),
                     "text-anchor='middle'");
    }
    return svg;
  }

  std::string categories() {
    across_ = {-0.5, static_cast<double>(plot_.categories.size()) - 0.5};
    std::string svg;
    for (int index = 0; index < std::ssize(plot_.categories); ++index)
      svg += text_at(0, 0, plot_.categories[index],
                     fmt::format("text-anchor='end' transform='translate({:.1f} {}) rotate(-35)'",
                                 x_of(index) + 6, kBottom + 14));
    return svg;
  }

  [[nodiscard]] std::string bars(size_t index, const char* colour) const {
    const double width = 0.8 / static_cast<double>(plot_.series.size());
    std::string path;
    for (const auto& [x, y] : plot_.series[index].points) {
      const double left = x - 0.4 + width * static_cast<double>(index);
      if (std::isfinite(y))
        path += fmt::format("M{:.1f} {}V{:.1f}H{:.1f}V{}Z", x_of(left), kBottom, y_of(y), x_of(left + width),
                            kBottom);
    }
    return fmt::format("<path d='{}' fill='{}'/>\n", path, colour);
  }

  [[nodiscard]] std::string line(const Plot::Series& series, const char* colour) const {
    std::string path;
    bool continues = false;
    for (const auto& [x, y] : series.points) {
      if (std::isfinite(x + y))
        path += fmt::format(fmt::runtime(!continues    ? "M{:.1f} {:.1f}h0"
                                         : has_steps() ? "H{:.1f}V{:.1f}"
                                                       : "L{:.1f} {:.1f}"),
                            x_of(x), y_of(y));
      continues = std::isfinite(x + y);
    }
    return fmt::format(
        "<path d='{}' fill='none' stroke='{}' stroke-width='1.6' stroke-linecap='round' "
        "stroke-linejoin='round'/>\n",
        path, colour);
  }

  Plot plot_;
  Axis across_;
  Axis up_;
};

}  // namespace

std::string format_svg(Plot plot) { return Painter(std::move(plot)).paint(); }

}  // namespace fanpose
