#pragma once

#include <optional>
#include <vector>

#include "fanpose/base/files.h"

namespace fanpose {

/// The file itself if it exists; otherwise its copy in the user's cache, if it is one of the networks that
/// fetch_networks() gets.
fs::path find_network(const fs::path& file);

/// Puts the BlazePose networks into a folder, each checked against its hash, and returns their files. Those
/// that are there already stay. They come from Google's npm package, or from `source`: that package's
/// archive, or a folder that holds it or the networks.
std::vector<fs::path> fetch_networks(const fs::path& folder, const std::optional<fs::path>& source = {});

}  // namespace fanpose
