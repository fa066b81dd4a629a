#include "fanpose/io/recording/camera_pairing.h"

#include <algorithm>
#include <cstdint>
#include <set>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"

namespace fanpose {
namespace {

using NameParts = std::vector<std::string>;

enum class Match : uint8_t { kNone, kSameNumber, kWithinName, kSameFolder, kSameName };

/// The number of a name that says nothing else, such as "2", "C2" or "camera_02".
std::optional<std::string> bare_number(NameParts parts) {
  static const std::set<std::string> fillers = {"c",         "cam",  "camera", "json",
                                                "keypoints", "port", "view",   "video"};
  std::erase_if(parts, [](const std::string& part) { return fillers.contains(part); });
  // The two cameras of a stereo calibration are called 1 and 2.
  if (parts == NameParts{"left"} || parts == NameParts{"right"}) return parts[0] == "left" ? "1" : "2";
  return parts.size() == 1 && is_digit(parts[0][0]) ? std::optional(parts[0]) : std::nullopt;
}

/// "cam_a" and "CamA" are the same name, and "1_1" and "11" are not.
std::string spelling(const NameParts& parts) {
  std::string joined;
  for (const std::string& part : parts) joined += is_digit(part[0]) ? '#' + part : part;
  return joined;
}

Match match_of(const NameParts& camera, const fs::path& footage) {
  // The name of a folder of images may hold a dot too.
  const std::string own_name = footage.stem().string();
  // DeepLabCut appends its network's name, which is full of numbers.
  const NameParts stem = name_parts(own_name.substr(0, own_name.find("DLC", 1)));
  if (spelling(camera) == spelling(stem) ||
      spelling(camera) == spelling(name_parts(footage.filename().string())))
    return Match::kSameName;
  for (const fs::path& folder : footage.parent_path()) {
    if (spelling(camera) == spelling(name_parts(folder.string()))) return Match::kSameFolder;
  }
  if (holds(stem, camera) || (stem.size() > 1 && holds(camera, stem))) return Match::kWithinName;
  return bare_number(camera) && bare_number(camera) == bare_number(stem) ? Match::kSameNumber : Match::kNone;
}

}  // namespace

std::vector<std::optional<size_t>> pair_cameras(std::span<const std::string> cameras,
                                                std::span<const fs::path> footage) {
  std::vector<std::optional<size_t>> paired(cameras.size());
  for (const Match level : {Match::kSameName, Match::kSameFolder, Match::kWithinName, Match::kSameNumber}) {
    const std::vector<std::optional<size_t>> earlier = paired;
    for (size_t camera = 0; camera < cameras.size(); ++camera) {
      for (size_t index = 0; !earlier[camera] && index < footage.size(); ++index) {
        if (std::ranges::count(earlier, std::optional(index)) > 0 ||
            match_of(name_parts(cameras[camera]), footage[index]) != level)
          continue;
        if (paired[camera]) {
          throw InputError(fmt::format(
              "camera {} matches both {} and {}; choose a take with --take, or keep one in the folder",
              cameras[camera], footage[*paired[camera]].string(), footage[index].string()));
        }
        if (const auto rival = std::ranges::find(paired, std::optional(index)); rival != paired.end()) {
          throw InputError(fmt::format("{} matches both camera {} and camera {}; name it after one of them",
                                       footage[index].string(), cameras[rival - paired.begin()],
                                       cameras[camera]));
        }
        paired[camera] = index;
      }
    }
  }
  return paired;
}

}  // namespace fanpose
