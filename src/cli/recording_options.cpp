#include "cli/recording_options.h"

#include "cli/commands.h"
#include "cli/frames_option.h"
#include "fanpose/base/text.h"

namespace fanpose::cli {

void RecordingOptions::add_to(CLI::App& command) {
  command
      .add_option("--calibration", choice.calibration,
                  "A calibration's file or folder (default: the recording's own)")
      ->type_name("PATH");
  command.add_option("--cameras", choice.cameras, "Use only these cameras")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_frames_option(command, choice.frames);
  command.add_option("--take", choice.take, "Where the folder holds several, such as HumanEva's Walking_1")
      ->type_name("NAME");
  command
      .add_option("--partition", choice.partition,
                  "Of a HumanEva take: validate, train or test (default: all)")
      ->type_name("NAME");
  add_setting(command, "source", "KIND", "images or keypoints (default: the images, if there are both)");
  add_setting(command, "keypoint_layout", "NAME",
              "Such as BODY_25 or HALPE_26 (default: by the points' number and shape)");
  add_path(command, "--joints", "model.joints", "FILE",
           "YAML file that says which keypoints make which joint");
  add_setting(command, "sync", "auto|A=N,B=N", "Make up for cameras that are out of step");
  add_setting(command, "fps", "N", "Frames a second (default: the videos')");
  command
      .add_option("--config", config,
                  "YAML file that changes settings of configs/default.yaml, or the preset fast or gait")
      ->type_name("FILE");
  add_threads_option(command, threads);
}

void RecordingOptions::add_setting(CLI::App& command, const std::string& key, const std::string& form,
                                   const std::string& help) {
  command
      .add_option_function<std::string>(
          "--" + replace_all(key, "_", "-"), [this, key](const std::string& text) { overrides[key] = text; },
          help)
      ->type_name(form);
}

void RecordingOptions::add_path(CLI::App& command, const std::string& option, const std::string& key,
                                const std::string& form, const std::string& help) {
  command
      .add_option_function<std::string>(
          option,
          [this, key](const std::string& path) { overrides[key] = fs::absolute(path).lexically_normal(); },
          help)
      ->type_name(form);
}

void RecordingOptions::add_switch(CLI::App& command, const std::string& option, const std::string& key,
                                  bool value, const std::string& help) {
  command.add_flag_callback(option, [this, key, value] { overrides[key] = value ? "true" : "false"; }, help);
}

}  // namespace fanpose::cli
