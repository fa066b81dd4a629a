#include "fanpose/io/results/file_manifest.h"

#include <algorithm>

#include <fmt/format.h>

#include "fanpose/base/text.h"

namespace fanpose {

FileManifest::FileManifest(fs::path directory) : directory_(std::move(directory)) {
  if (!fs::exists(directory_ / kFileName)) return;
  const std::string text = read_bytes(directory_ / kFileName, kMaxLargeFileBytes);
  // A damaged line is dropped, which protects its file like one of the user's.
  for (const std::string_view line : split_lines(text)) {
    const fs::path path = line.substr(std::min(line.size(), kDigestLength + 1));
    if (!path.empty() && path.is_relative() && !std::ranges::contains(path, ".."))
      digests_.emplace(path.generic_string(), line.substr(0, kDigestLength));
  }
}

bool FileManifest::is_unmodified(const fs::path& file) const {
  const auto [first, end] = digests_.equal_range(get_key(file));
  if (first == end || !fs::is_regular_file(file)) return false;
  const std::string digest = compute_file_digest(file);
  return std::any_of(first, end, [&](const auto& entry) { return entry.second == digest; });
}

void FileManifest::add_digest(const fs::path& file, std::string digest) {
  digests_.emplace(get_key(file), std::move(digest));
}

void FileManifest::set_digest(const fs::path& file, std::string digest) {
  digests_.erase(get_key(file));
  add_digest(file, std::move(digest));
}

void FileManifest::remove_files(const std::function<bool(const fs::path&)>& is_obsolete) {
  for (auto entry = digests_.begin(); entry != digests_.end();) {
    const fs::path file = directory_ / entry->first;
    const bool has_subdirectory = entry->first.contains('/');
    const auto next = digests_.upper_bound(entry->first);
    if (is_obsolete(file)) {
      if (is_unmodified(file)) fs::remove(file);
      std::error_code not_empty;
      if (has_subdirectory && !fs::is_symlink(file.parent_path())) fs::remove(file.parent_path(), not_empty);
      digests_.erase(entry, next);
    }
    entry = next;
  }
}

void FileManifest::save() const {
  if (digests_.empty()) {
    fs::remove(directory_ / kFileName);
    return;
  }
  std::string text;
  for (const auto& [path, digest] : digests_) text += fmt::format("{} {}\n", digest, path);
  replace_file(directory_ / kFileName, text);
}

}  // namespace fanpose
