#pragma once

#include <atomic>
#include <stdexcept>

namespace fanpose {

/// Work has stopped because it was asked to.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

/// A flag that another thread may set to stop long work.
struct Interruption {
  const std::atomic<bool>* flag = nullptr;

  void check() const {
    if (flag != nullptr && *flag) throw Interrupted();
  }
};

}  // namespace fanpose
