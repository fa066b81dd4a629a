#include "support/files.h"

#include <cstdlib>
#include <fstream>
#include <iterator>

#include <sys/wait.h>

namespace fanpose::test {

ScratchFolder::ScratchFolder() {
  std::string pattern = fs::canonical(fs::temp_directory_path()) / "fanpose-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(const fs::path& name, std::string_view bytes) {
  write_bytes(path_ / name, bytes);
  return path_ / name;
}

fs::path source_path(const fs::path& relative) { return fs::path(FANPOSE_SOURCE) / relative; }

std::string contents(const fs::path& file) { return read_bytes(file, kMaxLargeFileBytes); }

Outcome run(const std::vector<std::string>& arguments) {
  const ScratchFolder folder;
  const auto quoted = [](const std::string& word) {
    return fmt::format("'{}' ", replace_all(word, "'", "'\\''"));
  };
  std::string command;
  for (const std::string& argument : arguments) command += quoted(argument);
  // NOLINTNEXTLINE(bugprone-command-processor): every argument is quoted
  const int status = std::system(
      (command + "</dev/null >" + quoted(folder / "out") + "2>" + quoted(folder / "err")).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(folder / "out"), contents(folder / "err")};
}

std::vector<int> toulbar2_labels(const fs::path& file) {
  const ScratchFolder folder;
  const Outcome outcome = run({"toulbar2", file, "-precision=9", "-w=" + (folder / "labels").string()});
  EXPECT_THAT(outcome.out, HasSubstr("Optimum:"));
  std::ifstream labels(folder / "labels");
  return {std::istream_iterator<int>(labels), {}};
}

}  // namespace fanpose::test
