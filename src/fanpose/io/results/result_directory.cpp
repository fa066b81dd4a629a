#include "fanpose/io/results/result_directory.h"

#include <algorithm>

#include "fanpose/base/error.h"

namespace fanpose {

std::vector<ResultDirectory> ResultDirectory::list_below(const fs::path& path) {
  std::vector<ResultDirectory> results;
  if (ResultDirectory(path).exists()) results.emplace_back(path);
  for (const fs::directory_entry& entry : list_folder(path)) {
    if (entry.is_directory() && !entry.is_symlink()) results.append_range(list_below(entry.path()));
  }
  return results;
}

std::vector<ResultDirectory> ResultDirectory::find_all(const fs::path& path) {
  if (ResultDirectory(path).exists()) return {ResultDirectory(path)};
  std::vector<ResultDirectory> results = list_below(path);
  if (results.empty())
    throw InputError(path, "holds no results (no run.yaml); name the folder that fanpose detect wrote");
  return results;
}

fs::path ResultDirectory::chunk(size_t index) const {
  return path_ / "chunks" / fmt::format("{:06}.msgpack", index);
}

fs::path ResultDirectory::graph(FrameNumber frame, int person) const {
  return path_ / "mrf" / fmt::format("{}_{}.uai", frame, person);
}

fs::path ResultDirectory::overlay(FrameNumber frame) const {
  return path_ / "overlays" / fmt::format("{:06}.png", frame);
}

}  // namespace fanpose
