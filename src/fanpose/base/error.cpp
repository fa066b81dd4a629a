#include "fanpose/base/error.h"

namespace fanpose {

InputError::InputError(const std::filesystem::path& file, std::string_view message)
    : InputError(fmt::format("{}: {}", file.string(), message)) {}

InputError::InputError(const std::filesystem::path& file, size_t line, std::string_view message)
    : InputError(fmt::format("{}, line {}: {}", file.string(), line, message)) {}

}  // namespace fanpose
