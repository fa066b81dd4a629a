#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "cli/commands.h"
#include "fanpose/base/error.h"
#include "fanpose/base/installation.h"

namespace {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

void add_other_commands(CLI::App& app) {
  // OpenCV brings OpenBLAS, whose threads would each spin for a tenth of a second and never get work.
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  void* entry = fanpose::load_symbol(prefix / "lib/fanpose/libfanpose_commands.so", "fanpose_add_commands");
  reinterpret_cast<decltype(&fanpose_add_commands)>(entry)(app);
}

int run(int argc, char** argv) {
  CLI::App app(
      "Finds 3D human poses in calibrated camera views, each with a proof that it is its graph's best.",
      "fanpose");
  app.set_version_flag("--version", FANPOSE_VERSION);
  app.require_subcommand(0, 1);
  if (argc < 2 || argv[1] != std::string_view("solve")) add_other_commands(app);
  fanpose::cli::add_solve(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadInput;
  }
  if (!app.get_subcommands().empty()) return 0;
  fmt::print(stderr, "{}", app.help());
  return kBadInput;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const int status = run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    return status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return dynamic_cast<const fanpose::InputError*>(&error) != nullptr ? kBadInput : kFailure;
  }
}
