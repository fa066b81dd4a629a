#pragma once

#include <map>
#include <memory>
#include <span>

#include "fanpose/base/files.h"
#include "fanpose/io/keypoints/keypoint_source.h"

namespace fanpose {

/// The limits for one view's frame.
inline constexpr size_t kMaxPeoplePerFrame = 200;
inline constexpr size_t kMaxPointsPerPerson = 1000;

/// Reads x, y and score for each point. Throws InputError, naming `file`, unless `values` are such triples.
Pose2D parse_keypoint_triples(std::span<const double> values, const fs::path& file);

/// Appends `pose` unless it has no point. Throws InputError beyond kMaxPeoplePerFrame.
void add_person_keypoints(KeypointFrame& frame, Pose2D pose, const fs::path& file);

/// Returns a source for keypoints that are all in memory and have no peaks. Throws InputError if `frames` is
/// empty.
std::unique_ptr<KeypointSource> make_keypoint_table(const fs::path& file,
                                                    const std::map<FrameNumber, KeypointFrame>& frames,
                                                    std::vector<std::string> point_names = {});

}  // namespace fanpose
