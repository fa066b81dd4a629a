#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace fanpose {

/// A wrong call or a bad file: something that the user can put right. The message names cause and remedy.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  InputError(const std::filesystem::path& file, std::string_view message);
  /// `line` counts from 1.
  InputError(const std::filesystem::path& file, size_t line, std::string_view message);
};

}  // namespace fanpose
