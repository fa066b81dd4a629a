#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "fanpose/base/files.h"

namespace fanpose {

/// Takes NaN, which Python writes, for null. Throws InputError, with the line, on anything else that is not
/// JSON.
nlohmann::json read_json(const fs::path& file, uintmax_t max_bytes);

/// An object's member, whose key may be in any letter case; null if there is none.
const nlohmann::json& member(const nlohmann::json& object, std::string_view key);

/// A number, or those of an array or of an array's arrays, in quotes or not. Any other item gives NaN.
std::vector<double> numbers_of(const nlohmann::json& node);

}  // namespace fanpose
