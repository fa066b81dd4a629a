#include "fanpose/base/files.h"

#include <algorithm>
#include <random>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"

namespace fanpose {

namespace {

/// Returns true for a link that leads to itself, or to a directory that contains it.
bool is_link_loop(const fs::directory_entry& entry) {
  if (!entry.is_symlink()) return false;
  std::error_code error;
  const fs::path target = fs::canonical(entry.path(), error);
  if (error) return error == std::errc::too_many_symbolic_link_levels;
  const fs::path parent = fs::canonical(fs::absolute(entry.path()).parent_path());
  return std::ranges::mismatch(target, parent).in1 == target.end();
}

}  // namespace

uintmax_t checked_size(const fs::path& file, uintmax_t max_bytes) {
  std::error_code error;
  const uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError(file, "cannot be read: " + error.message());
  if (size > max_bytes) {
    throw InputError(file, fmt::format("is over the limit of {} MB for a file of its kind", max_bytes >> 20));
  }
  return size;
}

std::string read_bytes(const fs::path& file, uintmax_t max_bytes) {
  std::string bytes(checked_size(file, max_bytes), '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError(file, "cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

std::string read_head(const fs::path& file) {
  std::string bytes(fs::is_regular_file(file) ? 32 << 10 : 0, '\0');
  if (!bytes.empty())
    bytes.resize(std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

std::string as_text(std::string bytes, const fs::path& file) {
  if (bytes.find('\0') != std::string::npos) throw InputError(file, "is not UTF-8 text; save it as UTF-8");
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

OutputFile::OutputFile(const fs::path& file) : file_(file) {
  fs::create_directories(fs::absolute(file).parent_path());
  stream_.open(file, std::ios::binary);
}

void OutputFile::write(std::string_view bytes) {
  if (!(stream_ << bytes).flush()) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file_.string());
  }
}

void replace_file(const fs::path& file, std::string_view bytes) {
  // Runs that share a cache may write one file at once.
  const fs::path partial =
      file.parent_path() / fmt::format(".{}.{:x}.partial", file.filename().string(), std::random_device()());
  try {
    write_bytes(partial, bytes);
    fs::rename(partial, file);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw std::system_error(error.code(), "cannot write " + file.string());
  }
}

std::string compute_file_digest(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(state.get());
  std::string block(64 << 10, '\0');
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0)
    XXH3_64bits_update(state.get(), block.data(), stream.gcount());
  if (!stream.eof()) throw InputError(file, "cannot be read: " + std::generic_category().message(errno));
  return fmt::format("{:0{}x}", XXH3_64bits_digest(state.get()), kDigestLength);
}

bool is_one_of_files(const fs::path& file, std::span<const fs::path> files) {
  std::error_code missing;
  return std::ranges::any_of(files,
                             [&](const fs::path& other) { return fs::equivalent(file, other, missing); });
}

void check_output_file(const fs::path& file, bool force, std::span<const fs::path> inputs) {
  if (is_one_of_files(file, inputs))
    throw InputError(file, "is an input of this command; name another output");
  if (!force && fs::exists(file)) throw InputError(file, "exists; name another file, or add --force");
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error) throw InputError(folder, "cannot be opened as a folder: " + error.message());
  std::vector<fs::directory_entry> entries;
  for (const fs::directory_entry& entry : listing) {
    if (!entry.path().filename().string().starts_with('.') && !is_link_loop(entry)) entries.push_back(entry);
  }
  std::ranges::sort(entries, {},
                    [](const auto& entry) -> const std::string& { return entry.path().native(); });
  return entries;
}

std::optional<fs::path> find_entry(const fs::path& folder, std::string_view name) {
  if (!fs::is_directory(folder)) return std::nullopt;
  if (fs::exists(folder / name)) return folder / name;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (to_lower(entry.path().filename().string()) == to_lower(name)) return entry.path();
  }
  return std::nullopt;
}

std::string extension_of(const fs::path& file) { return to_lower(file.extension().string()); }

}  // namespace fanpose
