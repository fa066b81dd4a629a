#pragma once

#include <functional>
#include <map>
#include <string>

#include "fanpose/base/files.h"

namespace fanpose {

/// The digest of each file that fanpose wrote into a directory, which tells those files from the user's own
/// and from edited ones. It is stored in the directory as `.manifest`.
class FileManifest {
 public:
  /// Loads the manifest of `directory`. It is empty if the directory has none.
  explicit FileManifest(fs::path directory);

  [[nodiscard]] bool is_empty() const { return digests_.empty(); }

  /// Returns whether `file`, which lies in the directory, exists with contents that were recorded.
  [[nodiscard]] bool is_unmodified(const fs::path& file) const;

  /// Records `digest` for `file`. Earlier digests stay valid until set_digest() or remove_files().
  void add_digest(const fs::path& file, std::string digest);
  /// Records `digest` as the only one of `file`.
  void set_digest(const fs::path& file, std::string digest);

  /// Deletes the unmodified files for which `is_obsolete` returns true, and any subdirectory that this leaves
  /// empty.
  void remove_files(const std::function<bool(const fs::path&)>& is_obsolete);

  void save() const;

  static constexpr std::string_view kFileName = ".manifest";

 private:
  [[nodiscard]] std::string get_key(const fs::path& file) const {
    return file.lexically_relative(directory_).generic_string();
  }

  fs::path directory_;
  std::multimap<std::string, std::string> digests_;  ///< by relative path
};

}  // namespace fanpose
