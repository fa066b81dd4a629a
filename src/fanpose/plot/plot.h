#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fanpose {

struct Plot {
  /// Steps are over a logarithmic axis, and a bar's x is the index of its category.
  enum class Style : uint8_t { kSteps, kLines, kBars };

  struct Point {
    double x = 0;
    double y = 0;
  };
  struct Series {
    std::string name;
    std::vector<Point>
        points;  ///< by rising x; those that cannot be drawn, such as infinite ones, leave a gap
  };

  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  Style style = Style::kSteps;
  std::vector<std::string> categories;
};

std::string format_svg(Plot plot);

}  // namespace fanpose
