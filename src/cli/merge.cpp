#include "fanpose/pipeline/merge.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/summary.h"
#include "fanpose/base/stopwatch.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose::cli {

void add_merge(CLI::App& app) {
  struct Arguments {
    MergeRequest request;
    int threads = 0;
  };
  const auto arguments = std::make_shared<Arguments>();
  MergeRequest& request = arguments->request;
  CLI::App& command = *app.add_subcommand("merge", "Finish the work of detect --shard");
  command.add_option("shards", request.sources, "The output folder of the shards, or each one's")
      ->type_name("DIR")
      ->required();
  command.add_option("-o,--output", request.output, "Folder for the results, which may be the same")
      ->type_name("DIR")
      ->required();
  command.add_flag("--force", request.force, "Write into a folder that holds other files or other results");
  add_threads_option(command, arguments->threads);
  command.footer("Example: fanpose merge results -o results");
  request.on_warning = [](const std::string& warning) { fmt::print(stderr, "warning: {}\n", warning); };
  command.callback([arguments] {
    const Stopwatch stopwatch;
    run_with_threads(arguments->threads, [&] {
      const Merged merged = merge(arguments->request);
      print_summary(merged.summary, merged.recordings, arguments->request.output, stopwatch.seconds());
    });
  });
}

}  // namespace fanpose::cli
