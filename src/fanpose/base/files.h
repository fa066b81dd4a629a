#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fanpose {

namespace fs = std::filesystem;

/// The limit for calibrations, settings and model descriptions.
inline constexpr uintmax_t kMaxSmallFileBytes = 16 << 20;
/// The limit for files that grow with a recording's length.
inline constexpr uintmax_t kMaxLargeFileBytes = 2048UL << 20;

/// Throws InputError if the file is missing or over the limit.
uintmax_t checked_size(const fs::path& file, uintmax_t max_bytes);

/// Throws InputError if the file is missing, unreadable or over the limit.
std::string read_bytes(const fs::path& file, uintmax_t max_bytes);

/// The first few kilobytes, to tell a file's kind by; empty if it cannot be read.
std::string read_head(const fs::path& file);

/// A file's bytes as UTF-8 text, without a byte order mark.
std::string as_text(std::string bytes, const fs::path& file);

inline std::string read_text(const fs::path& file, uintmax_t max_bytes) {
  return as_text(read_bytes(file, max_bytes), file);
}

/// Makes the file's folder if need be. Each write throws unless all its bytes reached the system.
class OutputFile {
 public:
  explicit OutputFile(const fs::path& file);

  void write(std::string_view bytes);

 private:
  fs::path file_;
  std::ofstream stream_;
};

inline void write_bytes(const fs::path& file, std::string_view bytes) { OutputFile(file).write(bytes); }

/// The file appears whole or not at all, and a write that fails leaves the old one.
void replace_file(const fs::path& file, std::string_view bytes);

/// Returns the digest of a file of any size, as compute_digest() does of its bytes.
std::string compute_file_digest(const fs::path& file);

/// Returns whether `file` exists and is one of `files`, by any path or link.
bool is_one_of_files(const fs::path& file, std::span<const fs::path> files);

/// Throws InputError if `file` is one of `inputs`, or if it exists and `force` is false.
void check_output_file(const fs::path& file, bool force, std::span<const fs::path> inputs = {});

/// A folder's entries in order of name, without hidden ones and links that form a loop.
std::vector<fs::directory_entry> list_folder(const fs::path& folder);

/// The folder's entry of that name in any letter case, if it has one.
std::optional<fs::path> find_entry(const fs::path& folder, std::string_view name);

/// In lower case, with its dot.
std::string extension_of(const fs::path& file);

}  // namespace fanpose
