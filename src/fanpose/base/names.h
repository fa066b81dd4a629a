#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/base/frame_range.h"

namespace fanpose {

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// In lower case and without separators: "Dist_Coeffs" is "distcoeffs".
std::string plain_name(std::string_view name);

/// A name's runs of letters and of digits, in lower case and without leading zeros: "Cam_01" is {cam, 1}.
std::vector<std::string> name_parts(std::string_view name);

/// Whether one name's parts occur in a row among another's.
inline bool holds(const std::vector<std::string>& longer, const std::vector<std::string>& shorter) {
  return !std::ranges::search(longer, shorter).empty();
}

/// Orders names as people do: cam2 before cam10.
bool natural_less(std::string_view first, std::string_view second);

/// Each name's frame: its last number, passing over one that all the names share. Names without a number are
/// left out, unless there is only one. Throws InputError, which blames `source`, if two names are the same
/// frame.
std::map<FrameNumber, std::string> number_names(std::span<const std::string> names, const fs::path& source);

}  // namespace fanpose
