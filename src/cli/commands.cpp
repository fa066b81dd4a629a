#include "cli/commands.h"

void fanpose_add_commands(CLI::App& app) {
  fanpose::cli::add_detect(app);
  fanpose::cli::add_visualize(app);
  fanpose::cli::add_evaluate(app);
  fanpose::cli::add_inspect(app);
  fanpose::cli::add_train(app);
  fanpose::cli::add_export(app);
  fanpose::cli::add_merge(app);
  fanpose::cli::add_fetch_models(app);
  fanpose::cli::add_synth(app);
  fanpose::cli::add_fit_layout(app);
}
