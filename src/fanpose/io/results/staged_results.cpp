#include "fanpose/io/results/staged_results.h"

#include <algorithm>
#include <ranges>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "fanpose/base/error.h"

namespace fanpose {
namespace {

constexpr std::string_view kHiddenDirectory = ".unfinished";
constexpr std::string_view kCommitMark = "committing";

/// Version 0.1.0 wrote no manifest. Its files are recognized by name, and count as edited if they are newer
/// than the last file that their command wrote.
FileManifest load_manifest(const ResultDirectory& directory) {
  FileManifest manifest(directory.path());
  if (!manifest.is_empty()) return manifest;
  const auto adopt = [&](const fs::path& last_file, std::vector<fs::path> files,
                         std::initializer_list<fs::path> subdirectories) {
    if (!fs::exists(last_file)) return;
    for (const fs::path& subdirectory : subdirectories) {
      if (!fs::is_directory(subdirectory)) continue;
      for (const fs::path& file : list_folder(subdirectory)) {
        if (file.stem().string().find_first_not_of("0123456789_") == std::string::npos) files.push_back(file);
      }
    }
    const auto latest = fs::last_write_time(last_file) + std::chrono::seconds(1);  // a copy has no order
    for (const fs::path& file : files) {
      if (fs::is_regular_file(file) && fs::last_write_time(file) <= latest)
        manifest.add_digest(file, compute_file_digest(file));
    }
  };
  if (directory.exists())
    adopt(directory.run(), directory.list_result_files(),
          {directory.chunk(0).parent_path(), directory.graph(0, 0).parent_path()});
  adopt(directory.report_file("viewer.js"),
        {directory.report(), directory.angles(), directory.overlay_video(), directory.report_file("data.js"),
         directory.report_file("viewer.js"), directory.report_file("viewer.css")},
        {directory.report_file(""), directory.overlay(0).parent_path()});
  std::vector<fs::path> plots;
  for (const char* name : ResultDirectory::kPlotNames) {
    if (fs::exists(directory.plots() / name)) plots.push_back(directory.plots() / name);
  }
  if (directory.exists() && plots.size() > 1)
    adopt(std::ranges::min(plots, {}, [](const fs::path& file) { return fs::last_write_time(file); }), plots,
          {});
  return manifest;
}

}  // namespace

StagedResults::StagedResults(ResultDirectory target, OverwritePolicy policy)
    : target_(std::move(target)),
      policy_(std::move(policy)),
      hidden_(target_.path() / kHiddenDirectory),
      target_is_new_(!fs::exists(target_.path())) {
  std::error_code error;
  fs::create_directories(hidden_, error);
  if (error) throw InputError(target_.path(), "cannot be written: " + error.message());
  // The system drops the lock however the process ends. Some network drives have no locks at all.
  lock_ = open(hidden_.c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw InputError(target_.path(),
                     "is being written by another run; wait for it, or name another directory");
  }
  fs::remove_all(get_directory().path(), error);
}

StagedResults::~StagedResults() {
  std::error_code ignored;
  fs::remove_all(get_directory().path(), ignored);
  // Each goes only if it is empty.
  fs::remove(hidden_, ignored);
  if (target_is_new_) fs::remove(target_.path(), ignored);
  close(lock_);
}

fs::path StagedResults::get_unlinked_chunk(const std::string& fingerprint, size_t index) const {
  return ResultDirectory(hidden_ / fingerprint).chunk(index);
}

void StagedResults::check_writable(std::span<const fs::path> files) const {
  const FileManifest manifest = load_manifest(target_);
  for (const fs::path& file : files) check_writable(file, manifest);
}

void StagedResults::check_writable(const fs::path& file, const FileManifest& manifest) const {
  if (!fs::exists(file)) return;
  check_output_file(file, true, policy_.inputs);
  if (fs::is_directory(file))
    throw InputError(file, "is a directory, where a file is to be written; move it");
  if (!policy_.force && !manifest.is_unmodified(file))
    throw InputError(
        file, "was edited, or not written by fanpose; move it, name another directory, or add --force");
}

void StagedResults::commit_files(const std::function<bool(const fs::path&)>& is_obsolete) const {
  struct StagedFile {
    fs::path source;
    std::string digest;
  };
  const fs::path staged = get_directory().path();
  fs::create_directories(staged);
  FileManifest manifest = load_manifest(target_);
  std::map<fs::path, StagedFile> files;  // by destination
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(staged)) {
    if (entry.is_directory() || entry.path().filename() == FileManifest::kFileName) continue;
    const fs::path destination = target_.path() / entry.path().lexically_relative(staged);
    check_writable(destination, manifest);
    files[destination] = {entry.path(), compute_file_digest(entry.path())};
  }

  // Until all files are in place, the manifest accepts both versions of each.
  for (const auto& [destination, file] : files) manifest.add_digest(destination, file.digest);
  manifest.save();
  // Readers take these files as the sign of complete output, so they go first and come last.
  const std::array final_files = {target_.poses(), target_.run(), target_.report()};
  for (const fs::path& file : final_files) {
    if (files.contains(file)) fs::remove(file);
  }
  manifest.remove_files([&](const fs::path& file) {
    return !files.contains(file) && is_obsolete(file) && !is_one_of_files(file, policy_.inputs);
  });
  const auto move_file = [&](const fs::path& destination) {
    fs::create_directories(destination.parent_path());
    fs::rename(files.at(destination).source, destination);
    manifest.set_digest(destination, files.at(destination).digest);
  };
  for (const fs::path& destination : files | std::views::keys) {
    if (!std::ranges::contains(final_files, destination)) move_file(destination);
  }
  for (const fs::path& destination : final_files) {
    if (files.contains(destination)) move_file(destination);
  }
  manifest.save();
}

void StagedResults::commit_results() const {
  write_bytes(hidden_ / kCommitMark, "");
  try {
    commit_files([](const fs::path&) { return true; });
  } catch (const InputError&) {
    fs::remove(hidden_ / kCommitMark);  // nothing was moved
    throw;
  }
  fs::remove_all(hidden_);
}

bool StagedResults::was_committing(const ResultDirectory& target) {
  return fs::exists(target.path() / kHiddenDirectory / kCommitMark);
}

}  // namespace fanpose
