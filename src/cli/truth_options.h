#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/pipeline/truth.h"

namespace fanpose::cli {

inline void add_fps_option(CLI::App& command, const std::string& name, std::optional<double>& fps,
                           const std::string& help) {
  command.add_option(name, fps, help)->type_name("N")->check(make_range_validator(1e-3, 1e6));
}

inline void add_truth_options(CLI::App& command, TruthChoice& choice, const std::string& help) {
  command.add_option("--truth", choice.file, help)->type_name("FILE");
  command.add_option("--joints", choice.joint_map, "YAML file that says which markers make which joint")
      ->type_name("FILE");
  add_fps_option(command, "--fps", choice.fps, "The cameras' frames a second (default: as detected)");
  add_fps_option(command, "--truth-fps", choice.truth_fps,
                 "Frames a second of a CSV truth (default: the cameras')");
  command
      .add_option_function<std::string>(
          "--time-offset",
          [&choice](const std::string& text) {
            choice.offset_seconds = parse_number(text);
            if (choice.offset_seconds ? std::abs(*choice.offset_seconds) > 1e12 : to_lower(text) != "auto")
              throw InputError("--time-offset takes seconds, or auto");
          },
          "The truth's time at frame 0, or auto to estimate it (default: 0)")
      ->type_name("SECONDS");
  command.add_flag("--align", choice.fits_rigid_transform,
                   "Turn and shift the whole truth to fit the results");
}

}  // namespace fanpose::cli
