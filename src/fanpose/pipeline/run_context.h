#pragma once

#include <functional>
#include <string>

#include "fanpose/base/interruption.h"
#include "fanpose/io/results/result_directory.h"
#include "fanpose/pipeline/models.h"

namespace fanpose {

/// What all stages of one recording's run share.
struct RunContext {
  const Settings& settings;
  const Models& models;
  ResultDirectory output;
  bool saves_graphs = false;
  bool force = false;
  std::function<void()> on_frame = [] {};
  std::function<void(const std::string&)> on_warning;
  Interruption interruption;
};

}  // namespace fanpose
