#include "fanpose/io/humaneva/take.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/io/text/word_reader.h"

namespace fanpose {
namespace {

/// The timeline starts from the first of these that the take has.
constexpr std::array<std::string_view, 8> kToolboxOrder = {"C1",  "C2",  "C3",  "C4",
                                                           "BW1", "BW2", "BW3", "BW4"};

/// The take and the camera of a name such as "Walking_1_(C1).avi".
std::optional<std::pair<std::string, std::string>> parse_footage_name(const fs::path& path) {
  const std::string stem = path.stem().string();
  const size_t open = stem.rfind("_(");
  if (open == std::string::npos || !stem.ends_with(')')) return std::nullopt;
  return std::pair(stem.substr(0, open), stem.substr(open + 2, stem.size() - open - 3));
}

void find_take_footage(HumanEvaTake& take, const std::string& wanted) {
  std::map<std::string, std::map<std::string, fs::path>> takes;
  for (const fs::directory_entry& entry :
       list_folder(find_entry(take.subject_folder, "Image_Data").value())) {
    const auto name = parse_footage_name(entry.path());
    if (!name || !(entry.is_directory() || extension_of(entry.path()) == ".avi")) continue;
    fs::path& path = takes[name->first][name->second];
    if (path.empty() || entry.is_directory()) path = entry.path();
  }
  std::vector<std::string> names;
  for (const auto& [name, cameras] : takes) {
    names.push_back(name);
    if (wanted.empty() ? takes.size() > 1 : name_parts(name) != name_parts(wanted)) continue;
    take.name = name;
    for (const auto& [camera, path] : cameras) take.footage.push_back(path);
    return;
  }
  throw InputError(take.subject_folder, fmt::format("{}; choose one with --take: {}",
                                                    wanted.empty() ? fmt::format("has {} takes", takes.size())
                                                                   : "has no take " + wanted,
                                                    fmt::join(names, ", ")));
}

void build_timeline(HumanEvaTake& take) {
  const fs::path folder =
      find_entry(take.subject_folder, "Sync_Data").value_or(take.subject_folder / "Sync_Data");
  std::vector<std::pair<std::string, HumanEvaSync>> syncs;
  for (const std::string_view camera : kToolboxOrder) {
    if (const auto file = find_entry(folder, fmt::format("{}_({}).ofs", take.name, camera)))
      syncs.emplace_back(camera, read_ofs(*file));
  }
  if (syncs.empty())
    throw InputError(folder, fmt::format("has no {}_(C1).ofs, which the frame numbers depend on", take.name));
  if (syncs.size() != 4 && syncs.size() != 7) {
    take.warnings.push_back(
        fmt::format("{} has {} .ofs files, not 7 or 4, so its frame numbers may differ from the data set's",
                    take.name, syncs.size()));
  }

  double start = syncs[0].second.sample;
  double rate = 0;
  std::vector<double> images;
  for (const auto& [camera, sync] : syncs) {
    images.push_back(sync.image + (start - sync.sample) / sync.samples_per_image);
    rate += sync.samples_per_image / static_cast<double>(syncs.size());
  }
  // Go back until some camera is at its first image, and then on until the motion capture has begun.
  double shift = 1 - std::ranges::min(images);
  start += rate * shift;
  shift += std::max(0.0, 1 - start) / rate;
  take.first_mocap_sample = std::max(start, 1.0);
  take.mocap_samples_per_frame = rate;
  for (size_t index = 0; index < syncs.size(); ++index)
    take.first_indices[syncs[index].first] = std::llround(images[index] + shift) - 1;
}

void set_partitions(HumanEvaTake& take) {
  // The last frames of trial 1's validate and train parts, and of trial 2, for S1 to S4.
  using Ends = std::array<std::array<FrameNumber, 3>, 4>;
  static const std::map<std::string, Ends> ends = {
      {"walking", {{{590, 1203, 1004}, {438, 876, 1093}, {448, 939, 805}, {0, 0, 667}}}},
      {"jog", {{{367, 740, 874}, {398, 795, 727}, {401, 842, 864}, {0, 0, 590}}}},
      {"throwcatch", {{{473, 945, 951}, {550, 1128, 1399}, {493, 1027, 1000}, {0, 0, 773}}}},
      {"gestures", {{{395, 801, 1070}, {500, 901, 1062}, {533, 1102, 553}, {0, 0, 459}}}},
      {"box", {{{385, 789, 606}, {382, 734, 989}, {512, 1021, 753}, {0, 0, 574}}}},
      {"combo", {{{0, 0, 2602}, {0, 0, 2054}, {0, 0, 1798}, {0, 0, 1102}}}}};
  constexpr FrameNumber kFirstUsable = 6;  // the AVIs of HumanEva-I repeat their first picture
  const std::string subject = to_lower(take.subject_folder.filename().string());
  const std::vector<std::string> parts = name_parts(take.name);
  auto& partitions = take.partitions;

  if (take.first_indices.contains("C4")) {
    partitions["all"] = subject == "s2"   ? FrameRange{1, 1202}
                        : subject == "s4" ? FrameRange{2, 1258}
                                          : FrameRange{1};
    partitions["test"] = partitions["all"];
    return;
  }
  partitions["all"] = {kFirstUsable};
  if (subject.size() != 2 || subject < "s1" || subject > "s4" || parts.size() != 2 ||
      !ends.contains(parts[0]))
    return;
  const auto [validate, train, test] = ends.at(parts[0])[subject[1] - '1'];
  if (parts[1] == "2") partitions["all"] = partitions["test"] = {kFirstUsable, test};
  if (parts[1] == "1" && train > 0)
    partitions = {{"all", {kFirstUsable, train}},
                  {"validate", {kFirstUsable, validate}},
                  {"train", {validate + 1, train}}};
}

}  // namespace

bool HumanEvaTake::is_subject(const fs::path& folder) {
  return find_entry(folder, "Image_Data") && find_entry(folder, "Calibration_Data");
}

HumanEvaTake HumanEvaTake::open(const fs::path& subject_folder, const std::string& name) {
  HumanEvaTake take{subject_folder};
  find_take_footage(take, name);
  build_timeline(take);
  set_partitions(take);
  return take;
}

HumanEvaSync read_ofs(const fs::path& file) {
  WordReader words(file, kMaxSmallFileBytes);
  const HumanEvaSync sync{words.number(), words.number(), words.number()};
  if (!words.done() || std::max(std::abs(sync.image), std::abs(sync.sample)) > 1e9 ||
      sync.samples_per_image < 0.01 || sync.samples_per_image > 100) {
    throw words.error(
        "expected three numbers: an image, its motion-capture sample, and samples for each image");
  }
  return sync;
}

}  // namespace fanpose
